/* The cells of a block that hold surface, and their triangles.

   A point of the grid owns the three edges that leave it upwards, and the cell above it. The points on the
   block's upper sides own edges but no cell. */

#ifndef TERRAIN_MESHER_CELLS_H
#define TERRAIN_MESHER_CELLS_H

#include "core/simd.h"
#include "terrain/samples/block.h"

enum {
    GRID_POINTS = CHUNK_CELLS + 1, /* at most, along an axis */
    TRIANGLE_SLACK = 6,            /* triangles after the last one that `connect_cells` may write */
};

/* From the lowest byte: a bit for each axis along which it owns a vertex; x; y; its case, or 0 for no
 * triangles. */
typedef uint32_t surface_cell;

static inline surface_cell pack_cell(uint32_t x, uint32_t y, uint32_t corners)
{
    return x << 8 | y << 16 | corners << 24;
}

static inline uint32_t cell_x(surface_cell cell)
{
    return (cell >> 8) & 0xFF;
}

static inline uint32_t cell_y(surface_cell cell)
{
    return (cell >> 16) & 0xFF;
}

static inline uint32_t cell_case(surface_cell cell)
{
    return cell >> 24;
}

/* In order of z, then y, then x. */
typedef struct surface_cells {
    LIST_OF(surface_cell) list;
    uint32_t slice_count, slice_starts[GRID_POINTS + 1];
    uint32_t vertex_count, triangle_count;
} surface_cells;

/* An edge by its lower end, a byte for each part. The cells' vertices come in the order of their keys. */
static inline uint32_t edge_key(uint32_t x, uint32_t y, uint32_t z, uint32_t axis)
{
    return axis | x << 8 | y << 16 | z << 24;
}

static inline uint32_t key_axis(uint32_t key)
{
    return key & 0xFF;
}

static inline uint32_t key_coordinate(uint32_t key, uint32_t axis)
{
    return (key >> (8 + 8 * axis)) & 0xFF;
}

typedef scree_status cell_finder(const sample_block *samples, arena *scratch, surface_cells *cells);
DECLARE_KERNELS(cell_finder, find_surface_cells);

/* Numbers the vertices, and writes the key of each and the triangles' indices. `keys` has room for one more.
 */
typedef scree_status cell_connector(const surface_cells *cells, arena *scratch, uint32_t *keys,
                                    uint32_t *indices);
DECLARE_KERNELS(cell_connector, connect_cells);

#endif
