/* A region whose matter is undecided is split by one brush: the parts outside it are peeled off plane by
   plane, and the part inside is left. Each part goes on with the brushes that may still meet it. A region
   with many small brushes is halved first, or the peels of each would run across all the others.
   The splits that are under way are a list in an arena, so their depth takes no stack. */

#include "brush/matter/cells.h"

#include "core/sort.h"

enum {
    MOST_SMALL_CUTTERS = 16
};

typedef struct ranked_plane {
    const exact_plane *plane;
    double height; /* of the region's highest corner */
} ranked_plane;

typedef struct split {
    struct split *parent;
    const polyhedron *whole;
    polyhedron rest, peeled;
    polyhedron inside; /* what is left in the end, if it is known beforehand */

    LIST_OF(ranked_plane) planes;
    uint32_t next_plane;

    cutter_list cutters;
    uint32_t chosen;       /* NO_INDEX when halving */
    cutter_list excluding; /* without the chosen one */

    arena_mark mark; /* what comes after it belongs to the current part */
    uint32_t first_cell;
    bool has_gap; /* some part is not sought */
} split;

typedef struct division {
    const cell_query *query;
    arena *memory, work;
    cell_list *found;
    split *current;
} division;

static inline bool is_higher(const ranked_plane *a, const ranked_plane *b)
{
    return a->height > b->height;
}

DEFINE_SORT(sort_highest_first, ranked_plane, is_higher)

static scree_status add_cell(division *job, const polyhedron *shape, uint8_t volume, uint8_t material)
{
    cell added = {.bounds = padded_bounds(corner_bounds(shape)), .volume = volume, .material = material};

    TRY(polyhedron_pack(shape, job->memory, &added.shape));
    return LIST_PUSH(job->memory, job->found, added);
}

/* Lists the shape's planes that cross the region. Sets `misses` if one has all of the region above it. */
static scree_status find_crossing_planes(split *task, const convex *shape, arena *work, bool *misses)
{
    const exact_vertex *corners = task->whole->corners.items;
    uint32_t count = task->whole->corners.count;

    task->planes.count = 0;
    TRY(LIST_RESERVE(work, &task->planes, shape->face_count));

    for (uint32_t face = 0; face < shape->face_count && !*misses; face++) {
        const exact_plane *plane = &shape->planes[face];
        uint32_t reach = loop_size(shape, face) > 0 ? vertices_reach(corners, count, plane) : REACHES_BELOW;

        *misses = reach == REACHES_ABOVE;

        if (reach != REACHES_BOTH)
            continue;

        double highest = -INFINITY;

        for (uint32_t i = 0; i < count; i++)
            highest = greater(highest, dot(plane->normal, corners[i].position));

        task->planes.items[task->planes.count++] =
            (ranked_plane){plane, (highest - plane->offset) / length_of(plane->normal)};
    }

    return SCREE_OK;
}

/* Finds the part inside the planes, and keeps only those that bound it. */
static scree_status find_inside(split *task, arena *work)
{
    uint32_t first_new = task->whole->faces.count, count = 0;

    TRY(sort_highest_first(task->planes.items, task->planes.count, work));
    TRY(polyhedron_copy(&task->inside, task->whole, work));

    for (uint32_t i = 0; i < task->planes.count; i++)
        TRY(polyhedron_clip(&task->inside, (polyhedron_face){task->planes.items[i].plane, false}, work));

    bool *has_edges = ARENA_ZEROED(work, bool, task->inside.faces.count);
    TRY_MEMORY(has_edges);

    for (uint32_t i = 0; i < task->inside.edges.count; i++)
        has_edges[task->inside.edges.items[i].left] = has_edges[task->inside.edges.items[i].right] = true;

    for (uint32_t face = first_new; face < task->inside.faces.count; face++)
        if (has_edges[face])
            task->planes.items[count++].plane = task->inside.faces.items[face].plane;

    task->planes.count = count;
    return SCREE_OK;
}

static void drop_cutter(cutter_list *cutters, uint32_t index)
{
    memmove(cutters->items + index, cutters->items + index + 1, (--cutters->count - index) * sizeof(cutter));
}

/* Leaves no planes if the cutter turns out to hold the region, or to miss it. */
static scree_status plan_peeling(split *task, arena *work)
{
    bool misses = false;

    task->chosen = choose_cutter(task->cutters);

    cutter *chosen = &task->cutters.items[task->chosen];
    TRY(find_crossing_planes(task, chosen->shape->source->shape, work, &misses));

    if (!misses && task->planes.count > 0) {
        TRY(find_inside(task, work));
        misses = task->inside.corners.count == 0;
    }

    chosen->holds_region = true;

    if (misses) {
        task->planes.count = 0;
        drop_cutter(&task->cutters, task->chosen);
    }

    return SCREE_OK;
}

/* Leaves no planes unless the region is crowded. */
static scree_status plan_halving(division *job, split *task, scree_box bounds)
{
    if (task->cutters.count <= MOST_SMALL_CUTTERS)
        return SCREE_OK;

    box_cut cut = cut_across_longest_side(bounds);
    uint32_t small_count = 0;

    for (const cutter *next = task->cutters.items; next != LIST_END(&task->cutters); next++)
        small_count += is_small_for(&cut, &next->shape->source->shape->bounds);

    if (small_count <= MOST_SMALL_CUTTERS)
        return SCREE_OK;

    exact_plane *plane = ARENA_ARRAY(job->memory, exact_plane, 1);
    TRY_MEMORY(plane);

    *plane = dyadic_plane(cut.axis, 1, cut.coordinate);
    task->chosen = NO_INDEX;
    return LIST_PUSH(&job->work, &task->planes, (ranked_plane){plane, 0});
}

static scree_status begin_split(division *job, const split *planned)
{
    split *task = ARENA_ARRAY(&job->work, split, 1);
    TRY_MEMORY(task);

    *task = *planned;
    task->excluding = task->cutters;

    if (task->chosen != NO_INDEX) {
        TRY_MEMORY(task->excluding.items = ARENA_ARRAY(&job->work, cutter, task->cutters.count));
        memcpy(task->excluding.items, task->cutters.items, task->cutters.count * sizeof(cutter));
        drop_cutter(&task->excluding, task->chosen);
    }

    TRY(polyhedron_copy(&task->rest, task->whole, &job->work));
    task->mark = arena_save(&job->work);
    job->current = task;
    return SCREE_OK;
}

/* Settles a part, or begins to split it. */
static scree_status enter_part(division *job, const polyhedron *part, cutter_list cutters)
{
    split task = {.parent = job->current, .whole = part, .first_cell = job->found->count};
    scree_box bounds = padded_bounds(corner_bounds(part));

    TRY(narrow_cutters(cutters, part, bounds, &job->work, &task.cutters));

    while (task.planes.count == 0) {
        matter found;
        verdict outcome = judge_region(job->query, &task.cutters, &found);

        if (outcome == ALL_ALIKE)
            return add_cell(job, part, found.volume, found.material);

        if (outcome == NOTHING_SOUGHT) {
            if (job->current)
                job->current->has_gap = true;

            return SCREE_OK;
        }

        TRY(plan_halving(job, &task, bounds));

        if (task.planes.count == 0)
            TRY(plan_peeling(&task, &job->work));
    }

    return begin_split(job, &task);
}

static scree_status peel_next(division *job, split *task)
{
    const exact_plane *plane = task->planes.items[task->next_plane++].plane;
    bool is_rest_needed = task->next_plane < task->planes.count || task->chosen == NO_INDEX;

    if (!is_rest_needed) {
        TRY(polyhedron_clip(&task->rest, (polyhedron_face){plane, true}, &job->work));
        return enter_part(job, &task->rest, task->excluding);
    }

    TRY(polyhedron_copy(&task->peeled, &task->rest, &job->work));
    TRY(polyhedron_clip(&task->peeled, (polyhedron_face){plane, true}, &job->work));

    const polyhedron before = task->rest;
    TRY(polyhedron_clip(&task->rest, (polyhedron_face){plane, false}, &job->work));

    /* If the rest has outgrown its arrays, the new ones must be kept. */
    if (before.corners.items != task->rest.corners.items || before.edges.items != task->rest.edges.items ||
        before.faces.items != task->rest.faces.items)
        task->mark = arena_save(&job->work);

    return enter_part(job, &task->peeled, task->excluding);
}

/* Parts that all came out alike become one cell again. */
static scree_status end_split(division *job, const split *task)
{
    cell_list *found = job->found;

    job->current = task->parent;

    if (task->has_gap) {
        if (task->parent)
            task->parent->has_gap = true;

        return SCREE_OK;
    }

    const cell first = found->items[task->first_cell];

    for (uint32_t i = task->first_cell + 1; i < found->count; i++)
        if (found->items[i].volume != first.volume || found->items[i].material != first.material)
            return SCREE_OK;

    found->count = task->first_cell;
    return add_cell(job, task->whole, first.volume, first.material);
}

static scree_status divide(division *job, const polyhedron *region)
{
    uint32_t first_cell = job->found->count;
    cutter_list cutters;

    TRY(find_cutters(job->query, padded_bounds(corner_bounds(region)), &job->work, &cutters));
    TRY(enter_part(job, region, cutters));

    while (job->current && !(job->query->stops_at_first && job->found->count > first_cell)) {
        split *task = job->current;

        if (task->next_plane < task->planes.count) {
            arena_rewind(&job->work, task->mark);
            TRY(peel_next(job, task));
        } else if (task->next_plane++ == task->planes.count) {
            TRY(enter_part(job, task->chosen == NO_INDEX ? &task->rest : &task->inside, task->cutters));
        } else {
            TRY(end_split(job, task));
        }
    }

    return SCREE_OK;
}

scree_status find_cells(const cell_query *query, const polyhedron *region, arena *scratch, cell_list *found)
{
    division job = {.query = query, .memory = scratch, .work = {.memory = scratch->memory}, .found = found};
    scree_status status = region->corners.count > 0 ? divide(&job, region) : SCREE_OK;

    arena_destroy(&job.work);
    return status;
}

scree_status find_cells_in_box(const cell_query *query, exact_box box, arena *scratch, cell_list *found)
{
    polyhedron region;

    if (query->maker) {
        TRY(convex_to_polyhedron(query->maker->shape, scratch, &region));
        TRY(clip_to_box(&region, box, scratch));
    } else {
        TRY(box_to_polyhedron(box, scratch, &region));
    }

    return find_cells(query, &region, scratch, found);
}

scree_status find_solid_makers(const level_world *level, level_view view, scree_box box, arena *scratch,
                               brush_list *makers)
{
    uint32_t count = 0;

    *makers = (brush_list){0};
    TRY(level_find_brushes(level, view, aabb_of_box(box), scratch, makers));

    for (uint32_t i = 0; i < makers->count; i++)
        if (can_make_solid(level, makers->items[i]))
            makers->items[count++] = makers->items[i];

    makers->count = count;
    TRY(sort_latest_first(makers, scratch));
    return has_solid_void(level, view) ? LIST_PUSH(scratch, makers, NULL) : SCREE_OK;
}
