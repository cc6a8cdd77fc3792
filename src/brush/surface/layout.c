/* A k-d tree. A cell is halved across its longest axis along which too many neighbours are short enough for
   that to help. */

#include "brush/surface/layout.h"

enum {
    /* A neighbour's load is its number of faces, up to a limit. */
    HEAVIEST_NEIGHBOR = 16,
    HEAVIEST_CELL = 384,
};

#define SHORTEST_SPLIT_SIDE 0x1p-10

static bool is_short_along(const aabb *bounds, const aabb *cell, int axis)
{
    return 2 * (bounds->max[axis] - bounds->min[axis]) < cell->max[axis] - cell->min[axis];
}

bool may_divide(const brush *self, const brush *other)
{
    const aabb *own = &self->shape->bounds, *bounds = &other->shape->bounds;
    return is_short_along(bounds, own, 0) || is_short_along(bounds, own, 1) || is_short_along(bounds, own, 2);
}

/* Returns -1 if the cell is to stay whole. */
static int axis_to_split(const layout_cell *cell)
{
    uint64_t loads[3] = {0};
    float sizes[3];
    int best = -1;

    if (cell->neighbors.count <= HEAVIEST_CELL / HEAVIEST_NEIGHBOR)
        return best;

    for (int axis = 0; axis < 3; axis++)
        sizes[axis] = cell->bounds.max[axis] - cell->bounds.min[axis];

    for (uint32_t i = 0; i < cell->neighbors.count; i++) {
        const convex *shape = cell->neighbors.items[i]->shape;
        uint32_t load = shape->face_count < HEAVIEST_NEIGHBOR ? shape->face_count : HEAVIEST_NEIGHBOR;

        for (int axis = 0; axis < 3; axis++)
            loads[axis] += is_short_along(&shape->bounds, &cell->bounds, axis) ? load : 0;
    }

    for (int axis = 0; axis < 3; axis++)
        if (loads[axis] > HEAVIEST_CELL && sizes[axis] > SHORTEST_SPLIT_SIDE &&
            (best < 0 || sizes[axis] > sizes[best]))
            best = axis;

    return best;
}

/* A round number near the middle, so that cuts tend to fall on the level's grid. */
static double place_to_split(double min, double max)
{
    double step = ldexp(1, ilogb(max - min) - 2);
    return step * floor((min + max) / (2 * step) + 0.5);
}

static void set_component(vec3 *v, int axis, double value)
{
    double *components[3] = {&v->x, &v->y, &v->z};
    *components[axis] = value;
}

static scree_status divide(layout_cell cell, arena *scratch, layout_cells *cells)
{
    int axis = axis_to_split(&cell);
    double middle = axis < 0 ? 0 : place_to_split(cell.bounds.min[axis], cell.bounds.max[axis]);

    /* Far from the origin, floats may have no room for it. */
    if (axis < 0 || (float)middle != middle)
        return LIST_PUSH(scratch, cells, cell);

    for (int is_upper = 0; is_upper < 2; is_upper++) {
        layout_cell half = {.box = cell.box, .bounds = cell.bounds};

        set_component(is_upper ? &half.box.min : &half.box.max, axis, middle);
        (is_upper ? half.bounds.min : half.bounds.max)[axis] = (float)middle;
        TRY(LIST_RESERVE(scratch, &half.neighbors, cell.neighbors.count));

        for (uint32_t i = 0; i < cell.neighbors.count; i++) {
            const aabb *bounds = &cell.neighbors.items[i]->shape->bounds;

            half.neighbors.items[half.neighbors.count] = cell.neighbors.items[i];
            half.neighbors.count += is_upper ? bounds->max[axis] >= middle : bounds->min[axis] <= middle;
        }

        TRY(divide(half, scratch, cells));
    }

    return SCREE_OK;
}

scree_status lay_out_cells(const brush *self, brush_list neighbors, arena *scratch, layout_cells *cells)
{
    return divide((layout_cell){ALL_OF_SPACE, self->shape->bounds, neighbors}, scratch, cells);
}
