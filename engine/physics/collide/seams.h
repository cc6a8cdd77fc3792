/* Contacts of a convex body with ground that is made of pieces, over whose seams it must slide. */

#ifndef PHYSICS_COLLIDE_SEAMS_H
#define PHYSICS_COLLIDE_SEAMS_H

#include "physics/collide/lifting.h"

/* A normal may point this far behind a face, as a cosine, and still count as one of its edge's. */
#define EDGE_LEEWAY 0.05

/* Cosines. Faces that are less alike than the second have a corner between them. */
#define SAME_DIRECTION 0.99999
#define CORNER_ANGLE 0.75

/* How far, in metres, a body may dip beneath a plane and still count as lying on it. */
static inline double graze_depth(const shape *body)
{
    return body->inner.radius > 0 ? lesser(0.005, 0.25 * body->inner.radius) : 0.005;
}

/* How far the body's lowest point is from a plane, either way; infinite if that is more than a graze. */
static inline double graze_of_plane(const posed_convex *body, vec3 up, double offset)
{
    double most = graze_depth(body->shape), center_height = dot(body->center, up) - offset;

    if (center_height < 0 || center_height > 2 * body->shape->outer.radius + most)
        return INFINITY;

    double graze = fabs(dot(lowest_point(body, up), up) - offset);
    return graze <= most ? graze : INFINITY;
}

/* With the mesh's triangles at `places[i].a`. The body is in the mesh's space, as the contacts are. */
void collide_with_triangles(const mesh_shape *mesh, const aabb_pair *places, uint32_t count,
                            const posed_convex *body, double margin, cluster_set *found);

/* For a hull that may lie flush with others, and a body that touches it along `normal`. Returns false if that
   contact stands. Otherwise the body is skimming a face, and this adds the contacts to use instead. */
bool skim_hull(const hull_shape *ground, const posed_convex *body, vec3f normal, double margin,
               cluster_set *found);

#endif
