/* Works in stages that each halve the triangles. Mending a fault means collapsing again, so a stage divides
   the surface into small patches, whose borders stay. A free run over the whole tells how far each should go.
 */

#include "io/optimize/simplify.h"

#include "io/key_table.h"
#include "io/optimize/collapse.h"
#include "io/optimize/fans.h"

#include <meshoptimizer.h>

enum {
    PATCH_TRIANGLES = 2048,
    WHOLE_TRIANGLES = 2 * PATCH_TRIANGLES, /* a surface of no more is one patch */

    /* A stage stalls if it does under a quarter of its task, and the next may then make larger errors. */
    MOST_STALLS = 6,
    SLACK_AFTER_STALL = 2,

    NEAR_ENOUGH = 100, /* to the target: within one triangle in this many */
};

typedef struct patch {
    uint32_t first, count; /* of its triangles */
    collapse_goal goal;
    uint32_t count_left;
    double error;
} patch;

typedef struct stage {
    indexed_surface *surface;
    arena *scratch;
    LIST_OF(patch) patches;
    uint32_t *results; /* each patch's, where its own triangles are */
    bool *is_kept;
    int64_t surplus; /* triangles above the last target, as the patches now stand */
} stage;

/* A patch with its own numbers. The tables give the surface's. */
typedef struct local_patch {
    indexed_surface surface;
    key_table vertices, points;
    bool *is_kept;
} local_patch;

static scree_status extract_patch(const stage *work, const patch *part, local_patch *local)
{
    const indexed_surface *whole = work->surface;
    size_t corner_count = 3 * (size_t)part->count;
    uint32_t *indices = ARENA_ARRAY(work->scratch, uint32_t, corner_count);
    uint32_t *point_of = ARENA_ARRAY(work->scratch, uint32_t, corner_count);
    vec3f *points = ARENA_ARRAY(work->scratch, vec3f, corner_count);

    TRY_MEMORY(indices);
    TRY_MEMORY(point_of);
    TRY_MEMORY(points);
    TRY_MEMORY(local->is_kept = ARENA_ARRAY(work->scratch, bool, corner_count));
    local->vertices = local->points = (key_table){.scratch = work->scratch, .key_size = sizeof(uint32_t)};

    for (size_t i = 0; i < corner_count; i++) {
        uint32_t vertex = whole->indices[3 * (size_t)part->first + i], point = whole->point_of[vertex],
                 number;

        TRY(key_table_add(&local->vertices, &vertex, &indices[i]));
        TRY(key_table_add(&local->points, &point, &number));
        point_of[indices[i]] = number;
        points[number] = whole->points[point];
        local->is_kept[number] = work->is_kept[point];
    }

    local->surface =
        (indexed_surface){points, point_of, local->points.count, local->vertices.count, indices, part->count};
    return SCREE_OK;
}

/* A stage may plan for more than it needs, so a patch stops when the whole has reached its target. */
static scree_status collapse_patch(stage *work, patch *part)
{
    arena_mark mark = arena_save(work->scratch);
    collapse_goal goal = part->goal;
    local_patch local;

    if (part->count_left - work->surplus > goal.triangle_count)
        goal.triangle_count = (uint32_t)(part->count_left - (work->surplus > 0 ? work->surplus : 0));

    TRY(extract_patch(work, part, &local));
    TRY(collapse_soundly(&local.surface, goal, local.is_kept, &part->error, work->scratch));

    const uint32_t *vertices = local.vertices.keys;

    work->surplus += (int64_t)local.surface.triangle_count - part->count_left;
    part->count_left = local.surface.triangle_count;

    for (size_t i = 0; i < 3 * (size_t)part->count_left; i++)
        work->results[3 * (size_t)part->first + i] = vertices[local.surface.indices[i]];

    arena_rewind(work->scratch, mark);
    return SCREE_OK;
}

/* Patches are runs along a space-filling curve. */
static scree_status sort_triangles(indexed_surface *surface, arena *scratch)
{
    size_t corner_count = 3 * (size_t)surface->triangle_count;
    vec3f *positions = ARENA_ARRAY(scratch, vec3f, surface->vertex_count);
    uint32_t *sorted = ARENA_ARRAY(scratch, uint32_t, corner_count);

    TRY_MEMORY(positions);
    TRY_MEMORY(sorted);

    for (uint32_t i = 0; i < surface->vertex_count; i++)
        positions[i] = surface->points[surface->point_of[i]];

    meshopt_spatialSortTriangles(sorted, surface->indices, corner_count, &positions[0].x,
                                 surface->vertex_count, sizeof *positions);
    memcpy(surface->indices, sorted, corner_count * sizeof *sorted);
    return SCREE_OK;
}

/* Each patch is to lose two triangles for each point that the free run takes from it. */
static scree_status plan_patches(stage *work, collapse_goal goal, double slack)
{
    const indexed_surface *surface = work->surface;
    indexed_surface free_run = *surface;
    bool *is_settled = ARENA_ZEROED(work->scratch, bool, surface->point_count);
    double error;

    TRY_MEMORY(is_settled);
    TRY(sort_triangles(work->surface, work->scratch));
    free_run.indices =
        memcpy(work->results, surface->indices, 3 * (size_t)surface->triangle_count * sizeof(uint32_t));
    TRY(collapse_freely(&free_run, goal, &error, work->scratch));

    for (size_t i = 0; i < 3 * (size_t)free_run.triangle_count; i++)
        is_settled[surface->point_of[free_run.indices[i]]] = true;

    for (uint32_t first = 0; first < surface->triangle_count; first += PATCH_TRIANGLES) {
        uint32_t rest = surface->triangle_count - first,
                 count = rest < PATCH_TRIANGLES ? rest : PATCH_TRIANGLES;
        patch part = {first, count, {count, fmin(goal.max_error, slack * error)}, count, 0};

        for (size_t i = 3 * (size_t)first; i < 3 * ((size_t)first + count); i++) {
            uint32_t point = surface->point_of[surface->indices[i]];

            part.goal.triangle_count -= !is_settled[point] && part.goal.triangle_count >= 2 ? 2 : 0;
            is_settled[point] = true;
        }

        TRY(LIST_PUSH(work->scratch, &work->patches, part));
    }

    return SCREE_OK;
}

static bool touches_fault(const indexed_surface *surface, const patch *part, const bool *is_faulty)
{
    for (size_t i = 3 * (size_t)part->first; i < 3 * ((size_t)part->first + part->count); i++)
        if (is_faulty[surface->point_of[surface->indices[i]]])
            return true;

    return false;
}

/* Two sound patches may still clash on their border, and are then done again. */
static scree_status collapse_patches(stage *work, double *error)
{
    indexed_surface *surface = work->surface, joined = *surface;
    bool *is_faulty = ARENA_ARRAY(work->scratch, bool, surface->point_count);

    TRY_MEMORY(is_faulty);
    TRY_MEMORY(joined.indices = ARENA_ARRAY(work->scratch, uint32_t, 3 * (uint64_t)surface->triangle_count));
    memset(is_faulty, true, surface->point_count * sizeof *is_faulty);

    do {
        joined.triangle_count = 0;
        *error = 0;

        for (patch *part = work->patches.items; part != LIST_END(&work->patches); part++) {
            if (touches_fault(surface, part, is_faulty))
                TRY(collapse_patch(work, part));

            memcpy(&joined.indices[3 * (size_t)joined.triangle_count],
                   &work->results[3 * (size_t)part->first], 3 * (size_t)part->count_left * sizeof(uint32_t));
            joined.triangle_count += part->count_left;
            *error = fmax(*error, part->error);
        }

        TRY(find_faulty_points(&joined, is_faulty, work->scratch));
    } while (keep_faulty_points(work->is_kept, is_faulty, surface->point_count));

    memcpy(surface->indices, joined.indices, 3 * (size_t)joined.triangle_count * sizeof(uint32_t));
    surface->triangle_count = joined.triangle_count;
    return SCREE_OK;
}

static scree_status run_stage(indexed_surface *surface, collapse_goal goal, uint32_t target_count,
                              double slack, double *error, arena *scratch)
{
    uint32_t count = surface->triangle_count;
    stage work = {.surface = surface, .scratch = scratch, .surplus = count - target_count};

    TRY_MEMORY(work.is_kept = ARENA_ZEROED(scratch, bool, surface->point_count));
    TRY_MEMORY(work.results = ARENA_ARRAY(scratch, uint32_t, 3 * (uint64_t)count));

    if (count <= WHOLE_TRIANGLES)
        TRY(LIST_PUSH(scratch, &work.patches, (patch){.count = count, .goal = goal, .count_left = count}));
    else
        TRY(plan_patches(&work, goal, slack));

    return collapse_patches(&work, error);
}

scree_status simplify_surface(indexed_surface *surface, uint32_t target_count, double max_error,
                              arena *scratch)
{
    double slack = SLACK_AFTER_STALL;
    uint32_t stuck = 0; /* what the free run removed and the patches could not; it will choose those again */

    for (int stalls = 0;
         stalls < MOST_STALLS && surface->triangle_count > target_count + target_count / NEAR_ENOUGH;) {
        arena_mark mark = arena_save(scratch);
        uint32_t before = surface->triangle_count;
        uint32_t task = before - (before / 2 > target_count ? before / 2 : target_count);
        uint32_t asked = task + stuck < before / 2 ? task + stuck : before - before / 2;
        collapse_goal goal = {before - (before > WHOLE_TRIANGLES ? asked : task), max_error};
        double error = 0;

        TRY(run_stage(surface, goal, target_count, slack, &error, scratch));
        arena_rewind(scratch, mark);
        max_error = fmax(0, max_error - error);

        uint32_t done = before - surface->triangle_count;

        stuck = asked > done && (done <= task / 4 || stalls > 0) ? asked - done : 0;

        if (done <= task / 4) {
            stalls++;
            slack *= SLACK_AFTER_STALL;
        }
    }

    return SCREE_OK;
}
