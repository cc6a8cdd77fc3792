// Labels points with their cells, by walking from cell to neighbouring cell. A first pass takes one point of
// each run, from any cell. Neighbours in the list are near in space, so the rest start from that one's.

#version 450
#extension GL_GOOGLE_include_directive : require

#include "diagram.glsl"

layout(binding = 3, std430) buffer Labels { uint labels[]; };

layout(push_constant) uniform Pass {
    uint point_count;
    uint some_cell;
    bool is_first;
};

// A step is only taken to a cell whose function is surely lower, so the walk ends.
uint label_of(vec3 point, uint cell)
{
    for (;;) {
        uint end = first_sides[cell + 1], next = cell;
        float least = -GAP_ERROR;
        bool is_well_inside = true;

        for (uint i = first_sides[cell]; i < end; i++) {
            float value = value_at(sides[i].gap, point);

            is_well_inside = is_well_inside && value > sides[i].margin;

            if (value < least) {
                least = value;
                next = sides[i].neighbor;
            }
        }

        if (next == cell)
            return is_well_inside ? cell : cell | LABEL_IN_DOUBT;

        cell = next;
    }
}

void main()
{
    uint point = is_first ? invocation_index() * LABEL_RUN : invocation_index();
    uint leader = point - point % LABEL_RUN;

    if (point >= point_count || (!is_first && point == leader))
        return;

    uint start = is_first ? some_cell : labels[leader] & ~LABEL_IN_DOUBT;
    uint label = label_of(point_at(point), start);

    labels[point] = loops_were_cut_short() ? start | LABEL_IN_DOUBT : label;
}
