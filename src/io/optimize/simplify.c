/* meshoptimizer collapses edges by quadric error (Garland and Heckbert 1997), but may pinch a thin part or
   flatten a triangle. So it works in stages that each halve the triangles. Where a stage leaves a fault, the
   points around it are pinned and the stage is run again, which keeps the triangles there as they were. */

#include "io/optimize/simplify.h"

#include "core/error.h"
#include "io/optimize/fans.h"

#include <float.h>
#include <meshoptimizer.h>

enum {
    MOST_ATTEMPTS = 64, /* at one stage */

    /* meshoptimizer never moves a position that three vertices have, even if two of them are unused. */
    COPIES_TO_PIN = 2,

    /* A stage that removes under one triangle in this many is the last. */
    LEAST_PROGRESS = 32,
};

typedef struct simplifier {
    indexed_surface *surface; /* as the last stage left it */
    indexed_surface trial;
    arena *scratch;

    vec3f *positions; /* of the vertices, and then the copies that pin points */
    size_t position_count;
    bool *is_faulty, *is_kept, *is_pinned; /* for each point. A kept one has all its neighbours pinned */
    float error_left;                      /* as a share of the surface's extent */
} simplifier;

static void pin_point(simplifier *work, uint32_t point)
{
    for (int i = 0; i < COPIES_TO_PIN && !work->is_pinned[point]; i++)
        work->positions[work->position_count++] = work->surface->points[point];

    work->is_pinned[point] = true;
}

/* Returns whether there was a new fault. One at a kept point was there before. */
static bool pin_around_faults(simplifier *work)
{
    const indexed_surface *surface = work->surface;
    bool has_new_fault = false;

    for (uint32_t i = 0; i < surface->point_count; i++) {
        has_new_fault = has_new_fault || (work->is_faulty[i] && !work->is_kept[i]);
        work->is_kept[i] = work->is_kept[i] || work->is_faulty[i];
    }

    for (size_t i = 0; has_new_fault && i < surface->triangle_count; i++) {
        const uint32_t *corners = &surface->indices[3 * i];
        const uint32_t points[] = {surface->point_of[corners[0]], surface->point_of[corners[1]],
                                   surface->point_of[corners[2]]};

        if (work->is_faulty[points[0]] || work->is_faulty[points[1]] || work->is_faulty[points[2]])
            for (int k = 0; k < 3; k++)
                pin_point(work, points[k]);
    }

    return has_new_fault;
}

/* Leaves the surface alone if no attempt is sound. */
static scree_status run_stage(simplifier *work, uint32_t target_count)
{
    indexed_surface *surface = work->surface, *trial = &work->trial;

    work->position_count = surface->vertex_count;
    memset(work->is_kept, 0, surface->point_count * sizeof(bool));
    memset(work->is_pinned, 0, surface->point_count * sizeof(bool));

    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        float error = 0;
        size_t index_count =
            meshopt_simplify(trial->indices, surface->indices, 3 * (size_t)surface->triangle_count,
                             &work->positions[0].x, work->position_count, sizeof(vec3f),
                             3 * (size_t)target_count, work->error_left, meshopt_SimplifyLockBorder, &error);

        if (index_count == 0)
            break;

        trial->triangle_count = (uint32_t)(index_count / 3);
        TRY(find_faulty_points(trial, work->is_faulty, work->scratch));

        if (!pin_around_faults(work)) {
            memcpy(surface->indices, trial->indices, index_count * sizeof *trial->indices);
            surface->triangle_count = trial->triangle_count;
            work->error_left = fmaxf(0, work->error_left - error);
            break;
        }
    }

    return SCREE_OK;
}

scree_status simplify_surface(indexed_surface *surface, uint32_t target_count, double max_error,
                              arena *scratch)
{
    simplifier work = {.surface = surface, .trial = *surface, .scratch = scratch};
    uint64_t most_positions = surface->vertex_count + COPIES_TO_PIN * (uint64_t)surface->point_count;

    TRY_MEMORY(work.trial.indices = ARENA_ARRAY(scratch, uint32_t, 3 * (uint64_t)surface->triangle_count));
    TRY_MEMORY(work.positions = ARENA_ARRAY(scratch, vec3f, most_positions));
    TRY_MEMORY(work.is_faulty = ARENA_ARRAY(scratch, bool, surface->point_count));
    TRY_MEMORY(work.is_kept = ARENA_ARRAY(scratch, bool, surface->point_count));
    TRY_MEMORY(work.is_pinned = ARENA_ARRAY(scratch, bool, surface->point_count));

    for (uint32_t i = 0; i < surface->vertex_count; i++)
        work.positions[i] = surface->points[surface->point_of[i]];

    double extent = meshopt_simplifyScale(&work.positions[0].x, surface->vertex_count, sizeof(vec3f));

    /* It squares the error. */
    work.error_left = (float)fmin(max_error / extent, sqrtf(FLT_MAX) / 2);

    while (surface->triangle_count > target_count) {
        uint32_t before = surface->triangle_count;

        TRY(run_stage(&work, before / 2 > target_count ? before / 2 : target_count));

        if (before - surface->triangle_count <= before / LEAST_PROGRESS)
            break;
    }

    return SCREE_OK;
}
