/* From each cell at an edit, a search goes through cells that share area, until it meets one that is held or
   runs out of them. Its steps are from a cell into a block, and it always takes the step that leads nearest
   to an anchor. So a held part costs about one path and a loose one its own size, however large the level is.

   If all was held before a hole was made, one of the cells at the hole still is. So if a short search shows
   that they hang together, nothing is loose, however far away the anchors are. */

#include "brush/matter/flood.h"

#include "core/priority_queue.h"

typedef enum cell_state {
    UNSEEN,
    REACHED, /* by the search in progress, or by one that found it loose */
    HELD,
} cell_state;

typedef struct step {
    uint32_t cell;
    uint32_t block; /* NO_INDEX to look for the blocks around the cell */
} step;

typedef struct flood {
    block_forest *forest;
    arena *scratch;
    const material_set *indestructible;
    vec3 start;
    const scree_box *vicinity; /* for a short search, which stays in it and close to the start */

    LIST_OF(uint8_t) states; /* for each cell */
    LIST_OF(step) steps;
    priority_queue frontier;
    index_list reached, roots;
    bool is_held;
} flood;

static double squared_gap(scree_box a, scree_box b)
{
    vec3 common = box_size(box_in_both(a, b));
    vec3 gap = {lesser(common.x, 0), lesser(common.y, 0), lesser(common.z, 0)};

    return dot(gap, gap);
}

/* The way to the nearest anchor. With none, a solid void holds from all around, and indestructible materials
   tend to lie low. */
static double priority_of(const flood *search, scree_box box)
{
    const level_world *level = search->forest->level;
    const box_table *anchors = &level->world.settings.anchors;
    double nearest = anchors->count > 0 ? INFINITY : box.min.y;

    if (search->vicinity)
        return squared_gap(box, (scree_box){search->start, search->start});

    if (anchors->count == 0 && has_solid_void(level, STAGED_BRUSHES))
        return -greater(largest_magnitude(minus(box.min, search->start)),
                        largest_magnitude(minus(box.max, search->start)));

    for (uint32_t i = 0; i < anchors->count; i++)
        if (anchors->entries[i].used)
            nearest = lesser(nearest, squared_gap(box, anchors->entries[i].box));

    return nearest;
}

static scree_status touches_box(const cell *tested, scree_box given, arena *scratch, bool *answer)
{
    arena_mark mark = arena_save(scratch);
    polyhedron common;
    exact_box box;

    TRY(exact_box_create(given, 1, scratch, &box));
    TRY(polyhedron_copy(&common, &tested->shape, scratch));
    TRY(clip_to_box(&common, box, scratch));

    *answer = common.corners.count > 0;
    arena_rewind(scratch, mark);
    return SCREE_OK;
}

static bool end_search(void *user, void *entry)
{
    (void)user;
    (void)entry;
    return false;
}

/* Whether a line along an axis leads from a corner out of the level, without coming near a brush. */
static bool sees_endless_void(const level_world *level, const polyhedron *shape)
{
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        double sign = side % 2 ? 1 : -1;
        vec3 start = shape->corners.items[0].position;

        for (uint32_t i = 1; i < shape->corners.count; i++)
            if (sign * component(shape->corners.items[i].position, axis) > sign * component(start, axis))
                start = shape->corners.items[i].position;

        aabb line = aabb_of_box(padded_bounds((scree_box){start, start}));
        (side % 2 ? line.max : line.min)[axis] = (float)(sign * 2 * BEYOND_LEVEL);

        if (level_search(level, STAGED_BRUSHES, line, end_search, NULL))
            return true;
    }

    return false;
}

static scree_status test_hold(flood *search, const cell *tested)
{
    const level_world *level = search->forest->level;
    const box_table *anchors = &level->world.settings.anchors;
    scree_box near = box_widened(tested->bounds, 2.0 / FINE_STEPS);

    search->is_held = material_set_has(search->indestructible, tested->material) ||
                      (has_solid_void(level, STAGED_BRUSHES) && sees_endless_void(level, &tested->shape));

    for (uint32_t i = 0; i < anchors->count && !search->is_held; i++)
        if (anchors->entries[i].used && boxes_touch(&anchors->entries[i].box, &near))
            TRY(touches_box(tested, anchors->entries[i].box, search->scratch, &search->is_held));

    return SCREE_OK;
}

static scree_status plan_step(flood *search, step planned, scree_box goal)
{
    if (search->vicinity && !boxes_touch(search->vicinity, &goal))
        return SCREE_OK;

    TRY(LIST_PUSH(search->scratch, &search->steps, planned));
    return priority_push(&search->frontier, priority_of(search, goal), search->steps.count - 1,
                         search->scratch);
}

static scree_status plan_step_into(flood *search, uint32_t from, uint32_t index)
{
    const scree_box *box = &search->forest->blocks.items[index].box;

    return boxes_touch(box, &search->forest->cells.items[from].bounds)
               ? plan_step(search, (step){from, index}, *box)
               : SCREE_OK;
}

static scree_status reach_cell(flood *search, uint32_t index)
{
    const cell *found = &search->forest->cells.items[index];

    if (search->states.items[index] == HELD) {
        search->is_held = true;
        return SCREE_OK;
    }

    search->states.items[index] = REACHED;
    TRY(LIST_PUSH(search->scratch, &search->reached, index));
    TRY(test_hold(search, found));
    return plan_step(search, (step){index, NO_INDEX}, found->bounds);
}

static scree_status note_new_cells(flood *search)
{
    TRY(LIST_RESERVE(search->scratch, &search->states, search->forest->cells.count - search->states.count));

    while (search->states.count < search->forest->cells.count)
        search->states.items[search->states.count++] = UNSEEN;

    return SCREE_OK;
}

static scree_status step_into_block(flood *search, step taken)
{
    TRY(open_block(search->forest, taken.block));
    TRY(note_new_cells(search));

    const block *opened = &search->forest->blocks.items[taken.block];
    const cell *cells = search->forest->cells.items, *from = &cells[taken.cell];

    for (uint32_t i = 0; opened->first_half != NO_INDEX && i < 2; i++)
        TRY(plan_step_into(search, taken.cell, opened->first_half + i));

    for (uint32_t i = opened->first_cell; i < opened->first_cell + opened->cell_count && !search->is_held;
         i++)
        if (search->states.items[i] != REACHED && boxes_touch(&from->bounds, &cells[i].bounds) &&
            polyhedra_share_area(&from->shape, &cells[i].shape))
            TRY(reach_cell(search, i));

    return SCREE_OK;
}

static scree_status look_around(flood *search, uint32_t from)
{
    search->roots.count = 0;
    TRY(find_root_blocks(search->forest, search->forest->cells.items[from].bounds, &search->roots));

    for (uint32_t i = 0; i < search->roots.count; i++)
        TRY(plan_step_into(search, from, search->roots.items[i]));

    return SCREE_OK;
}

static scree_status start_from(flood *search, uint32_t seed)
{
    search->reached.count = search->steps.count = search->frontier.count = 0;
    return reach_cell(search, seed);
}

static bool can_go_on(const flood *search)
{
    return !search->is_held && search->frontier.count > 0;
}

static scree_status take_step(flood *search)
{
    step next = search->steps.items[priority_pop(&search->frontier)];

    return next.block == NO_INDEX ? look_around(search, next.cell) : step_into_block(search, next);
}

static scree_status search_from(flood *search, uint32_t seed, loose_parts *parts)
{
    TRY(start_from(search, seed));

    while (can_go_on(search))
        TRY(take_step(search));

    if (search->is_held) {
        for (uint32_t i = 0; i < search->reached.count; i++)
            search->states.items[search->reached.items[i]] = HELD;

        return SCREE_OK;
    }

    TRY(LIST_PUSH(search->scratch, parts, search->reached));
    search->reached = (index_list){0};
    return SCREE_OK;
}

/* The short search. It leaves no marks. */
static scree_status test_unity(flood *search, const index_list *seeds, scree_box vicinity, bool *is_one)
{
    uint32_t joined_count = 0;

    search->vicinity = &vicinity;

    scree_status status = start_from(search, seeds->items[0]);

    while (status == SCREE_OK && joined_count < seeds->count) {
        if (search->states.items[seeds->items[joined_count]] == REACHED)
            joined_count++;
        else if (can_go_on(search))
            status = take_step(search);
        else
            break;
    }

    for (uint32_t i = 0; i < search->reached.count; i++)
        search->states.items[search->reached.items[i]] = UNSEEN;

    search->vicinity = NULL;
    *is_one = joined_count == seeds->count;
    return status;
}

/* Whether the edit has left all that did the holding. */
static bool keeps_holds(const level_world *level, const queued_edit *edit, scree_box changed)
{
    const box_table *anchors = &level->world.settings.anchors;
    scree_box near = box_widened(padded_bounds(changed), 2.0 / FINE_STEPS);

    for (uint32_t i = 0; i < anchors->count; i++)
        if (anchors->entries[i].used && boxes_touch(&anchors->entries[i].box, &near))
            return false;

    return edit->op == SCREE_SUBTRACT;
}

static scree_status find_seeds(flood *search, const convex *shape, scree_box changed, index_list *seeds)
{
    index_list near = {0};
    polyhedron edited;

    TRY(convex_to_polyhedron(shape, search->scratch, &edited));
    TRY(polyhedron_pack(&edited, search->scratch, &edited));
    TRY(find_cells_near(search->forest, box_in_both(padded_bounds(changed), box_of_aabb(shape->bounds)),
                        &near));

    for (uint32_t i = 0; i < near.count; i++) {
        const polyhedron *tested = &search->forest->cells.items[near.items[i]].shape;
        bool is_at_edit = polyhedra_share_area(tested, &edited);

        if (!is_at_edit)
            TRY(polyhedra_share_volume(tested, &edited, search->scratch, &is_at_edit));

        if (is_at_edit)
            TRY(LIST_PUSH(search->scratch, seeds, near.items[i]));
    }

    return note_new_cells(search);
}

scree_status find_loose_parts(block_forest *forest, const convex *shape, scree_box changed,
                              const queued_edit *edit, loose_parts *parts)
{
    flood search = {.forest = forest,
                    .scratch = forest->scratch,
                    .indestructible = &edit->indestructible,
                    .start = box_center(changed)};
    index_list seeds = {0};
    bool is_one = false;

    TRY(find_seeds(&search, shape, changed, &seeds));

    if (seeds.count > 0 && edit->was_held && keeps_holds(forest->level, edit, changed))
        TRY(test_unity(&search, &seeds, box_widened(changed, largest_magnitude(box_size(changed))), &is_one));

    for (uint32_t i = 0; i < seeds.count && !is_one; i++)
        if (search.states.items[seeds.items[i]] == UNSEEN)
            TRY(search_from(&search, seeds.items[i], parts));

    return SCREE_OK;
}
