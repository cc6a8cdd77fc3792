/* Contacts along a normal that is given: how far a body would have to be lifted that way to clear a flat
   piece of ground. What does not lie over the ground has no contact, however near it is. */

#ifndef PHYSICS_COLLIDE_LIFTING_H
#define PHYSICS_COLLIDE_LIFTING_H

#include "physics/collide/clusters.h"
#include "physics/convex/patch.h"
#include "physics/shape/mesh_shape.h"

/* A convex shape in the ground's space. */
typedef struct posed_convex {
    const shape *shape;
    convex_core core;
    wide_pose frame;
    vec3 center; /* of its inner ball */
} posed_convex;

static inline posed_convex pose_convex(const shape *convex, const pose *frame)
{
    posed_convex body = {.shape = convex, .core = core_of_shape(convex), .frame = widen_pose(frame)};

    body.center = wide_posed(&body.frame, convex->inner.center);
    return body;
}

/* The point of its surface that lies farthest against a unit vector. */
static inline vec3 lowest_point(const posed_convex *body, vec3 up)
{
    const convex_core *core = &body->core;
    vec3f down = narrow(scaled(wide_unrotated(&body->frame, up), -1));
    uint32_t lowest = core->blocks
                          ? farthest_in_blocks(core->blocks, core->count, down)
                          : core->count > 1 && dotf(minusf(core->points[1], core->points[0]), down) > 0;

    return minus(wide_posed(&body->frame, core->points[lowest]), scaled(up, core->radius));
}

static inline vec3 highest_corner(const face_outline *outline, vec3 up)
{
    vec3 highest = outline->corners[0];

    for (uint32_t i = 1; i < outline->count; i++)
        if (dot(minus(outline->corners[i], highest), up) > 0)
            highest = outline->corners[i];

    return highest;
}

static inline void outline_triangle(const flat_triangle *triangle, face_outline *outline)
{
    outline->normal = unit(flat_triangle_area(triangle));
    outline->count = 3;

    for (int i = 0; i < 3; i++)
        outline->corners[i] = widen(triangle->corners[i]);
}

void outline_hull_face(const hull_shape *hull, const hull_face *face, const wide_pose *frame,
                       face_outline *outline);

/* Both add the points that are no more than `margin` apart, and return whether there were any. */
bool lift_outline(const face_outline *ground, const face_outline *face, vec3 up, double margin,
                  cluster_set *found);
bool lift_convex(const face_outline *ground, const posed_convex *body, vec3 up, double margin,
                 cluster_set *found);

#endif
