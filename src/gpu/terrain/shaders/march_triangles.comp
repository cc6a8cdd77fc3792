#version 460
#extension GL_GOOGLE_include_directive : require

/* Indexes the triangles. A vertex's number is its row's prefix sum, plus the bits before its own. After the
   vertices, the output has all indices and then all triangles' materials. */

#include "march_rows.glsl"

const uint EDGE_SLOTS = 4;

/* Gives the number of the vertex within its block, and its material. */
uvec2 find_vertex(item cell, uint edge)
{
    uint corner = edge / EDGE_SLOTS, axis = edge % EDGE_SLOTS;
    uint x = cell.x + (corner & 1), row = cell.row + (corner >> 1 & 1) + (corner >> 2) * slice_rows;
    row_surface surface = surfaces[row];
    uint in_row = vertices_before(surface, x) + bitCount(axes_at(surface, x) & lowest_bits(axis));
    row_place at = place_of_row(row);
    uint lower = sample_at(at, x), upper = lower + strides_of(at.block)[axis];

    return uvec2(counts[row] - counts[at.block * block_rows] + in_row, material_on_edge(lower, upper));
}

/* A triangle has the material of most of its vertices, or else of its first. */
void write_triangle(uint triangle, uint total)
{
    item cell = unpack_item(items[vertex_total() + triangle]);
    uint cube_case = case_of(corners_of_row(cell.row), cell.x), first = VERTEX_WORDS * vertex_total();
    uvec3 materials;

    for (uint i = 0; i < 3; i++) {
        uvec2 vertex = find_vertex(cell, case_byte(cube_case, 3 * cell.which + i));

        words[first + 3 * triangle + i] = vertex.x;
        materials[i] = vertex.y;
    }

    words[first + 3 * total + triangle] = materials.y == materials.z ? materials.y : materials.x;
}

void main()
{
    uint triangle = invocation_index(), total = triangle_total();

    if (triangle < total)
        write_triangle(triangle, total);
}
