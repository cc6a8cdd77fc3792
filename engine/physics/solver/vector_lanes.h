/* Vectors in lanes, and moving them between bundles, bodies and registers. For kernels only. */

#ifndef PHYSICS_SOLVER_VECTOR_LANES_H
#define PHYSICS_SOLVER_VECTOR_LANES_H

#include "core/lanes.h"
#include "physics/solver/bundle.h"

enum {
    ROW_LENGTH = 8
};

typedef struct vector_lanes {
    float_lanes x, y, z;
} vector_lanes;

/* A symmetric3. */
typedef struct tensor_lanes {
    float_lanes xx, yy, zz, xy, yz, zx;
} tensor_lanes;

static ALWAYS_INLINE float_lanes floats_negated(float_lanes a)
{
    return floats_subtract(floats_all(0), a);
}

static ALWAYS_INLINE float_lanes floats_plus_product(float_lanes a, float_lanes b, float_lanes c)
{
    return floats_add(a, floats_multiply(b, c));
}

static ALWAYS_INLINE vector_lanes vectors_from(const float_lanes columns[3])
{
    return (vector_lanes){columns[0], columns[1], columns[2]};
}

static ALWAYS_INLINE vector_lanes vectors_load(bundled from[3], uint32_t lane)
{
    return (vector_lanes){floats_load(from[0] + lane), floats_load(from[1] + lane),
                          floats_load(from[2] + lane)};
}

static ALWAYS_INLINE void vectors_store(bundled to[3], uint32_t lane, vector_lanes v)
{
    floats_store(to[0] + lane, v.x);
    floats_store(to[1] + lane, v.y);
    floats_store(to[2] + lane, v.z);
}

static ALWAYS_INLINE vector_lanes vectors_add(vector_lanes a, vector_lanes b)
{
    return (vector_lanes){floats_add(a.x, b.x), floats_add(a.y, b.y), floats_add(a.z, b.z)};
}

static ALWAYS_INLINE vector_lanes vectors_subtract(vector_lanes a, vector_lanes b)
{
    return (vector_lanes){floats_subtract(a.x, b.x), floats_subtract(a.y, b.y), floats_subtract(a.z, b.z)};
}

static ALWAYS_INLINE vector_lanes vectors_scaled(vector_lanes v, float_lanes factor)
{
    return (vector_lanes){floats_multiply(v.x, factor), floats_multiply(v.y, factor),
                          floats_multiply(v.z, factor)};
}

static ALWAYS_INLINE float_lanes vectors_dot(vector_lanes a, vector_lanes b)
{
    return floats_plus_product(floats_plus_product(floats_multiply(a.x, b.x), a.y, b.y), a.z, b.z);
}

static ALWAYS_INLINE vector_lanes vectors_cross(vector_lanes a, vector_lanes b)
{
    return (vector_lanes){floats_subtract(floats_multiply(a.y, b.z), floats_multiply(a.z, b.y)),
                          floats_subtract(floats_multiply(a.z, b.x), floats_multiply(a.x, b.z)),
                          floats_subtract(floats_multiply(a.x, b.y), floats_multiply(a.y, b.x))};
}

static ALWAYS_INLINE tensor_lanes tensors_load(bundled from[6], uint32_t lane)
{
    vector_lanes squares = vectors_load(from, lane), products = vectors_load(from + 3, lane);

    return (tensor_lanes){squares.x, squares.y, squares.z, products.x, products.y, products.z};
}

static ALWAYS_INLINE vector_lanes tensors_times(tensor_lanes m, vector_lanes v)
{
    return (vector_lanes){vectors_dot((vector_lanes){m.xx, m.xy, m.zx}, v),
                          vectors_dot((vector_lanes){m.xy, m.yy, m.yz}, v),
                          vectors_dot((vector_lanes){m.zx, m.yz, m.zz}, v)};
}

/* The row at `field` of the array's first item, from the item of each lane instead. */
static ALWAYS_INLINE void gather_rows(const void *field, size_t item_size, const uint32_t *items,
                                      float_lanes columns[ROW_LENGTH])
{
    const float *rows[LANES];

    UNROLL_LOOP
    for (int i = 0; i < LANES; i++)
        rows[i] = (const float *)field + items[i] * (item_size / sizeof(float));

    floats_load_rows(rows, columns);
}

/* The speeds of two bodies, or how far they have come. */
typedef struct motion_lanes {
    vector_lanes linear, angular;
} motion_lanes;

static ALWAYS_INLINE motion_lanes gather_motions(const vec3f *field, const uint32_t *bodies)
{
    float_lanes columns[ROW_LENGTH];

    gather_rows(field, sizeof(solver_motion), bodies, columns);
    return (motion_lanes){vectors_from(columns), vectors_from(columns + 3)};
}

/* How fast B's point leaves A's along the normal. */
static ALWAYS_INLINE float_lanes parting(const motion_lanes *a, const motion_lanes *b, vector_lanes normal,
                                         vector_lanes lever_a, vector_lanes lever_b)
{
    return floats_add(vectors_dot(vectors_subtract(b->linear, a->linear), normal),
                      floats_subtract(vectors_dot(b->angular, lever_b), vectors_dot(a->angular, lever_a)));
}

#endif
