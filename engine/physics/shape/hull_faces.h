/* From the triangles of a hull to its faces. */

#ifndef PHYSICS_SHAPE_HULL_FACES_H
#define PHYSICS_SHAPE_HULL_FACES_H

#include "physics/shape/hull_shape.h"

typedef struct hull_faces {
    LIST_OF(hull_face) faces;
    LIST_OF(uint8_t) corners;
} hull_faces;

/* How far rounding may have moved a point within these bounds, along a unit vector. */
double hull_rounding_along(scree_box bounds, vec3 direction);

scree_status hull_find_faces(const convex_hull *hull, arena *scratch, hull_faces *found);

#endif
