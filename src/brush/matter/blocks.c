/* A k-d tree for each maker, which grows where it is searched. */

#include "brush/matter/blocks.h"

/* Of the small brushes in a block, together: two spheres are too many, and twenty boxes are not. */
enum {
    MOST_FACES = 128
};

typedef struct crowd {
    box_cut cut;
    uint32_t face_count;
} crowd;

static uint32_t *slot_of_maker(const block_forest *forest, const brush *maker)
{
    uint32_t *slot = table_first(&forest->roots_by_maker, maker ? hash_with(maker->id, maker->part) : 0);

    while (*slot != NO_INDEX && forest->blocks.items[*slot].maker != maker)
        slot = table_next(&forest->roots_by_maker, slot);

    return slot;
}

static scree_status reserve_root(block_forest *forest)
{
    if (forest->roots.count < forest->roots.capacity)
        return SCREE_OK;

    TRY(LIST_RESERVE(forest->scratch, &forest->roots, 1));
    TRY(table_create(&forest->roots_by_maker, forest->roots.capacity, forest->scratch));

    for (const uint32_t *root = forest->roots.items; root != LIST_END(&forest->roots); root++)
        *slot_of_maker(forest, forest->blocks.items[*root].maker) = *root;

    return SCREE_OK;
}

static scree_status add_root(block_forest *forest, const brush *maker, index_list *roots)
{
    TRY(reserve_root(forest));

    uint32_t *slot = slot_of_maker(forest, maker);

    if (*slot == NO_INDEX) {
        scree_box box = maker ? box_with_room(box_of_aabb(maker->shape->bounds))
                              : box_widened((scree_box){0}, BEYOND_LEVEL);

        TRY(LIST_PUSH(forest->scratch, &forest->blocks, (block){.maker = maker, .box = box}));
        *slot = forest->roots.items[forest->roots.count++] = forest->blocks.count - 1;
    }

    return LIST_PUSH(forest->scratch, roots, *slot);
}

scree_status find_root_blocks(block_forest *forest, scree_box box, index_list *roots)
{
    const level_world *level = forest->level;
    brush_list makers = {0};

    TRY(find_solid_makers(level, STAGED_BRUSHES, box, forest->scratch, &makers));

    for (uint32_t i = 0; i < makers.count; i++)
        TRY(add_root(forest, makers.items[i], roots));

    return SCREE_OK;
}

static bool count_small_brush(void *user, void *entry)
{
    const convex *shape = entry_in_view(entry, STAGED_BRUSHES)->brush->shape;
    crowd *counted = user;

    counted->face_count += is_small_for(&counted->cut, &shape->bounds) ? shape->face_count : 0;
    return counted->face_count <= MOST_FACES;
}

static vec3 with_component(vec3 v, int axis, double value)
{
    return (vec3){axis == 0 ? value : v.x, axis == 1 ? value : v.y, axis == 2 ? value : v.z};
}

static scree_status halve_block(block_forest *forest, block *opened, box_cut cut)
{
    block low = {.maker = opened->maker, .box = opened->box}, high = low;

    low.box.max = with_component(low.box.max, cut.axis, cut.coordinate);
    high.box.min = with_component(high.box.min, cut.axis, cut.coordinate);
    opened->first_half = forest->blocks.count;

    TRY(LIST_PUSH(forest->scratch, &forest->blocks, low));
    return LIST_PUSH(forest->scratch, &forest->blocks, high);
}

scree_status open_block(block_forest *forest, uint32_t index)
{
    block *opened = &forest->blocks.items[index];

    if (opened->is_open)
        return SCREE_OK;

    crowd counted = {cut_across_longest_side(opened->box), 0};
    opened->is_open = true;

    if (!level_search(forest->level, STAGED_BRUSHES, aabb_of_box(opened->box), count_small_brush, &counted))
        return halve_block(forest, opened, counted.cut);

    cell_query query = {.level = forest->level, .view = STAGED_BRUSHES, .maker = opened->maker};
    exact_box box;

    opened->first_half = NO_INDEX;
    opened->first_cell = forest->cells.count;

    TRY(exact_box_create(opened->box, 0, forest->scratch, &box));
    TRY(find_cells_in_box(&query, box, forest->scratch, &forest->cells));
    opened->cell_count = forest->cells.count - opened->first_cell;
    return SCREE_OK;
}

scree_status find_cells_near(block_forest *forest, scree_box box, index_list *cells)
{
    index_list pending = {0};

    TRY(find_root_blocks(forest, box, &pending));

    while (pending.count > 0) {
        uint32_t index = pending.items[--pending.count];

        if (!boxes_touch(&forest->blocks.items[index].box, &box))
            continue;

        TRY(open_block(forest, index));

        const block *opened = &forest->blocks.items[index];

        for (uint32_t i = 0; opened->first_half != NO_INDEX && i < 2; i++)
            TRY(LIST_PUSH(forest->scratch, &pending, opened->first_half + i));

        for (uint32_t i = opened->first_cell; i < opened->first_cell + opened->cell_count; i++)
            if (boxes_touch(&forest->cells.items[i].bounds, &box))
                TRY(LIST_PUSH(forest->scratch, cells, i));
    }

    return SCREE_OK;
}
