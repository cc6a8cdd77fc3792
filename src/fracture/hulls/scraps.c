/* The scraps of a part do not overlap, so they fill a region of it just if they have its volume there.
   A part that they fill stays whole. Of one that has lost a bite, the thickest slab that they fill comes off
   each side in turn, and only the scraps around the bite are left. */

#include "fracture/hulls/scraps.h"

#include "core/error.h"

enum {
    LEAST_SCRAPS_FOR_SLABS = 12,
    BISECTIONS = 5,
};

#define NEGLIGIBLE_GAP 1e-5 /* of the mean scrap */

typedef struct joiner {
    polytope rest, work; /* `rest` is the part without the slabs so far */
    scrap_list scraps, slabs;
    double negligible_gap;
    arena *scratch;
} joiner;

/* What the scraps have below a plane. */
typedef struct filling {
    double volume;
    uint32_t whole_count;
    bool is_shared;
} filling;

scree_status add_scrap(scrap_list *scraps, const polytope *shape, uint32_t cell, bool is_shared,
                       arena *scratch)
{
    scrap added = {.bounds = polytope_bounds(shape), .cell = cell, .is_shared = is_shared};

    if (shape->corners.count == 0)
        return SCREE_OK;

    TRY(polytope_volume(shape, scratch, &added.volume));
    TRY(polytope_copy(&added.shape, shape, scratch));
    return LIST_PUSH(scratch, scraps, added);
}

/* The least and the greatest product of a point in the box with a direction along an axis. */
static void span_along(scree_box box, vec3 axis, double *low, double *high)
{
    *low = lesser(dot(axis, box.min), dot(axis, box.max));
    *high = greater(dot(axis, box.min), dot(axis, box.max));
}

/* Leaves that part of the shape in `work`. */
static scree_status volume_below(joiner *state, const polytope *shape, scree_plane plane, double *volume)
{
    TRY(polytope_copy(&state->work, shape, state->scratch));
    TRY(polytope_clip(&state->work, plane, state->scratch));
    return polytope_volume(&state->work, state->scratch, volume);
}

static scree_status measure_filling(joiner *state, scree_plane plane, filling *below)
{
    *below = (filling){0};

    for (uint32_t i = 0; i < state->scraps.count; i++) {
        const scrap *one = &state->scraps.items[i];
        double low, high, volume = one->volume;

        span_along(one->bounds, plane.normal, &low, &high);

        if (low >= plane.offset)
            continue;

        if (high > plane.offset)
            TRY(volume_below(state, &one->shape, plane, &volume));

        below->volume += volume;
        below->whole_count += high <= plane.offset;
        below->is_shared |= one->is_shared;
    }

    return SCREE_OK;
}

static scree_status take_slab(joiner *state, scree_plane plane, bool is_shared)
{
    scree_plane back = reversed_plane(plane);
    scrap_list before = state->scraps;
    double volume;

    TRY(volume_below(state, &state->rest, plane, &volume));
    TRY(add_scrap(&state->slabs, &state->work, NO_INDEX, is_shared, state->scratch));
    TRY(polytope_clip(&state->rest, back, state->scratch));
    state->scraps.count = 0;

    for (uint32_t i = 0; i < before.count; i++) {
        scrap one = before.items[i];
        double low, high;

        span_along(one.bounds, plane.normal, &low, &high);

        if (low >= plane.offset) {
            state->scraps.items[state->scraps.count++] = one;
        } else if (high > plane.offset) {
            TRY(polytope_copy(&state->work, &one.shape, state->scratch));
            TRY(polytope_clip(&state->work, back, state->scratch));
            TRY(add_scrap(&state->scraps, &state->work, one.cell, one.is_shared, state->scratch));
        }
    }

    return SCREE_OK;
}

static scree_status try_slab(joiner *state, vec3 inward)
{
    filling best = {0};
    double filled, unfilled;

    span_along(polytope_bounds(&state->rest), inward, &filled, &unfilled);

    for (int i = 0; i < BISECTIONS; i++) {
        scree_plane plane = {inward, (filled + unfilled) / 2};
        filling below;
        double volume;

        TRY(measure_filling(state, plane, &below));
        TRY(volume_below(state, &state->rest, plane, &volume));

        if (volume - below.volume <= state->negligible_gap) {
            filled = plane.offset;
            best = below;
        } else {
            unfilled = plane.offset;
        }
    }

    return best.whole_count > 1 ? take_slab(state, (scree_plane){inward, filled}, best.is_shared) : SCREE_OK;
}

scree_status join_scraps(const polytope *part, scrap_list *scraps, arena *scratch)
{
    static const vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    joiner state = {.scraps = *scraps, .scratch = scratch};
    filling all;
    double volume;

    if (scraps->count < 2)
        return SCREE_OK;

    TRY(measure_filling(&state, (scree_plane){sides[0], INFINITY}, &all));
    TRY(polytope_volume(part, scratch, &volume));
    state.negligible_gap = NEGLIGIBLE_GAP * all.volume / scraps->count;

    if (volume - all.volume <= state.negligible_gap) {
        scraps->count = 0;
        return add_scrap(scraps, part, NO_INDEX, all.is_shared, scratch);
    }

    TRY(polytope_copy(&state.rest, part, scratch));

    for (size_t i = 0; i < COUNT_OF(sides) && state.scraps.count >= LEAST_SCRAPS_FOR_SLABS; i++)
        TRY(try_slab(&state, sides[i]));

    *scraps = state.scraps;

    for (uint32_t i = 0; i < state.slabs.count; i++)
        TRY(LIST_PUSH(scratch, scraps, state.slabs.items[i]));

    return SCREE_OK;
}
