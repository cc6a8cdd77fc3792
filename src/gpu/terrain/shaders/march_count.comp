#version 460
#extension GL_GOOGLE_include_directive : require

/* Finds each row's crossed edges and cells with surface, and counts its vertices and triangles. What lies on
   a split place is left out, as terrain/mesher/borders.c leaves it to the seams. */

#include "march_rows.glsl"

/* A bit for each of a chunk's three sides along an axis: the lower, the inside and the upper. */
const uint INSIDE = 2;

uint side_of_point(uint coordinate)
{
    return coordinate == 0 ? 1 : coordinate == CELLS ? 4 : INSIDE;
}

uint sides_of_cell(uint coordinate)
{
    return side_of_point(coordinate) | side_of_point(coordinate + 1);
}

/* The sides along X of the split places that have one of these sides along Y, and along Z. */
uint split_sides(uint split, uint y_sides, uint z_sides)
{
    uint sides = 0;

    for (uint z = 0; z < 3; z++)
        for (uint y = 0; y < 3; y++)
            sides |= (y_sides >> y & z_sides >> z & 1) * (split >> (3 * y + 9 * z) & 7);

    return sides;
}

uint all_if(uint sides, uint side)
{
    return (sides & side) != 0 ? ~0u : 0;
}

/* The edges from a row to the next along Y or Z. */
void cross_rows(inout row_surface surface, uint axis, uvec2 differences, uint sides)
{
    surface.edges[axis] = differences.x & ~((sides & 1) | (all_if(sides, INSIDE) & ~1u));
    surface.last_axes |= (differences.y >> 31 & ~sides >> 2 & 1) << axis;
}

uint mixed_cells(cell_corners corners)
{
    uvec4 any = corners.lower | corners.upper, all = corners.lower & corners.upper;
    return (any.x | any.y | any.z | any.w) & ~(all.x & all.y & all.z & all.w);
}

row_surface find_surface(uint row)
{
    row_place at = place_of_row(row);
    uvec3 cells = cells_of(at.block);
    row_surface surface = row_surface(uint[](0, 0, 0), 0, 0);

    if (at.y > cells.y || at.z > cells.z)
        return surface;

    uint split = blocks[at.block].split, y_side = side_of_point(at.y), z_side = side_of_point(at.z);
    uvec2 own = signs[row];

    if ((split_sides(split, y_side, z_side) & INSIDE) == 0)
        surface.edges[0] = (own.x ^ own.y) & lowest_bits(cells.x);

    if (at.y < cells.y)
        cross_rows(surface, 1, own ^ signs[row + 1], split_sides(split, INSIDE, z_side));

    if (at.z < cells.z)
        cross_rows(surface, 2, own ^ signs[row + slice_rows], split_sides(split, y_side, INSIDE));

    if (at.y < cells.y && at.z < cells.z) {
        uint sides = split_sides(split, sides_of_cell(at.y), sides_of_cell(at.z));
        uint on_seams = (sides & 1) | all_if(sides, INSIDE) | (sides >> 2) << 31;

        surface.cells = mixed_cells(corners_of_row(row)) & lowest_bits(cells.x) & ~on_seams;
    }

    return surface;
}

uint count_triangles(uint row, uint cells)
{
    if (cells == 0)
        return 0;

    cell_corners corners = corners_of_row(row);
    uint count = 0;

    for (; cells != 0; cells &= cells - 1)
        count += triangles_in(case_of(corners, findLSB(cells)));

    return count;
}

void main()
{
    uint row = invocation_index();

    if (row >= row_count())
        return;

    row_surface surface = find_surface(row);

    surfaces[row] = surface;
    counts[row] = vertices_before(surface, CELLS) + bitCount(surface.last_axes);
    counts[row_count() + row] = count_triangles(row, surface.cells);
}
