/* Each deed links to the one before it in its target's history. Written, they are their count, and for each:

       kind and owner    target    the first new id    the bits of the new things that are needed
       seed    at    to    radius */

#include "rules/matter/chronicle.h"

#include "core/error.h"
#include "rules/matter/taking.h"

enum {
    FIRST_CAPACITY = 256,
    OWNER_SHIFT = 8,
};

_Static_assert(MOST_NEW_THINGS <= 32, "a word has a bit for each new thing");

void chronicle_clear(chronicle *past)
{
    heap_free(past->deeds);
    *past = (chronicle){0};
}

scree_status chronicle_reserve(chronicle *past, heap *memory)
{
    if (past->count < past->capacity || past->count == MOST_DEEDS)
        return SCREE_OK;

    uint32_t capacity = past->capacity > 0 ? 2 * past->capacity : FIRST_CAPACITY;
    deed *larger = heap_enlarge(memory, past->deeds, past->count, capacity, sizeof(deed));

    TRY_MEMORY(larger);
    past->deeds = larger;
    past->capacity = capacity;
    return SCREE_OK;
}

uint32_t chronicle_note(chronicle *past, const blow *dealt, uint32_t previous, thing_id first_new)
{
    uint32_t depth = previous > 0 ? past->deeds[previous - 1].depth + 1 : 1;

    if ((dealt->target != 0 && previous == 0) || depth > LONGEST_HISTORY || past->count == MOST_DEEDS)
        return 0;

    past->deeds[past->count++] = (deed){*dealt, first_new, previous, depth};
    return past->count;
}

void chronicle_trace(const chronicle *past, const substance *body, deed_need *needs)
{
    thing_id id = body->shown.id;

    for (uint32_t number = body->last_deed; number > 0; number = past->deeds[number - 1].previous) {
        const deed *done = &past->deeds[number - 1];

        if (id != done->dealt.target)
            needs[number - 1].new_things |= 1U << (id - done->first_new);

        needs[number - 1].is_needed = true;
        id = done->dealt.target;
    }
}

static void write_deed(const deed *done, uint32_t new_things, save_writer *writer)
{
    const blow *dealt = &done->dealt;

    save_word(writer, (uint32_t)dealt->kind | (uint32_t)dealt->owner << OWNER_SHIFT);
    save_word(writer, dealt->target);
    save_word(writer, done->first_new);
    save_word(writer, new_things);
    save_long(writer, dealt->seed);
    save_vec3(writer, dealt->at);
    save_vec3(writer, dealt->to);
    save_double(writer, dealt->radius);
}

void chronicle_write(const chronicle *past, const deed_need *needs, save_writer *writer)
{
    uint32_t count = 0;

    for (uint32_t i = 0; needs && i < past->count; i++)
        count += needs[i].is_needed;

    save_word(writer, count);

    for (uint32_t i = 0; needs && i < past->count; i++)
        if (needs[i].is_needed)
            write_deed(&past->deeds[i], needs[i].new_things, writer);
}

static deed read_deed(save_reader *reader, uint32_t *new_things)
{
    uint32_t kind_and_owner = load_word(reader);
    deed done = {.dealt = {.kind = (blow_kind)(kind_and_owner & ((1U << OWNER_SHIFT) - 1)),
                           .owner = (faction)(kind_and_owner >> OWNER_SHIFT)}};

    done.dealt.target = load_word(reader);
    done.first_new = load_word(reader);
    *new_things = load_word(reader);
    done.dealt.seed = load_long(reader);
    done.dealt.at = load_vec3(reader);
    done.dealt.to = load_vec3(reader);
    done.dealt.radius = load_double(reader);
    return done;
}

static scree_status retell_deed(save_reader *reader, const workshop *shop, inventory *stage,
                                scree_error *error)
{
    uint32_t new_things = 0;
    deed done = read_deed(reader, &new_things);
    blow_outcome outcome = {0};

    if (reader->overrun || done.first_new <= stage->last_id)
        return FAIL(error, SCREE_BAD_DATA, "the save's checksum matches, but its blows are out of order");

    stage->last_id = done.first_new - 1;
    TRY(take_blow(shop, stage, &done.dealt, &outcome, error));

    for (uint32_t i = 0; i < outcome.new_count; i++)
        if (!(new_things >> i & 1))
            inventory_remove(stage, outcome.first_new + i);

    return SCREE_OK;
}

scree_status chronicle_retell(save_reader *reader, const workshop *shop, inventory *stage, scree_error *error)
{
    uint32_t count = load_word(reader);

    if (count > MOST_DEEDS)
        return FAIL(error, SCREE_BAD_DATA, "the save's checksum matches, but it has too many blows");

    for (uint32_t i = 0; i < count; i++)
        TRY(retell_deed(reader, shop, stage, error));

    return SCREE_OK;
}
