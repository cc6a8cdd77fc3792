/* The solids that built-in props are made of. Each returns NULL on failure. */

#ifndef SANDBOX_COMMON_SOLIDS_H
#define SANDBOX_COMMON_SOLIDS_H

#include "core/vector.h"

#include <scree/solid.h>

/* UVs count from the box's lowest corner, and repeat once in `tile`. */
scree_solid *make_block(scree_context *context, scree_box box, scree_vec2 tile, uint16_t material,
                        scree_error *error);

typedef struct profile_point {
    double radius, height;
    double fluting; /* the share of the radius by which grooves go in */
} profile_point;

/* A profile, turned about an axis. It runs upward on the outside, and either closes or ends on the axis. */
typedef struct lathe_desc {
    const profile_point *profile;
    uint32_t point_count, sides;
    vec3 base, axis; /* the axis has length 1 */
    uint16_t material;
} lathe_desc;

scree_solid *make_turned(scree_context *context, const lathe_desc *desc, scree_error *error);

/* A torus about Z, or a ball if `major_radius` is 0. */
scree_solid *make_round(scree_context *context, vec3 center, double major_radius, double minor_radius,
                        uint16_t material, scree_error *error);

#endif
