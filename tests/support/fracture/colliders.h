/* Checks of the colliders of solids and their pieces, worked out without any help from the library. */

#ifndef SUPPORT_FRACTURE_COLLIDERS_H
#define SUPPORT_FRACTURE_COLLIDERS_H

#include "core/vector.h"

#include <scree/scree.h>

/* Fails the running test unless the triangles close up around the points, each with area and with no point
   above it. Returns the volume, which is positive. */
double assert_hull_is_sound(const vec3f *points, uint32_t point_count, const uint8_t *triangles,
                            uint32_t triangle_count);

/* There is a collider, and each of its hulls is sound and has no more points than this.
   Returns the sum of their volumes. */
double assert_collider_is_sound(const scree_collider *collider, uint32_t most_points);

/* How many hulls hold a point in world space, once their faces have moved out by `margin`. */
uint32_t hulls_holding(const scree_collider *collider, vec3 point, double margin);

uint32_t hull_count_of(const scree_collider *collider);

#endif
