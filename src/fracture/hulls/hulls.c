/* Most pieces are nearly convex, and get their own hull. The others get the convex parts that meet their
   cells, clipped by those. Where that takes in another piece's material or much empty space, each is fitted
   to what the piece has in it. */

#include "fracture/hulls/hulls.h"

#include "core/error.h"
#include "fracture/hulls/refit.h"
#include "fracture/hulls/scraps.h"
#include "mesh/collider.h"

/* Shares of the material's volume. */
#define CONVEX_EXCESS 0.1    /* by which a piece's own hull may exceed it */
#define LOOSE_EXCESS 0.25    /* by which the parts in a cell may exceed it before they are fitted */
#define STRAY_SHARE 5e-3     /* that its own hull may have outside its cells */
#define NEGLIGIBLE_HULL 2e-3 /* of that in a cell: a smaller hull is left out */
#define NEGLIGIBLE_POINT 1e-4

/* A brick has a few, and so has a piece that has taken in crumbs. More make up a remainder. */
enum {
    MOST_CELLS_OF_ONE_HULL = 8
};

typedef struct convex_part {
    polytope shape;
    scree_box bounds;
} convex_part;

struct convex_parts {
    convex_part *items;
    uint32_t count;
};

typedef struct collider_job {
    const convex_parts *parts;
    const piece_shape *piece;
    hull_limits limits;
    arena *scratch;

    double volume;        /* of the piece */
    double *cell_volumes; /* of the scraps in each cell */
    polytope work;
    point_list points;
    collider_builder builder;
} collider_job;

scree_status prepare_convex_parts(const scree_collider *decomposition, arena *memory,
                                  const convex_parts **parts)
{
    convex_parts *made = ARENA_ARRAY(memory, convex_parts, 1);
    TRY_MEMORY(made);

    made->count = decomposition->data.hull_count;
    TRY_MEMORY(made->items = ARENA_ZEROED(memory, convex_part, made->count));

    for (uint32_t i = 0; i < made->count; i++) {
        convex_hull hull = collider_hull(decomposition, i);

        made->items[i].bounds = bounds_of_points(hull.points, hull.point_count);
        TRY(polytope_from_hull(&made->items[i].shape, &hull, memory));
    }

    *parts = made;
    return SCREE_OK;
}

static bool boxes_share_volume(scree_box a, scree_box b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y &&
           a.min.z < b.max.z && b.min.z < a.max.z;
}

/* Leaves in `work` what the shape has in the cell. */
static scree_status clip_to_cell(collider_job *job, const polytope *shape, const piece_cell *cell)
{
    TRY(polytope_copy(&job->work, shape, job->scratch));

    for (uint32_t i = 0; i < cell->plane_count && job->work.corners.count > 0; i++)
        TRY(polytope_clip(&job->work, cell->planes[i], job->scratch));

    return SCREE_OK;
}

static scree_status cut_scrap(collider_job *job, const convex_part *part, uint32_t index, scrap_list *scraps)
{
    const piece_cell *cell = &job->piece->cells[index];

    TRY(clip_to_cell(job, &part->shape, cell));

    if (job->work.corners.count > 0) {
        TRY(add_scrap(scraps, &job->work, index, cell->is_shared, job->scratch));
        job->cell_volumes[index] += scraps->items[scraps->count - 1].volume;
    }

    return SCREE_OK;
}

static scree_status add_hull_of(collider_job *job, const scrap *one)
{
    double volume = one->volume;
    bool needs_fitting = one->is_shared;
    convex_hull hull;

    if (one->cell != NO_INDEX) {
        volume = job->piece->cells[one->cell].volume;
        needs_fitting |= job->cell_volumes[one->cell] > (1 + LOOSE_EXCESS) * volume;
    }

    double least_volume = greater(NEGLIGIBLE_HULL * lesser(volume, job->volume), 0);

    if (one->volume <= least_volume)
        return SCREE_OK;

    job->points.count = 0;
    TRY(needs_fitting ? points_of_overlap(job->piece->skin, &one->shape, job->scratch, &job->points)
                      : polytope_points(&one->shape, job->scratch, &job->points));
    TRY(hull_build(job->points.items, job->points.count, job->limits, job->scratch, &hull));

    return hull.volume > least_volume ? collider_add_hull(&job->builder, &hull, job->scratch) : SCREE_OK;
}

static scree_status add_parts(collider_job *job)
{
    const convex_part *parts = job->parts->items;
    scrap_list *scraps = ARENA_ZEROED(job->scratch, scrap_list, job->parts->count);

    TRY_MEMORY(scraps);
    TRY_MEMORY(job->cell_volumes = ARENA_ZEROED(job->scratch, double, job->piece->cell_count));

    for (uint32_t i = 0; i < job->parts->count; i++)
        for (uint32_t cell = 0; cell < job->piece->cell_count; cell++)
            if (boxes_share_volume(parts[i].bounds, job->piece->cells[cell].bounds))
                TRY(cut_scrap(job, &parts[i], cell, &scraps[i]));

    for (uint32_t i = 0; i < job->parts->count; i++) {
        TRY(join_scraps(&parts[i].shape, &scraps[i], job->scratch));

        for (uint32_t j = 0; j < scraps[i].count; j++)
            TRY(add_hull_of(job, &scraps[i].items[j]));
    }

    return SCREE_OK;
}

static scree_status build_own_hull(const collider_job *job, convex_hull *hull)
{
    const surface *skin = job->piece->skin;
    return hull_build_thick(skin->points.items, skin->points.count, job->limits, job->scratch, hull);
}

/* The hull of several cells may reach into those between them. */
static scree_status measure_stray_volume(collider_job *job, const convex_hull *hull, double *stray_volume)
{
    polytope shape = {0};

    TRY(polytope_from_hull(&shape, hull, job->scratch));
    *stray_volume = hull->volume;

    for (uint32_t i = 0; i < job->piece->cell_count; i++) {
        double volume;

        TRY(clip_to_cell(job, &shape, &job->piece->cells[i]));
        TRY(polytope_volume(&job->work, job->scratch, &volume));
        *stray_volume -= volume;
    }

    return SCREE_OK;
}

static scree_status add_own_hull_if_close(collider_job *job)
{
    double stray_volume = 0;
    convex_hull own;

    TRY(build_own_hull(job, &own));

    if (hull_full_volume(&own) > (1 + CONVEX_EXCESS) * job->volume)
        return SCREE_OK;

    if (job->piece->cell_count > 1)
        TRY(measure_stray_volume(job, &own, &stray_volume));

    return stray_volume <= STRAY_SHARE * job->volume ? collider_add_hull(&job->builder, &own, job->scratch)
                                                     : SCREE_OK;
}

scree_status build_piece_collider(const convex_parts *parts, const piece_shape *piece, uint32_t most_vertices,
                                  arena *scratch, scree_collider **collider)
{
    arena_mark mark = arena_save(scratch);
    hull_limits limits = {.most_points = most_vertices, .least_gain = NEGLIGIBLE_POINT};
    collider_job job = {parts, piece, limits, scratch, .builder = {.origin = piece->skin->origin}};

    for (uint32_t i = 0; i < piece->cell_count; i++)
        job.volume += piece->cells[i].volume;

    if (piece->cell_count <= MOST_CELLS_OF_ONE_HULL)
        TRY(add_own_hull_if_close(&job));

    if (job.builder.hulls.count == 0)
        TRY(add_parts(&job));

    /* Parts that a cap on their points has shrunk may miss a small piece altogether. */
    if (job.builder.hulls.count == 0) {
        convex_hull own;

        TRY(build_own_hull(&job, &own));
        TRY(collider_add_hull(&job.builder, &own, scratch));
    }

    TRY_MEMORY(*collider = collider_pack(scratch->memory, &job.builder));
    arena_rewind(scratch, mark);
    return SCREE_OK;
}

scree_status build_one_hull(const surface *skin, uint32_t most_vertices, arena *scratch,
                            scree_collider **collider)
{
    hull_limits limits = {.most_points = most_vertices, .least_gain = NEGLIGIBLE_POINT};
    collider_builder builder = {.origin = skin->origin};
    convex_hull hull;

    TRY(hull_build_thick(skin->points.items, skin->points.count, limits, scratch, &hull));
    TRY(collider_add_hull(&builder, &hull, scratch));
    TRY_MEMORY(*collider = collider_pack(scratch->memory, &builder));
    return SCREE_OK;
}
