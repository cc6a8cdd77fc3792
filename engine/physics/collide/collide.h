/* Tests between any two shapes, A and B. `b_in_a` takes B into A's space, where all answers lie. */

#ifndef PHYSICS_COLLIDE_COLLIDE_H
#define PHYSICS_COLLIDE_COLLIDE_H

#include "core/pool.h"
#include "physics/convex/manifold.h"
#include "physics/shape/shape.h"

typedef LIST_OF(manifold) manifold_list;

typedef struct shape_pair {
    const shape *a, *b;
    pose b_in_a;
    float margin; /* points that are apart by no more than this count as contacts too */

    /* Its hulls may lie flush with others, as a static body's do, and then their seams catch nothing. */
    bool a_is_ground, b_is_ground;
} shape_pair;

/* Appends the pair's manifolds: mostly one for two convex shapes, and otherwise a few. */
scree_status collide_shapes(const shape_pair *pair, separation_cache *cache, arena *scratch,
                            manifold_list *manifolds);

/* The same for many pairs of two meshes, whose triangles are tested together in flat batches.
   Fills one list for each pair, in `scratch`. `workers` may be NULL. */
scree_status collide_mesh_pairs(const shape_pair *pairs, uint32_t count, pool *workers, int32_t simd,
                                arena *scratch, manifold_list *manifolds);

/* These three take no memory, and so cannot fail. */

bool shapes_overlap(const shape *a, const shape *b, const pose *b_in_a);

/* A ray from `from` to `from + path`. It passes through triangles from behind. */
bool shape_cast_ray(const shape *a, vec3f from, vec3f path, cast_hit *hit);

/* B moves by `path` without turning, and stops within a millimetre of A without touching it. */
bool shape_cast_shape(const shape *a, const shape *b, const pose *b_in_a, vec3f path, cast_hit *hit);

/* The same for a ball that is given in A's space. */
bool shape_cast_ball(const shape *a, ball moving, vec3f path, cast_hit *hit);

#endif
