/* Reading and meshing small boxes of the ground. */

#include "terrain/query/cells.h"

#include "core/space.h"
#include "terrain/mesher/mesher.h"

vec3 position_of_sample(const ground *source, const int32_t sample[3])
{
    return scaled((vec3){sample[0], sample[1], sample[2]}, source->cell_size);
}

scree_box space_of_cells(const ground *source, const cell_box *cells)
{
    return (scree_box){position_of_sample(source, cells->min), position_of_sample(source, cells->max)};
}

/* The cell that holds the coordinate, or the nearest one within the bounds. */
static int32_t cell_along(const ground *source, int axis, double coordinate)
{
    double cell = floor(coordinate / source->cell_size);

    /* The quotient may have been rounded up to a whole number, but the product is exact. */
    if (cell * source->cell_size > coordinate)
        cell--;

    return (int32_t)greater(source->bounds.min[axis], lesser(cell, source->bounds.max[axis] - 1));
}

bool cells_under_box(const ground *source, const scree_box *box, cell_box *cells)
{
    scree_box bounds = space_of_cells(source, &source->bounds);

    for (int axis = 0; axis < 3; axis++) {
        cells->min[axis] = cell_along(source, axis, component(box->min, axis));
        cells->max[axis] = cell_along(source, axis, component(box->max, axis)) + 1;
    }

    return boxes_touch(&bounds, box);
}

scree_status read_cells(const ground *source, const cell_box *cells, arena *scratch, sample_block *block)
{
    uint32_t size[3];

    for (int axis = 0; axis < 3; axis++)
        size[axis] = (uint32_t)(cells->max[axis] - cells->min[axis] + 1);

    TRY(block_create(block, cells->min, size, 0, scratch));
    return ground_read(source, block, scratch);
}

contents contents_of_cells(const sample_block *block, const cell_box *cells)
{
    cell_box extent = block_extent(block);
    uint32_t first[3], last[3];
    uint32_t count = 1, solid_count = 0;

    for (int axis = 0; axis < 3; axis++) {
        int32_t low = cells->min[axis] > extent.min[axis] ? cells->min[axis] : extent.min[axis];
        int32_t high = cells->max[axis] < extent.max[axis] ? cells->max[axis] : extent.max[axis];

        first[axis] = (uint32_t)(low - extent.min[axis]);
        last[axis] = (uint32_t)(high - extent.min[axis]);
        count *= last[axis] - first[axis] + 1;
    }

    for (uint32_t z = first[2]; z <= last[2]; z++) {
        for (uint32_t y = first[1]; y <= last[1]; y++) {
            const int16_t *row = &block->values[sample_index(block, 0, y, z)];

            for (uint32_t x = first[0]; x <= last[0]; x++)
                solid_count += row[x] < 0;
        }
    }

    if (solid_count == 0)
        return ALL_AIR;

    return solid_count == count ? ALL_SOLID : MAYBE_BOTH;
}

scree_status mesh_cells(const ground *source, const cell_box *cells, arena *scratch, scree_mesh **mesh)
{
    cell_box with_margin = *cells;
    sample_block block;

    for (int axis = 0; axis < 3; axis++) {
        with_margin.min[axis]--;
        with_margin.max[axis]++;
    }

    TRY(read_cells(source, &with_margin, scratch, &block));

    mesh_request request = {.samples = &block, .cell_size = source->cell_size, .simd = source->simd};
    return mesh_samples(&request, scratch, mesh);
}
