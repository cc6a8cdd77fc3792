/* A hierarchy of transforms, as plain values that point to their parents. Nothing is cached, so a change to
   one holds at once for all beneath it:

       transform hull = {.position = at, .rotation = versor_facing(heading, up)};
       transform wing = {.parent = &hull, .position = hinge, .anchor = hinge};

       wing.rotation = versor_about((vec3){0, 0, 1}, fold);
       draw_mesh(painter, wing_mesh, paint, &(draw_style){.parent = &wing});
       vec3 muzzle = transform_point(&wing, wing_tip); */

#ifndef RENDER_DESCRIPTION_TRANSFORM_H
#define RENDER_DESCRIPTION_TRANSFORM_H

#include "core/affine.h"

enum {
    DEEPEST_TRANSFORM = 512
};

/* It scales and then turns about its anchor, and puts that at its position. Zeroed, it changes nothing. */
typedef struct transform {
    const struct transform *parent; /* NULL for the world */
    vec3 position;                  /* in the parent's space */
    vec3 anchor;                    /* in its own */
    versor rotation;                /* of any length; zero for none */
    vec3 scale;                     /* along its own axes; all zero for 1 */
} transform;

/* Counter-clockwise about an axis of any length, seen from its tip. */
versor versor_about(vec3 axis, double angle);

/* Takes -Z along `forward`, and +Y as near to `up` as it can. Both may have any length. */
versor versor_facing(vec3 forward, vec3 up);

/* The inner one acts first. */
versor versor_product(versor outer, versor inner);

/* At a steady rate, and the shorter way round. */
versor versor_between(versor from, versor to, double share);

/* A scale as a transform takes it. */
static inline vec3 scale_or_one(vec3 scale)
{
    return scale.x != 0 || scale.y != 0 || scale.z != 0 ? scale : (vec3){1, 1, 1};
}

/* Each part by itself. It has the parent of the first. */
transform transform_between(const transform *from, const transform *to, double share);

/* From its own space to its parent's. */
affine transform_to_parent(const transform *node);

/* These go between its own space and the world. They accept NULL, and give NaN if its parents run in a circle
   or are more than DEEPEST_TRANSFORM. */
affine transform_to_world(const transform *node);
vec3 transform_point(const transform *node, vec3 own);
vec3 transform_direction(const transform *node, vec3 own); /* of length 1 */
vec3 transform_point_from_world(const transform *node, vec3 point);

#endif
