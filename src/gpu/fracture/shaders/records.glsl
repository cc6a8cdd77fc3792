// What the kernels for edges and triangles share: each invocation takes one element of a compacted list, and
// writes a chain of records for it. Words beyond the room are counted but not written.

#include "diagram.glsl"
#include "tally.glsl"

layout(binding = 3, std430) readonly buffer Labels { uint labels[]; };
layout(binding = 4, std430) readonly buffer Elements { uint element_points[]; };

layout(binding = 5, std430) buffer List {
    list_tally tally;
    uint listed[];
};

layout(binding = 6, std430) writeonly buffer Words { uint words[]; };

layout(push_constant) uniform Pass {
    uint room;
};

uint first_record = NO_RECORD, last_record = NO_RECORD;

void write_word(uint place, uint word)
{
    if (place < room)
        words[place] = word;
}

// Returns its place.
uint append_record(uint size)
{
    uint record = atomicAdd(tally.words_needed, size);

    if (record >= 1U << 31)
        atomicOr(tally.has_overrun, 1);

    if (last_record == NO_RECORD)
        first_record = record;
    else
        write_word(last_record + RECORD_NEXT, record);

    write_word(record + RECORD_NEXT, NO_RECORD);
    last_record = record;
    return record;
}

// The records of an element that is not decided are dropped.
void write_entry(uint index, bool is_decided)
{
    bool is_kept = is_decided && !loops_were_cut_short();

    write_word(ENTRY_SIZE * index + ENTRY_ELEMENT, listed[index]);
    write_word(ENTRY_SIZE * index + ENTRY_RECORD, is_kept ? first_record : NO_RECORD);
}

// The side through which a line leaves a cell that it meets, and in which it does not end. NO_SIDE in doubt.
uint find_exit(uint cell, vec3 from, vec3 to)
{
    uint end = first_sides[cell + 1], found = NO_SIDE;
    vec2 earliest = vec2(0);

    for (uint i = first_sides[cell]; i < end; i++) {
        vec2 values = vec2(value_at(sides[i].gap, from), value_at(sides[i].gap, to));

        if (values.y > GAP_ERROR)
            continue;

        // The values' errors take half of the bound. As none is above 1, the rounding here takes a tenth.
        precise float order = values.x * earliest.y - earliest.x * values.y;
        precise vec2 sizes = abs(values) + abs(earliest);
        precise float bound = 2 * GAP_ERROR * (sizes.x + sizes.y + GAP_ERROR);

        if (values.y >= -GAP_ERROR || (found != NO_SIDE && abs(order) <= bound))
            return NO_SIDE;

        if (found == NO_SIDE || order > 0) {
            found = i;
            earliest = values;
        }
    }

    return found;
}
