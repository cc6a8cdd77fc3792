/* Carves the points' box with planes that touch them, always by the one that takes off the most. What a plane
   would take off only ever shrinks, so few need a second look at each step (Minoux's lazy greedy method). */

#include "mesh/convex/wrap.h"

#include "core/priority_queue.h"
#include "mesh/convex/polytope.h"

enum {
    FEW_POINTS = 32, /* a true hull of no more is simple enough */
};

/* Shares of the volume that may be rounding's doing. */
#define ROUNDING_GAIN 1e-6
#define ROUNDING_LOSS 4e-6

typedef struct carving {
    polytope shape, trial;
    double volume, trial_volume;
    plane_list planes;
    priority_queue queue; /* of the planes, by the change of volume that each last gave */
} carving;

/* Moves the plane of each face to where it just touches the points. Returns the volume of the largest
   tetrahedron that a point spans with a face below it. */
static double touch_points(const convex_hull *guide, const vec3f *points, uint32_t count, scree_plane *planes)
{
    double largest = 0;

    for (uint32_t i = 0; i < guide->triangle_count; i++) {
        const uint8_t *corners = guide->triangles[i].corners;
        vec3 a = widen(guide->points[corners[0]]);
        vec3 area = area_vector(a, widen(guide->points[corners[1]]), widen(guide->points[corners[2]]));

        planes[i] = (scree_plane){unit(area), support_of_points(points, count, unit(area))};
        largest = greater(largest, -height_over(planes[i], a) * length_of(area) / 6);
    }

    return largest;
}

static scree_status try_plane(carving *state, uint32_t plane, arena *scratch)
{
    TRY(polytope_copy(&state->trial, &state->shape, scratch));
    TRY(polytope_clip(&state->trial, state->planes.items[plane], scratch));
    return polytope_volume(&state->trial, scratch, &state->trial_volume);
}

static scree_status carve(carving *state, double goal, arena *scratch)
{
    TRY(polytope_volume(&state->shape, scratch, &state->volume));

    for (uint32_t i = 0; i < state->planes.count; i++)
        TRY(priority_push(&state->queue, -INFINITY, i, scratch));

    while (state->volume > goal && state->queue.count > 0) {
        uint32_t plane = priority_pop(&state->queue);
        TRY(try_plane(state, plane, scratch));

        double change = state->trial_volume - state->volume;

        if (change >= -ROUNDING_GAIN * goal || state->trial.corners.count > MOST_HULL_POINTS)
            continue;

        if (state->queue.count > 0 && change > state->queue.items[0].priority) {
            TRY(priority_push(&state->queue, change, plane, scratch));
        } else {
            TRY(polytope_copy(&state->shape, &state->trial, scratch));
            state->volume = state->trial_volume;
        }
    }

    return SCREE_OK;
}

scree_status wrap_points(const vec3f *points, uint32_t count, double excess, uint32_t guide_points,
                         arena *scratch, convex_hull *hull)
{
    convex_hull guide, carved;
    carving state = {0};
    point_list corners = {0};

    TRY(hull_build_thick(points, count,
                         (hull_limits){.most_points = guide_points, .least_gain = ROUNDING_GAIN}, scratch,
                         &guide));

    TRY(LIST_RESERVE(scratch, &state.planes, guide.triangle_count));
    state.planes.count = guide.triangle_count;

    bool is_true = touch_points(&guide, points, count, state.planes.items) <= ROUNDING_LOSS * guide.volume;

    *hull = guide;

    if (is_true && guide.point_count <= FEW_POINTS)
        return SCREE_OK;

    TRY(polytope_from_box(&state.shape, bounds_of_points(points, count), scratch));
    TRY(carve(&state, (1 + excess) * hull_full_volume(&guide), scratch));
    TRY(polytope_points(&state.shape, scratch, &corners));
    TRY(hull_build(corners.items, corners.count, (hull_limits){.most_points = MOST_HULL_POINTS}, scratch,
                   &carved));

    if (carved.point_count > 0 && (!is_true || carved.point_count < guide.point_count))
        *hull = carved;

    return SCREE_OK;
}
