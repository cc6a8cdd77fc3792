/* Most pieces are nearly convex, and get their own hull. The others get the convex parts that meet their
   cells, clipped by those. Where that takes in another piece's material or much empty space, each is fitted
   to what the piece has in it. */

#include "fracture/hulls.h"

#include "core/error.h"
#include "fracture/refit.h"
#include "mesh/collider.h"

/* Shares of the material's volume. */
#define CONVEX_EXCESS 0.1    /* by which a piece's own hull may exceed it */
#define LOOSE_EXCESS 0.25    /* by which the parts in a cell may exceed it before they are fitted */
#define CRUMBS 0.01          /* that a piece may have outside its main cell, and still get one hull */
#define NEGLIGIBLE_HULL 2e-3 /* of that in a cell: a smaller hull is left out */
#define NEGLIGIBLE_POINT 1e-4

/* Of the mean scrap: a part that lacks no more than this lies wholly in the piece's cells. */
#define NEGLIGIBLE_BITE 0.02

typedef struct convex_part {
    polytope shape;
    scree_box bounds;
} convex_part;

struct convex_parts {
    convex_part *items;
    uint32_t count;
};

/* What one part has in one cell. */
typedef struct scrap {
    polytope shape;
    uint32_t part, cell;
    double volume;
} scrap;

typedef struct collider_job {
    const convex_parts *parts;
    const piece_shape *piece;
    hull_limits limits;
    arena *scratch;

    LIST_OF(scrap) scraps; /* in order of part */
    double *cell_volumes;  /* of the scraps in each cell */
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

static scree_status cut_scrap(collider_job *job, uint32_t part, uint32_t cell, polytope *work)
{
    const piece_cell *cutter = &job->piece->cells[cell];
    scrap cut = {.part = part, .cell = cell};

    TRY(polytope_copy(work, &job->parts->items[part].shape, job->scratch));

    for (uint32_t i = 0; i < cutter->plane_count; i++) {
        TRY(polytope_clip(work, cutter->planes[i], job->scratch));

        if (work->corners.count == 0)
            return SCREE_OK;
    }

    TRY(polytope_volume(work, job->scratch, &cut.volume));
    TRY(polytope_copy(&cut.shape, work, job->scratch));
    job->cell_volumes[cell] += cut.volume;
    return LIST_PUSH(job->scratch, &job->scraps, cut);
}

static scree_status cut_scraps(collider_job *job)
{
    polytope work = {0};

    TRY_MEMORY(job->cell_volumes = ARENA_ZEROED(job->scratch, double, job->piece->cell_count));

    for (uint32_t part = 0; part < job->parts->count; part++)
        for (uint32_t cell = 0; cell < job->piece->cell_count; cell++)
            if (boxes_share_volume(job->parts->items[part].bounds, job->piece->cells[cell].bounds))
                TRY(cut_scrap(job, part, cell, &work));

    return SCREE_OK;
}

static scree_status add_hull_of(collider_job *job, const polytope *shape, bool refit, double least_volume)
{
    convex_hull hull;

    job->points.count = 0;
    TRY(refit ? points_of_overlap(job->piece->skin, shape, job->scratch, &job->points)
              : polytope_points(shape, job->scratch, &job->points));
    TRY(hull_build(job->points.items, job->points.count, job->limits, job->scratch, &hull));

    return hull.volume > least_volume ? collider_add_hull(&job->builder, &hull, job->scratch) : SCREE_OK;
}

static scree_status add_scrap(collider_job *job, const scrap *cut)
{
    const piece_cell *cell = &job->piece->cells[cut->cell];
    double least_volume = greater(NEGLIGIBLE_HULL * cell->volume, 0);
    bool is_loose = job->cell_volumes[cut->cell] > (1 + LOOSE_EXCESS) * cell->volume;

    if (cut->volume <= least_volume)
        return SCREE_OK;

    return add_hull_of(job, &cut->shape, cell->is_shared || is_loose, least_volume);
}

/* Adds the scraps of one part, or the part itself if they make up all of it. */
static scree_status add_part(collider_job *job, const scrap *scraps, uint32_t count)
{
    const polytope *whole = &job->parts->items[scraps->part].shape;
    double whole_volume, volume = 0;
    bool is_shared = false;

    if (count == 1)
        return add_scrap(job, scraps);

    for (uint32_t i = 0; i < count; i++) {
        volume += scraps[i].volume;
        is_shared |= job->piece->cells[scraps[i].cell].is_shared;
    }

    TRY(polytope_volume(whole, job->scratch, &whole_volume));

    if (whole_volume - volume <= NEGLIGIBLE_BITE * volume / count)
        return add_hull_of(job, whole, is_shared, greater(NEGLIGIBLE_HULL * volume / count, 0));

    for (uint32_t i = 0; i < count; i++)
        TRY(add_scrap(job, &scraps[i]));

    return SCREE_OK;
}

static scree_status add_parts(collider_job *job)
{
    TRY(cut_scraps(job));

    const scrap *scraps = job->scraps.items;

    for (uint32_t first = 0, end = 0; first < job->scraps.count; first = end) {
        while (end < job->scraps.count && scraps[end].part == scraps[first].part)
            end++;

        TRY(add_part(job, scraps + first, end - first));
    }

    return SCREE_OK;
}

static scree_status build_own_hull(const collider_job *job, convex_hull *hull)
{
    const surface *skin = job->piece->skin;
    return hull_build_thick(skin->points.items, skin->points.count, job->limits, job->scratch, hull);
}

scree_status build_piece_collider(const convex_parts *parts, const piece_shape *piece, uint32_t most_vertices,
                                  arena *scratch, scree_collider **collider)
{
    arena_mark mark = arena_save(scratch);
    collider_job job = {
        parts, piece, {most_vertices, NEGLIGIBLE_POINT}, scratch, .builder = {.origin = piece->skin->origin}};
    double volume = 0, main_volume = 0;
    convex_hull own = {0};

    for (uint32_t i = 0; i < piece->cell_count; i++) {
        volume += piece->cells[i].volume;
        main_volume = greater(main_volume, piece->cells[i].volume);
    }

    /* The hull of several cells would reach into those between them. */
    if (main_volume >= (1 - CRUMBS) * volume)
        TRY(build_own_hull(&job, &own));

    if (own.point_count == 0 || hull_full_volume(&own) > (1 + CONVEX_EXCESS) * volume)
        TRY(add_parts(&job));

    if (job.builder.hulls.count == 0) {
        if (own.point_count == 0)
            TRY(build_own_hull(&job, &own));

        TRY(collider_add_hull(&job.builder, &own, scratch));
    }

    TRY_MEMORY(*collider = collider_pack(scratch->memory, &job.builder));
    arena_rewind(scratch, mark);
    return SCREE_OK;
}
