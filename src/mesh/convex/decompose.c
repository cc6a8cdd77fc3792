/* Approximate convex decomposition. The part whose hull holds the most empty space is split, into its islands
   or else by a plane, until there is less of that space than was asked for. Then parts are merged again, the
   cheapest pair first, as far as the tolerance allows. Last, each is wrapped in a hull of few corners. */

#include "core/priority_queue.h"
#include "mesh/collider.h"
#include "mesh/convex/best_cut.h"
#include "mesh/convex/wrap.h"
#include "mesh/solid.h"

enum {
    DEFAULT_HULLS = 64,
    SPLITS_PER_HULL = 2, /* so that merging has a choice */
    PART_HULL_POINTS = 128,
};

#define DEFAULT_TOLERANCE 0.05

/* Shares of the tolerance that may be used after each stage. Wrapping takes the rest. */
#define SPLIT_SHARE 0.5
#define MERGE_SHARE 0.65

#define CUT_MARGIN 16     /* times the solid's own tolerance */
#define LEAST_CAVITY 1e-9 /* of the solid's volume */

typedef struct part {
    lump shape; /* in a block of the heap that starts with its points; empty in a union */
    convex_hull hull;
    double volume;
    bool is_final;        /* it would not split */
    uint32_t merged_into; /* or NO_INDEX */
} part;

typedef struct decomposer {
    const scree_solid *solid;
    uint32_t most_hulls;
    double tolerance;
    arena lasting, scratch;

    part *parts; /* those that splitting gave, and then their unions */
    uint32_t count, split_room, standing_count;
    priority_queue pairs;
} decomposer;

static scree_status build_part_hull(decomposer *state, const vec3f *points, uint32_t count, convex_hull *hull)
{
    return hull_build_thick(points, count, (hull_limits){.most_points = PART_HULL_POINTS}, &state->lasting,
                            hull);
}

static scree_status add_part(decomposer *state, const lump *shape)
{
    size_t point_bytes = shape->point_count * sizeof(vec3f);
    size_t corner_bytes = 3 * sizeof(uint32_t) * shape->triangle_count;
    part *added = &state->parts[state->count];
    vec3f *points = heap_allocate(state->lasting.memory, 1, (uint64_t)point_bytes + corner_bytes);
    TRY_MEMORY(points);

    *added = (part){.shape = *shape, .volume = lump_volume(shape), .merged_into = NO_INDEX};
    added->shape.points = memcpy(points, shape->points, point_bytes);
    added->shape.corners = memcpy(points + shape->point_count, shape->corners, corner_bytes);
    state->count++;
    return build_part_hull(state, points, shape->point_count, &added->hull);
}

static double empty_volume(const part *one)
{
    return hull_full_volume(&one->hull) - one->volume;
}

static double total_empty_volume(const decomposer *state)
{
    double sum = 0;

    for (uint32_t i = 0; i < state->count; i++)
        if (state->parts[i].merged_into == NO_INDEX)
            sum += empty_volume(&state->parts[i]);

    return sum;
}

static bool are_usable_islands(const decomposer *state, const lump_list *islands)
{
    if (islands->count < 2 || islands->count - 1 > state->split_room - state->count)
        return false;

    for (uint32_t i = 0; i < islands->count; i++)
        if (lump_volume(&islands->items[i]) < -LEAST_CAVITY * state->solid->info.volume)
            return false;

    return true;
}

/* Gives no lumps if it cannot be split. */
static scree_status split_lump(decomposer *state, const part *whole, lump_list *lumps)
{
    lump_cut cut = {.margin = CUT_MARGIN * state->solid->tolerance};

    TRY(lump_islands(&whole->shape, &state->scratch, lumps));

    if (are_usable_islands(state, lumps))
        return SCREE_OK;

    lumps->count = 0;
    TRY(LIST_RESERVE(&state->scratch, lumps, 2));
    TRY(find_best_cut(&whole->shape, &whole->hull, &state->scratch, &cut));
    TRY(lump_below(&whole->shape, cut, &state->scratch, &lumps->items[0]));
    TRY(lump_below(&whole->shape, opposite_cut(cut), &state->scratch, &lumps->items[1]));

    if (lumps->items[0].triangle_count > 0 && lumps->items[1].triangle_count > 0)
        lumps->count = 2;

    return SCREE_OK;
}

static scree_status split_part(decomposer *state, part *whole)
{
    lump_list lumps = {0};

    arena_reset(&state->scratch);
    TRY(split_lump(state, whole, &lumps));
    whole->is_final = true;

    if (lumps.count > 0) {
        heap_free(whole->shape.points);
        *whole = state->parts[--state->count];
    }

    for (uint32_t i = 0; i < lumps.count; i++)
        TRY(add_part(state, &lumps.items[i]));

    return SCREE_OK;
}

static scree_status split_parts(decomposer *state)
{
    double goal = SPLIT_SHARE * state->tolerance * state->solid->info.volume;

    while (state->count < state->split_room && total_empty_volume(state) > goal) {
        part *worst = NULL;

        for (part *one = state->parts; one < state->parts + state->count; one++)
            if (!one->is_final && (!worst || empty_volume(one) > empty_volume(worst)))
                worst = one;

        if (!worst || empty_volume(worst) <= 0)
            break;

        TRY(split_part(state, worst));
    }

    return SCREE_OK;
}

static scree_status append_points(point_list *list, const vec3f *points, uint32_t count, arena *scratch)
{
    TRY(LIST_RESERVE(scratch, list, count));

    for (uint32_t i = 0; i < count; i++)
        list->items[list->count++] = points[i];

    return SCREE_OK;
}

/* Its hull is in the lasting arena. */
static scree_status unite_parts(decomposer *state, const part *a, const part *b, part *both)
{
    point_list points = {0};

    *both = (part){.volume = a->volume + b->volume, .merged_into = NO_INDEX};
    arena_reset(&state->scratch);
    TRY(append_points(&points, a->hull.points, a->hull.point_count, &state->scratch));
    TRY(append_points(&points, b->hull.points, b->hull.point_count, &state->scratch));
    TRY(build_part_hull(state, points.items, points.count, &both->hull));

    both->hull.lost_volume += a->hull.lost_volume + b->hull.lost_volume;
    return SCREE_OK;
}

/* The empty space that uniting two parts would add. For those far apart, that in their box will do. */
static scree_status cost_of_uniting(decomposer *state, const part *a, const part *b, double *cost)
{
    scree_box one = bounds_of_points(a->hull.points, a->hull.point_count);
    scree_box other = bounds_of_points(b->hull.points, b->hull.point_count);
    vec3 size = box_size(box_with_point(box_with_point(one, other.min), other.max));
    vec3 sizes = scaled(plus(box_size(one), box_size(other)), 1.25);
    double volume = size.x * size.y * size.z;

    if (size.x <= sizes.x && size.y <= sizes.y && size.z <= sizes.z) {
        arena_mark mark = arena_save(&state->lasting);
        part both;

        TRY(unite_parts(state, a, b, &both));
        volume = hull_full_volume(&both.hull);
        arena_rewind(&state->lasting, mark);
    }

    *cost = volume - hull_full_volume(&a->hull) - hull_full_volume(&b->hull);
    return SCREE_OK;
}

/* A pair is named by its later part in the high half of a word, and its earlier one in the low half. */
static scree_status queue_pairs_with(decomposer *state, uint32_t later)
{
    for (uint32_t earlier = 0; earlier < later; earlier++) {
        double cost;

        if (state->parts[earlier].merged_into != NO_INDEX)
            continue;

        TRY(cost_of_uniting(state, &state->parts[earlier], &state->parts[later], &cost));
        TRY(priority_push(&state->pairs, cost, later << 16 | earlier, &state->lasting));
    }

    return SCREE_OK;
}

static scree_status merge_parts(decomposer *state)
{
    double limit = MERGE_SHARE * state->tolerance * state->solid->info.volume;

    state->standing_count = state->count;

    for (uint32_t i = 0; i < state->count; i++)
        TRY(queue_pairs_with(state, i));

    while (state->pairs.count > 0) {
        double cost = state->pairs.items[0].priority;
        uint32_t pair = priority_pop(&state->pairs);
        part *a = &state->parts[pair & UINT16_MAX], *b = &state->parts[pair >> 16];

        if (a->merged_into != NO_INDEX || b->merged_into != NO_INDEX)
            continue;

        if (state->standing_count <= state->most_hulls && total_empty_volume(state) + cost > limit)
            break;

        TRY(unite_parts(state, a, b, &state->parts[state->count]));
        a->merged_into = b->merged_into = state->count++;
        state->standing_count--;
        TRY(queue_pairs_with(state, state->count - 1));
    }

    return SCREE_OK;
}

static scree_status wrap_part(decomposer *state, uint32_t index, double excess, collider_builder *builder)
{
    point_list points = {0};
    convex_hull hull;

    arena_reset(&state->scratch);

    for (uint32_t i = 0; i <= index; i++) {
        const lump *shape = &state->parts[i].shape;
        uint32_t owner = i;

        while (state->parts[owner].merged_into != NO_INDEX)
            owner = state->parts[owner].merged_into;

        if (owner == index)
            TRY(append_points(&points, shape->points, shape->point_count, &state->scratch));
    }

    TRY(wrap_points(points.items, points.count, excess, FINE_GUIDE_POINTS, &state->scratch, &hull));
    return collider_add_hull(builder, &hull, &state->lasting);
}

static scree_status decompose(decomposer *state, scree_collider **collider)
{
    const scree_solid *solid = state->solid;
    const surface *skin = &solid->skin;
    collider_builder builder = {.origin = skin->origin};

    state->split_room = SPLITS_PER_HULL * state->most_hulls;
    TRY_MEMORY(state->parts = ARENA_ARRAY(&state->lasting, part, 2 * state->split_room));
    TRY(add_part(state,
                 &(lump){skin->points.items, solid->corners, skin->points.count, skin->triangles.count}));
    TRY(split_parts(state));
    TRY(merge_parts(state));

    double empty = solid->info.volume > 0 ? greater(total_empty_volume(state) / solid->info.volume, 0) : 0;
    double excess = greater(state->tolerance - empty, (1 - MERGE_SHARE) * state->tolerance) / (1 + empty);

    for (uint32_t i = 0; i < state->count; i++)
        if (state->parts[i].merged_into == NO_INDEX)
            TRY(wrap_part(state, i, excess, &builder));

    TRY_MEMORY(*collider = collider_pack(state->lasting.memory, &builder));
    return SCREE_OK;
}

scree_status scree_solid_decompose(scree_solid *solid, const scree_decompose_desc *desc, scree_error *error)
{
    scree_decompose_desc wanted = desc ? *desc : (scree_decompose_desc){0};

    TRY(REQUIRE(error, solid));

    if (!isfinite(wanted.tolerance) || wanted.tolerance < 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the tolerance must be finite, and not negative");

    if (wanted.max_hulls > SCREE_MAX_HULLS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "max_hulls is %u, but the most is %d", wanted.max_hulls,
                    SCREE_MAX_HULLS);

    decomposer state = {.solid = solid,
                        .most_hulls = wanted.max_hulls ? wanted.max_hulls : DEFAULT_HULLS,
                        .tolerance = wanted.tolerance > 0 ? wanted.tolerance : DEFAULT_TOLERANCE,
                        .lasting = {.memory = solid->context->memory},
                        .scratch = {.memory = solid->context->memory}};
    scree_collider *collider = NULL;
    scree_status status = decompose(&state, &collider);

    for (uint32_t i = 0; i < state.count; i++)
        heap_free(state.parts[i].shape.points);

    arena_destroy(&state.lasting);
    arena_destroy(&state.scratch);

    if (status == SCREE_OK) {
        scree_collider_destroy(solid->collider);
        solid->collider = collider;
    }

    return error_explain(error, status);
}
