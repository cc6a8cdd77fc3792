// Clips each listed triangle to each cell that it meets, and to no other. The cells on its sides are found by
// a walk round it, and those wholly within it as neighbours of the polygons before.

#version 450
#extension GL_GOOGLE_include_directive : require

#include "records.glsl"

#include "polygon.glsl"

// A triangle that meets more is left to the CPU, so that no invocation keeps its group waiting for long.
const uint MOST_CELLS = 64;

uint cells[MOST_CELLS], cell_count = 0;

// `cell_count` if it is not among them.
uint place_among_cells(uint cell)
{
    uint place = 0;

    while (place < cell_count && cells[place] != cell)
        place++;

    return place;
}

// Returns false if there is no room.
bool note_cell(uint cell)
{
    if (place_among_cells(cell) < cell_count)
        return true;

    if (cell_count == MOST_CELLS)
        return false;

    cells[cell_count++] = cell;
    return true;
}

bool note_outer_cells(uvec3 corner_cells)
{
    uint cell = corner_cells[0];

    cells[cell_count++] = cell;

    for (uint from = 0; from < 3; from++) {
        uint to = (from + 1) % 3;

        while (cell != corner_cells[to]) {
            uint exit = find_exit(cell, triangle[from], triangle[to]);

            if (exit == NO_SIDE)
                return false;

            cell = sides[exit].neighbor;

            if (!note_cell(cell))
                return false;
        }
    }

    return true;
}

// A polygon starts with the lowest side of the triangle that it has. One that has none starts where it was
// first met, which is at the end of its border with the earliest cell.
uint find_first_line()
{
    uint first = 0, least_rank = ~0U;

    for (uint i = 0; i < line_count; i++) {
        bool is_border = lines[i] >= FIRST_BORDER_LINE;
        uint rank = lines[i];

        if (is_border)
            rank = FIRST_BORDER_LINE + place_among_cells(sides[lines[i] - FIRST_BORDER_LINE].neighbor);

        if (rank < least_rank) {
            least_rank = rank;
            first = is_border ? i + 1 : i;
        }
    }

    return first;
}

// Also notes its neighbours, and returns false if there is no room for them.
bool write_polygon(uint cell)
{
    uint first = find_first_line(), record = append_record(POLYGON_LINES + line_count);

    write_word(record + POLYGON_CELL, cell);
    write_word(record + POLYGON_LINE_COUNT, line_count);

    for (uint i = 0; i < line_count; i++) {
        uint name = lines[first + i < line_count ? first + i : first + i - line_count];

        write_word(record + POLYGON_LINES + i, name);

        if (name >= FIRST_BORDER_LINE && !note_cell(sides[name - FIRST_BORDER_LINE].neighbor))
            return false;
    }

    return true;
}

// Returns false if the CPU must do it.
bool divide_triangle(uint index)
{
    uvec3 corner_cells;

    for (uint i = 0; i < 3; i++) {
        triangle[i] = point_at(element_points[3 * index + i]);
        corner_cells[i] = labels[element_points[3 * index + i]];
    }

    if (any(greaterThanEqual(corner_cells, uvec3(LABEL_IN_DOUBT))) || !note_outer_cells(corner_cells))
        return false;

    for (uint i = 0; i < cell_count; i++)
        if (!clip_to_cell(cells[i]) || !write_polygon(cells[i]))
            return false;

    return true;
}

void main()
{
    uint index = invocation_index();

    if (index < tally.count)
        write_entry(index, divide_triangle(listed[index]));
}
