/* Each pair of shapes has an arena of its own, so that its jobs may run on any thread. */

#include "physics/collide/mesh_pairs.h"

#include "core/error.h"
#include "core/index_table.h"
#include "physics/collide/seams.h"
#include "physics/collide/tree_pairs.h"

enum {
    /* Pairs of fine triangles grow as the fourth power of the margin, so it shrinks to keep them this few. */
    PAIR_BUDGET = 1 << 13,
    MARGIN_HALVINGS = 5,
};

/* A cosine. Triangles that are more square to each other, or that look the same way, cannot press. */
#define LEAST_OPPOSITION 0.02

typedef struct mesh_pair_work {
    const shape_pair *shapes;
    arena memory;
    scree_status status;
    double graze;
    LIST_OF(near_triangles) near;
    uint32_t first_column;
    manifold_list manifolds;
} mesh_pair_work;

typedef struct mesh_pair_jobs {
    mesh_pair_work *work;
    triangle_batch batch;
} mesh_pair_jobs;

/* One of a mesh's triangles that is near the other mesh, in A's space. */
typedef struct near_face {
    flat_triangle triangle;
    vec3 normal;
    uint32_t place;
    float clearance;
} near_face;

typedef struct face_set {
    const mesh_shape *mesh;
    const wide_pose *frame; /* NULL for A */
    index_table table;
    near_face *faces;
    uint32_t count;
} face_set;

/* Finds the widest margin within the budget by bisection. What touches is always listed. */
static scree_status list_within_budget(const shape_pair *pair, arena *scratch, place_pair_list *places)
{
    tree_query query = {.a = pair->a, .b = pair->b, .b_in_a = &pair->b_in_a, .margin = pair->margin};
    float fits = 0, too_wide = pair->margin, gap;

    for (int turn = 0; turn < MARGIN_HALVINGS; turn++) {
        TRY(list_near_places(&query, PAIR_BUDGET, scratch, places, &gap));

        if (places->count == PAIR_BUDGET)
            too_wide = query.margin;
        else if (turn == 0 || places->count > PAIR_BUDGET / 16)
            return SCREE_OK;
        else
            fits = query.margin;

        query.margin = (fits + too_wide) / 2;
    }

    query.margin = fits;
    return list_near_places(&query, UINT32_MAX, scratch, places, &gap);
}

static scree_status open_face_set(face_set *set, uint32_t pair_count, arena *scratch)
{
    uint32_t most = pair_count < set->mesh->tree.count ? pair_count : set->mesh->tree.count;

    TRY_MEMORY(set->faces = ARENA_ARRAY(scratch, near_face, most));
    return table_create(&set->table, most, scratch);
}

static uint32_t find_face(face_set *set, uint32_t place)
{
    uint32_t *slot = table_first(&set->table, place);

    while (*slot != NO_INDEX && set->faces[*slot].place != place)
        slot = table_next(&set->table, slot);

    if (*slot == NO_INDEX) {
        const flat_triangle *own = &set->mesh->triangles[place];
        flat_triangle triangle = set->frame ? posed_triangle(set->frame, own) : *own;

        *slot = set->count++;
        set->faces[*slot] = (near_face){triangle, unit(flat_triangle_area(&triangle)), place, INFINITY};
    }

    return *slot;
}

/* Lowers a face's clearance by another face. Returns whether that one could touch it. */
static bool look_over(near_face *own, const near_face *other, double graze, double margin)
{
    double lowest = INFINITY, highest = -INFINITY;

    for (int i = 0; i < 3; i++) {
        double height =
            dot(minus(widen(other->triangle.corners[i]), widen(own->triangle.corners[0])), own->normal);

        lowest = lesser(lowest, height);
        highest = greater(highest, height);
    }

    own->clearance = lesserf(own->clearance, (float)lowest);
    return lowest <= margin && highest >= -graze;
}

static scree_status gather_triangles(mesh_pair_work *work, arena *scratch)
{
    const shape_pair *pair = work->shapes;
    wide_pose frame = widen_pose(&pair->b_in_a);
    face_set of_a = {.mesh = as_mesh(pair->a)}, of_b = {.mesh = as_mesh(pair->b), .frame = &frame};
    place_pair_list places = {0};
    uint32_t kept = 0;

    TRY(list_within_budget(pair, scratch, &places));

    if (places.count == 0)
        return SCREE_OK;

    TRY(open_face_set(&of_a, places.count, scratch));
    TRY(open_face_set(&of_b, places.count, scratch));

    for (uint32_t i = 0; i < places.count; i++) {
        aabb_pair faces = {find_face(&of_a, places.items[i].a), find_face(&of_b, places.items[i].b)};
        near_face *a = &of_a.faces[faces.a], *b = &of_b.faces[faces.b];
        bool near_a = look_over(a, b, work->graze, pair->margin),
             near_b = look_over(b, a, work->graze, pair->margin);

        places.items[kept] = faces;
        kept += near_a && near_b && dot(a->normal, b->normal) < -LEAST_OPPOSITION;
    }

    TRY(LIST_RESERVE(&work->memory, &work->near, kept));

    for (uint32_t i = 0; i < kept; i++) {
        const near_face *a = &of_a.faces[places.items[i].a], *b = &of_b.faces[places.items[i].b];
        work->near.items[work->near.count++] =
            (near_triangles){a->triangle, b->triangle, a->clearance, b->clearance};
    }

    return SCREE_OK;
}

static void gather_job(void *user, uint32_t index, arena *scratch)
{
    mesh_pair_work *work = &((mesh_pair_jobs *)user)->work[index];

    work->status = gather_triangles(work, scratch);
}

static void contact_job(void *user, uint32_t index, arena *scratch)
{
    const mesh_pair_jobs *jobs = user;
    mesh_pair_work *work = &jobs->work[index];
    cluster_set found;

    (void)scratch;
    found.count = 0;

    for (uint32_t i = 0; i < work->near.count; i++)
        collide_triangles(&work->near.items[i], jobs->batch.verdicts[work->first_column + i], work->graze,
                          work->shapes->margin, &found);

    clusters_merge_airborne(&found);
    work->status = clusters_finish(&found, NULL, &work->memory, &work->manifolds);
}

static scree_status fill_batch(mesh_pair_jobs *jobs, uint32_t count, arena *scratch)
{
    uint64_t total = 0;

    for (mesh_pair_work *work = jobs->work; work < jobs->work + count; work++) {
        TRY(work->status);
        work->first_column = (uint32_t)total;
        total += work->near.count;
    }

    TRY(triangle_batch_create(&jobs->batch, total, scratch));

    for (const mesh_pair_work *work = jobs->work; work < jobs->work + count; work++)
        for (uint32_t i = 0; i < work->near.count; i++)
            triangle_batch_set(&jobs->batch, work->first_column + i, &work->near.items[i].a,
                               &work->near.items[i].b);

    return SCREE_OK;
}

static scree_status run_rounds(mesh_pair_jobs *jobs, uint32_t count, pool *workers, triangle_filter filter,
                               arena *scratch, manifold_list *manifolds)
{
    arena_mark mark = arena_save(scratch);

    pool_run(workers, gather_job, jobs, count, scratch);
    TRY(fill_batch(jobs, count, scratch));

    if (jobs->batch.count > 0) {
        TRY(filter.run(filter.user, &jobs->batch, scratch));
        pool_run(workers, contact_job, jobs, count, scratch);
    }

    arena_rewind(scratch, mark);

    for (uint32_t i = 0; i < count; i++) {
        const mesh_pair_work *work = &jobs->work[i];

        TRY(work->status);

        for (uint32_t k = 0; k < work->manifolds.count; k++)
            TRY(LIST_PUSH(scratch, &manifolds[i], work->manifolds.items[k]));
    }

    return SCREE_OK;
}

scree_status collide_mesh_pairs_with(const shape_pair *pairs, uint32_t count, pool *workers,
                                     triangle_filter filter, arena *scratch, manifold_list *manifolds)
{
    mesh_pair_jobs jobs = {.work = ARENA_ARRAY(scratch, mesh_pair_work, count)};
    TRY_MEMORY(jobs.work);

    for (uint32_t i = 0; i < count; i++) {
        double graze = lesser(graze_depth(pairs[i].a), graze_depth(pairs[i].b));

        jobs.work[i] =
            (mesh_pair_work){.shapes = &pairs[i], .memory.memory = scratch->memory, .graze = graze};
        manifolds[i] = (manifold_list){0};
    }

    scree_status status = run_rounds(&jobs, count, workers, filter, scratch, manifolds);

    for (uint32_t i = 0; i < count; i++)
        arena_destroy(&jobs.work[i].memory);

    return status;
}

scree_status collide_mesh_pairs(const shape_pair *pairs, uint32_t count, pool *workers, int32_t simd,
                                arena *scratch, manifold_list *manifolds)
{
    processor_filter processor = {workers, simd};

    return collide_mesh_pairs_with(pairs, count, workers, (triangle_filter){filter_on_processor, &processor},
                                   scratch, manifolds);
}
