/* meshoptimizer collapses edges by quadric error (Garland and Heckbert 1997), but may pinch a thin part or
   flatten a triangle. Where it leaves a fault, the points around it are pinned and it is run again. */

#include "io/optimize/collapse.h"

#include "io/optimize/fans.h"
#include "io/optimize/flats.h"

#include <float.h>
#include <meshoptimizer.h>

enum {
    /* meshoptimizer never moves a position that three vertices have, even if two of them are unused. */
    COPIES_TO_PIN = 2,
};

/* Those of the vertices, and then the copies that pin points. */
typedef struct position_list {
    vec3f *items;
    size_t count;
} position_list;

static scree_status list_positions(const indexed_surface *surface, uint64_t spare, position_list *positions,
                                   arena *scratch)
{
    TRY_MEMORY(positions->items = ARENA_ARRAY(scratch, vec3f, surface->vertex_count + spare));
    positions->count = surface->vertex_count;

    for (uint32_t i = 0; i < surface->vertex_count; i++)
        positions->items[i] = surface->points[surface->point_of[i]];

    return SCREE_OK;
}

static double run_meshoptimizer(const indexed_surface *from, position_list positions, collapse_goal goal,
                                indexed_surface *to)
{
    const float *coordinates = &positions.items[0].x;
    double extent = meshopt_simplifyScale(coordinates, positions.count, sizeof(vec3f));
    float limit = (float)fmin(goal.max_error / extent, sqrtf(FLT_MAX) / 2); /* it is squared */
    float error = 0;
    size_t index_count = meshopt_simplify(
        to->indices, from->indices, 3 * (size_t)from->triangle_count, coordinates, positions.count,
        sizeof(vec3f), 3 * (size_t)goal.triangle_count, limit, meshopt_SimplifyLockBorder, &error);

    to->triangle_count = (uint32_t)(index_count / 3);
    return error * extent;
}

scree_status collapse_freely(indexed_surface *surface, collapse_goal goal, double *error, arena *scratch)
{
    position_list positions;

    TRY(list_positions(surface, 0, &positions, scratch));
    *error = run_meshoptimizer(surface, positions, goal, surface);
    return SCREE_OK;
}

static void pin_around_kept(const indexed_surface *surface, const bool *is_kept, bool *is_pinned,
                            position_list *positions)
{
    for (size_t i = 0; i < surface->triangle_count; i++) {
        const uint32_t *corners = &surface->indices[3 * i];
        const uint32_t points[] = {surface->point_of[corners[0]], surface->point_of[corners[1]],
                                   surface->point_of[corners[2]]};

        if (!is_kept[points[0]] && !is_kept[points[1]] && !is_kept[points[2]])
            continue;

        for (int k = 0; k < 3; k++) {
            for (int copy = 0; copy < COPIES_TO_PIN && !is_pinned[points[k]]; copy++)
                positions->items[positions->count++] = surface->points[points[k]];

            is_pinned[points[k]] = true;
        }
    }
}

bool keep_faulty_points(bool *is_kept, const bool *is_faulty, uint32_t point_count)
{
    bool has_new = false;

    for (uint32_t i = 0; i < point_count; i++) {
        has_new = has_new || (is_faulty[i] && !is_kept[i]);
        is_kept[i] = is_kept[i] || is_faulty[i];
    }

    return has_new;
}

/* Each turn keeps more points, so it ends. A fault at a kept point was there before. */
scree_status collapse_soundly(indexed_surface *surface, collapse_goal goal, bool *is_kept, double *error,
                              arena *scratch)
{
    indexed_surface trial = *surface;
    position_list positions;
    bool *is_faulty = ARENA_ARRAY(scratch, bool, surface->point_count);
    bool *is_pinned = ARENA_ZEROED(scratch, bool, surface->point_count);

    TRY_MEMORY(is_faulty);
    TRY_MEMORY(is_pinned);
    TRY_MEMORY(trial.indices = ARENA_ARRAY(scratch, uint32_t, 3 * (uint64_t)surface->triangle_count));
    TRY(list_positions(surface, COPIES_TO_PIN * (uint64_t)surface->point_count, &positions, scratch));

    do {
        pin_around_kept(surface, is_kept, is_pinned, &positions);
        *error = run_meshoptimizer(surface, positions, goal, &trial);
        flip_flat_triangles(&trial, is_kept);
        TRY(find_faulty_points(&trial, is_faulty, scratch));
    } while (keep_faulty_points(is_kept, is_faulty, surface->point_count));

    if (trial.triangle_count > 0) {
        memcpy(surface->indices, trial.indices, 3 * (size_t)trial.triangle_count * sizeof *trial.indices);
        surface->triangle_count = trial.triangle_count;
    }

    return SCREE_OK;
}
