/* From cells to indices. Two planes of points hold the numbers of the vertices that they own, laid out so
   that the edges of a case index the eight points of its cell directly. No branch depends on a case. */

#include "core/lanes.h"
#include "terrain/mesher/cases.h"
#include "terrain/mesher/cells.h"

enum {
    PLANE_ROW = (GRID_POINTS + 1) * EDGE_SLOTS,
    PLANE_SIZE = (GRID_POINTS + 1) * PLANE_ROW,
};

static size_t slot_of(surface_cell cell)
{
    return (size_t)cell_y(cell) * PLANE_ROW + (size_t)cell_x(cell) * EDGE_SLOTS;
}

/* An edge without a vertex gets a number and a key too, but the next vertex takes them over. */
static uint32_t number_slice(const surface_cells *cells, uint32_t z, uint32_t *plane, uint32_t *keys,
                             uint32_t count)
{
    const surface_cell *end = cells->list.items + cells->slice_starts[z + 1];

    for (const surface_cell *next = cells->list.items + cells->slice_starts[z]; next < end; next++) {
        surface_cell cell = *next;
        uint32_t *numbers = plane + slot_of(cell), key = edge_key(cell_x(cell), cell_y(cell), z, 0);

        for (uint32_t axis = 0; axis < 3; axis++) {
            numbers[axis] = count;
            keys[count] = key + axis;
            count += (cell >> axis) & 1U;
        }
    }

    return count;
}

static uint32_t *connect_slice(const surface_cells *cells, uint32_t z, const uint32_t *lower,
                               const uint32_t *upper, uint32_t *indices)
{
    const surface_cell *end = cells->list.items + cells->slice_starts[z + 1];

    for (const surface_cell *next = cells->list.items + cells->slice_starts[z]; next < end; next++) {
        const cube_case *triangles = &cube_cases[cell_case(*next)];
        uint32_t count = 3U * triangles->triangle_count;
        size_t slot = slot_of(*next);
        const uint32_t *rows[] = {lower + slot, lower + slot + PLANE_ROW, upper + slot,
                                  upper + slot + PLANE_ROW};

        /* The number of triangles serves as a sixteenth edge. */
        look_up_16(indices, rows, (const uint8_t *)triangles, count);
        indices += count;
    }

    return indices;
}

scree_status KERNEL(connect_cells)(const surface_cells *cells, arena *scratch, uint32_t *keys,
                                   uint32_t *indices)
{
    uint32_t *planes = ARENA_ARRAY(scratch, uint32_t, 2 * PLANE_SIZE);
    TRY_MEMORY(planes);

    uint32_t count = number_slice(cells, 0, planes, keys, 0);

    for (uint32_t z = 0; z + 1 < cells->slice_count; z++) {
        uint32_t *lower = planes + (z & 1) * PLANE_SIZE, *upper = planes + (~z & 1) * PLANE_SIZE;

        count = number_slice(cells, z + 1, upper, keys, count);
        indices = connect_slice(cells, z, lower, upper, indices);
    }

    return SCREE_OK;
}
