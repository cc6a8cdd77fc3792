/* The rows of a batch of blocks. A row is the points that share y and z, and its signs, its crossed edges
   and its cells are each a bit to a point. A point owns the three edges that leave it upwards, and the cell
   above it. Rows come in the order of the CPU mesher's vertices and triangles: by block, then z, then y. */

#include "groups.glsl"
#include "march_buffers.glsl"

const uint CELLS = 32;

struct row_place {
    uint block, y, z;
};

row_place place_of_row(uint row)
{
    uint block = row / block_rows, in_block = row - block * block_rows, z = in_block / slice_rows;
    return row_place(block, in_block - z * slice_rows, z);
}

uint row_count()
{
    return block_count * block_rows;
}

/* A block has one more sample all around its points, for the normals. */
uvec3 cells_of(uint block)
{
    return uvec3(blocks[block].size[0], blocks[block].size[1], blocks[block].size[2]) - 3;
}

uvec3 strides_of(uint block)
{
    return uvec3(1, blocks[block].size[0], blocks[block].size[0] * blocks[block].size[1]);
}

/* The index of the sample at a row's point. */
uint sample_at(row_place at, uint x)
{
    uvec3 strides = strides_of(at.block);
    return blocks[at.block].first + (x + 1) + (at.y + 1) * strides.y + (at.z + 1) * strides.z;
}

int value_of(uint sample_bits)
{
    return bitfieldExtract(int(sample_bits), 0, 16);
}

/* A vertex has the material of its edge's solid end. */
uint material_on_edge(uint lower, uint upper)
{
    uint bits = samples[lower];
    return (value_of(bits) < 0 ? bits : samples[upper]) >> 16 & 0xFF;
}

/* Up to 32 of them. */
uint lowest_bits(uint count)
{
    return count < 32 ? (1u << count) - 1 : ~0u;
}

/* The signs round a row of cells: bit x of part i is corner i of cell x. */
struct cell_corners {
    uvec4 lower, upper;
};

cell_corners corners_of_row(uint row)
{
    uint above = row + slice_rows;
    return cell_corners(uvec4(signs[row], signs[row + 1]), uvec4(signs[above], signs[above + 1]));
}

uint case_of(cell_corners corners, uint x)
{
    uvec4 bits = (corners.lower >> x & 1) | (corners.upper >> x & 1) << 4;
    return bits.x | bits.y << 1 | bits.z << 2 | bits.w << 3;
}

/* A case is 15 bytes of edges, and then its number of triangles. */
uint case_byte(uint cube_case, uint index)
{
    return cases[4 * cube_case + index / 4] >> 8 * (index % 4) & 0xFF;
}

uint triangles_in(uint cube_case)
{
    return case_byte(cube_case, 15);
}

/* The axes along which a point has a vertex, a bit each. */
uint axes_at(row_surface surface, uint x)
{
    if (x == CELLS)
        return surface.last_axes;

    return (surface.edges[0] >> x & 1) | (surface.edges[1] >> x & 1) << 1 | (surface.edges[2] >> x & 1) << 2;
}

uint vertices_before(row_surface surface, uint x)
{
    uint before = lowest_bits(x);
    return bitCount(surface.edges[0] & before) + bitCount(surface.edges[1] & before) +
           bitCount(surface.edges[2] & before);
}

/* Once summed, the counts number all vertices and then all triangles as one list of items. */

uint vertex_total()
{
    return counts[row_count()];
}

uint triangle_total()
{
    return counts[2 * row_count()] - vertex_total();
}

const uint VERTEX_WORDS = 7, TRIANGLE_WORDS = 4;

bool output_fits()
{
    return VERTEX_WORDS * vertex_total() + TRIANGLE_WORDS * triangle_total() <= capacity;
}

/* A vertex by its point and axis, or a triangle by its cell and its place in the case. */
struct item {
    uint row, x, which;
};

uint pack_item(uint row, uint x, uint which)
{
    return row << 9 | x << 3 | which;
}

item unpack_item(uint bits)
{
    return item(bits >> 9, bits >> 3 & 63, bits & 7);
}
