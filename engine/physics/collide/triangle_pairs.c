/* The exact test asks what the kernel asks, with signs that are always right, and also deals with zeros. */

#include "physics/collide/triangle_pairs.h"

#include "core/big.h"
#include "core/context.h"
#include "core/error.h"

enum {
    PAIRS_PER_JOB = 4096,
    MOST_BATCHED_PAIRS = 1 << 28,

    /* This makes every float an integer, of at most 277 bits. A volume then has fewer than 840. */
    FLOAT_SHIFT = 149,
};

typedef struct filter_jobs {
    const triangle_batch *batch;
    triangle_kernel *kernel;
} filter_jobs;

static int exact_side(vec3 a, vec3 b, vec3 c, vec3 d)
{
    big3 corners[4] = {big3_from_vec3(a, FLOAT_SHIFT), big3_from_vec3(b, FLOAT_SHIFT),
                       big3_from_vec3(c, FLOAT_SHIFT), big3_from_vec3(d, FLOAT_SHIFT)};

    for (int i = 1; i < 4; i++)
        corners[i] = big3_subtract(&corners[i], &corners[0]);

    big3 area = big3_cross(&corners[1], &corners[2]);
    return big3_dot(&area, &corners[3]).sign;
}

/* 1 if d lies in front of the triangle of the other three, -1 if behind, and otherwise 0. All are floats, so
   nothing underflows in doubles. */
static int side_of(vec3 a, vec3 b, vec3 c, vec3 d)
{
    vec3 u = minus(b, a), v = minus(c, a), w = minus(d, a);
    double volume = dot(cross(u, v), w);
    double size = fabs(w.x) * (fabs(u.y * v.z) + fabs(u.z * v.y)) +
                  fabs(w.y) * (fabs(u.z * v.x) + fabs(u.x * v.z)) +
                  fabs(w.z) * (fabs(u.x * v.y) + fabs(u.y * v.x));

    if (size == 0 || fabs(volume) > 0x1p-50 * size)
        return (volume > 0) - (volume < 0);

    return exact_side(a, b, c, d);
}

/* Whether the line along a side of one flat triangle has all of the other strictly beyond it. */
static bool has_separating_side(const vec3 own[3], const vec3 other[3])
{
    static const vec3 eye = {0, 0, 1};

    for (int i = 0; i < 3; i++) {
        vec3 from = own[i], to = own[(i + 1) % 3];
        int side = side_of(from, to, other[0], eye);

        if (side != 0 && side == side_of(from, to, other[1], eye) &&
            side == side_of(from, to, other[2], eye) && side != side_of(from, to, own[(i + 2) % 3], eye))
            return true;
    }

    return false;
}

/* For a segment and a triangle in one plane, whose boxes meet. They meet if they seem to along each axis. */
static bool meet_in_plane(vec3 from, vec3 to, const vec3 corners[3])
{
    vec3 seen[6] = {from, to, to, corners[0], corners[1], corners[2]}, flat[6];

    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 6; i++)
            flat[i] = (vec3){component(seen[i], axis), component(seen[i], (axis + 1) % 3), 0};

        if (has_separating_side(flat, flat + 3) || has_separating_side(flat + 3, flat))
            return false;
    }

    return true;
}

static bool edge_meets_triangle(vec3 from, vec3 to, bool is_in_plane, const vec3 corners[3])
{
    aabb edge_box = aabb_of_segment(from, to, 0), box = aabb_of_triangle(corners[0], corners[1], corners[2]);
    bool passes_left = false, passes_right = false;

    if (!aabbs_meet(&edge_box, &box))
        return false;

    for (int i = 0; i < 3; i++) {
        int turn = side_of(from, to, corners[i], corners[(i + 1) % 3]);

        passes_left |= turn > 0;
        passes_right |= turn < 0;
    }

    return !(passes_left && passes_right) && (!is_in_plane || meet_in_plane(from, to, corners));
}

static bool any_edge_meets(const vec3 own[3], const vec3 other[3])
{
    int sides[3];

    for (int i = 0; i < 3; i++)
        sides[i] = side_of(other[0], other[1], other[2], own[i]);

    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;

        if (sides[i] * sides[next] <= 0 &&
            edge_meets_triangle(own[i], own[next], sides[i] == sides[next], other))
            return true;
    }

    return false;
}

bool triangles_meet(const flat_triangle *a, const flat_triangle *b)
{
    vec3 first[3] = {widen(a->corners[0]), widen(a->corners[1]), widen(a->corners[2])};
    vec3 second[3] = {widen(b->corners[0]), widen(b->corners[1]), widen(b->corners[2])};

    return any_edge_meets(first, second) || any_edge_meets(second, first);
}

scree_status triangle_batch_create(triangle_batch *batch, uint64_t count, arena *scratch)
{
    if (count > MOST_BATCHED_PAIRS)
        return SCREE_OUT_OF_MEMORY;

    batch->pair_count = (uint32_t)count;
    batch->count = ((uint32_t)count + BATCH_ALIGNMENT - 1) / BATCH_ALIGNMENT * BATCH_ALIGNMENT;
    TRY_MEMORY(batch->coordinates = ARENA_ARRAY(scratch, float, (uint64_t)BATCH_ROWS * batch->count));
    TRY_MEMORY(batch->verdicts = ARENA_ARRAY(scratch, uint32_t, batch->count));

    for (uint32_t column = (uint32_t)count; column < batch->count; column++)
        triangle_batch_set(batch, column, &(flat_triangle){0}, &(flat_triangle){0});

    return SCREE_OK;
}

void triangle_batch_set(const triangle_batch *batch, uint32_t column, const flat_triangle *a,
                        const flat_triangle *b)
{
    size_t stride = batch->count;

    for (size_t i = 0; i < 6; i++) {
        vec3f corner = i < 3 ? a->corners[i] : b->corners[i - 3];
        float *x = batch->coordinates + 3 * i * stride + column;

        x[0] = corner.x;
        x[stride] = corner.y;
        x[2 * stride] = corner.z;
    }
}

static void filter_job(void *user, uint32_t index, arena *scratch)
{
    const filter_jobs *jobs = user;
    uint32_t first = index * PAIRS_PER_JOB, count = jobs->batch->count;

    (void)scratch;
    jobs->kernel(jobs->batch, first, count - first < PAIRS_PER_JOB ? count : first + PAIRS_PER_JOB);
}

scree_status filter_on_processor(void *user, const triangle_batch *batch, arena *scratch)
{
    const processor_filter *processor = user;
    filter_jobs jobs = {batch, CHOOSE_KERNEL(filter_triangles, processor->simd)};

    pool_run(processor->workers, filter_job, &jobs, (batch->count + PAIRS_PER_JOB - 1) / PAIRS_PER_JOB,
             scratch);
    return SCREE_OK;
}

scree_status filter_in_context(void *user, const triangle_batch *batch, arena *scratch)
{
    const scree_context *context = user;
    const accelerator *offer = &context->accelerator;
    uint32_t decided = 0;

    if (accelerator_takes(offer, batch->pair_count) &&
        offer->filter_triangles(offer->gpu, batch->coordinates, batch->count, batch->verdicts)) {
        for (uint32_t i = 0; i < batch->pair_count; i++)
            decided += batch->verdicts[i] != TRIANGLES_UNDECIDED;
    } else {
        TRY(filter_on_processor(&(processor_filter){context->workers, context->simd}, batch, scratch));
    }

    accelerator_count(offer, KERNEL_TRIANGLE_PAIRS, decided, batch->pair_count - decided);
    return SCREE_OK;
}
