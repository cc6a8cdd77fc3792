/* Tests between two convex shapes, as collide/collide.h describes them for all shapes. */

#ifndef PHYSICS_CONVEX_CONVEX_H
#define PHYSICS_CONVEX_CONVEX_H

#include "physics/convex/manifold.h"
#include "physics/shape/shape.h"

/* False, with no points, if they are more than `margin` apart. */
bool collide_convex(const shape *a, const shape *b, const pose *b_in_a, float margin, separation_cache *cache,
                    manifold *patch);

bool convex_shapes_overlap(const shape *a, const shape *b, const pose *b_in_a);
bool convex_cast_ray(const shape *a, vec3f from, vec3f path, cast_hit *hit);
bool convex_cast_shape(const shape *a, const shape *b, const pose *b_in_a, vec3f path, cast_hit *hit);
bool convex_cast_ball(const shape *a, ball moving, vec3f path, cast_hit *hit);

#endif
