/* The cells are halved by place until the box around a group is clear of all that is spared. So only those
   that lie close to spared ones are regions by themselves. */

#include "brush/matter/clearing.h"

#include "brush/matter/hulls.h"

enum {
    DEEPEST_HALVING = 48
};

static void move_to(cell_list cells, uint32_t from, uint32_t to)
{
    cell moved = cells.items[from];

    cells.items[from] = cells.items[to];
    cells.items[to] = moved;
}

/* Puts those that meet the box first, and gives them. */
static cell_list gather_in_box(cell_list cells, scree_box box)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < cells.count; i++)
        if (boxes_touch(&cells.items[i].bounds, &box))
            move_to(cells, i, count++);

    return (cell_list){.items = cells.items, .count = count};
}

/* Puts those of the lower half first, and counts them. */
static uint32_t halve_cells(cell_list cells)
{
    scree_box centers = EMPTY_BOX;
    uint32_t count = 0;

    for (uint32_t i = 0; i < cells.count; i++)
        centers = box_with_point(centers, box_center(cells.items[i].bounds));

    box_cut cut = cut_across_longest_side(centers);

    for (uint32_t i = 0; i < cells.count; i++)
        if (component(box_center(cells.items[i].bounds), cut.axis) < cut.coordinate)
            move_to(cells, i, count++);

    return count;
}

static scree_status add_box(scree_box bounds, arena *scratch, polyhedron_list *regions)
{
    exact_box box;

    TRY(exact_box_create(bounds, 0, scratch, &box));
    TRY(LIST_RESERVE(scratch, regions, 1));
    return box_to_polyhedron(box, scratch, &regions->items[regions->count++]);
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_HALVING */
static scree_status clear_group(cell_list group, cell_list spared, uint32_t depth, arena *scratch,
                                polyhedron_list *regions)
{
    scree_box bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < group.count; i++)
        bounds = box_around_both(bounds, corner_bounds(&group.items[i].shape));

    bounds = box_with_room(bounds);
    spared = gather_in_box(spared, bounds);

    if (spared.count == 0 && group.count > 1)
        return add_box(bounds, scratch, regions);

    uint32_t low_count = depth < DEEPEST_HALVING ? halve_cells(group) : 0;

    if (low_count > 0 && low_count < group.count) {
        cell_list low = {.items = group.items, .count = low_count};
        cell_list high = {.items = group.items + low_count, .count = group.count - low_count};

        TRY(clear_group(low, spared, depth + 1, scratch, regions));
        return clear_group(high, spared, depth + 1, scratch, regions);
    }

    for (uint32_t i = 0; i < group.count; i++)
        TRY(split_into_hulls(&group.items[i].shape, scratch, regions));

    return SCREE_OK;
}

scree_status plan_clearing(cell_list cleared, cell_list spared, arena *scratch, polyhedron_list *regions)
{
    return cleared.count > 0 ? clear_group(cleared, spared, 0, scratch, regions) : SCREE_OK;
}
