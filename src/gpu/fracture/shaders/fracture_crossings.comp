// Follows each listed edge from cell to cell.

#version 450
#extension GL_GOOGLE_include_directive : require

#include "records.glsl"

// Returns false in doubt.
bool cross_edge(uint edge)
{
    uint from = element_points[2 * edge], to = element_points[2 * edge + 1];
    uint cell = labels[from], last_cell = labels[to];

    if (((cell | last_cell) & LABEL_IN_DOUBT) != 0)
        return false;

    while (cell != last_cell) {
        uint exit = find_exit(cell, point_at(from), point_at(to));

        if (exit == NO_SIDE)
            return false;

        write_word(append_record(CROSSING_SIZE) + CROSSING_SIDE, exit);
        cell = sides[exit].neighbor;
    }

    return true;
}

void main()
{
    uint index = invocation_index();

    if (index < tally.count)
        write_entry(index, cross_edge(listed[index]));
}
