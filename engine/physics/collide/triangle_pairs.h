/* The third phase: whether two triangles have a point in common, decided exactly. A filter in floats settles
   nearly all pairs of a batch, and the rest go to triangles_meet. */

#ifndef PHYSICS_COLLIDE_TRIANGLE_PAIRS_H
#define PHYSICS_COLLIDE_TRIANGLE_PAIRS_H

#include "core/pool.h"
#include "core/simd.h"
#include "physics/convex/separation.h"
#include "physics/shape/mesh_shape.h"

enum {
    TRIANGLES_APART = 0,
    TRIANGLES_MEET = 1,
    TRIANGLES_UNDECIDED = 2,
};

enum {
    BATCH_ROWS = 18,
    BATCH_ALIGNMENT = 16,
};

/* Two plain arrays, as a compute shader takes them. Each pair is a column of `coordinates`. Its rows are x, y
   and z of the first triangle's three corners and then of the second's, all in one space. */
typedef struct triangle_batch {
    uint32_t count;      /* of columns: a multiple of BATCH_ALIGNMENT */
    uint32_t pair_count; /* of those that are not padding */
    float *coordinates;
    uint32_t *verdicts;
} triangle_batch;

/* What gives each pair of a batch its verdict. It may leave any of them undecided. */
typedef struct triangle_filter {
    scree_status (*run)(void *user, const triangle_batch *batch, arena *scratch);
    void *user;
} triangle_filter;

/* The filter for processors, and what it takes as `user`. */
typedef struct processor_filter {
    pool *workers; /* may be NULL */
    int32_t simd;
} processor_filter;

scree_status filter_on_processor(void *user, const triangle_batch *batch, arena *scratch);

/* `user` is a context. The filter runs on its GPU if that takes the batch, and otherwise on its threads. */
scree_status filter_in_context(void *user, const triangle_batch *batch, arena *scratch);

/* With room for at least `count` pairs. Those beyond them are zero. */
scree_status triangle_batch_create(triangle_batch *batch, uint64_t count, arena *scratch);
void triangle_batch_set(const triangle_batch *batch, uint32_t column, const flat_triangle *a,
                        const flat_triangle *b);

/* Touching counts, and either may have no area. */
bool triangles_meet(const flat_triangle *a, const flat_triangle *b);

/* Both bounds are multiples of BATCH_ALIGNMENT. */
typedef void triangle_kernel(const triangle_batch *batch, uint32_t first, uint32_t end);
DECLARE_KERNELS(triangle_kernel, filter_triangles);

static inline flat_triangle posed_triangle(const wide_pose *frame, const flat_triangle *own)
{
    return (flat_triangle){{narrow(wide_posed(frame, own->corners[0])),
                            narrow(wide_posed(frame, own->corners[1])),
                            narrow(wide_posed(frame, own->corners[2]))}};
}

#endif
