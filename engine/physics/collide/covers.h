/* Faces of a compound's hulls that are hidden by other hulls, as in a fan of them that meets the surface in
   one edge. A plane that a body lies on covers the parts behind it, and they push along its normal alone. */

#ifndef PHYSICS_COLLIDE_COVERS_H
#define PHYSICS_COLLIDE_COVERS_H

#include "physics/collide/lifting.h"
#include "physics/shape/compound_shape.h"

/* In margins. The part that has the true surface may lie a little beyond the one that it hides. */
#define COVER_REACH 2

enum {
    MOST_COVERS = 12
};

typedef struct cover {
    vec3 normal;
    double offset, graze;
    uint32_t part_count; /* of those near the body that lie behind it */
} cover;

typedef struct cover_set {
    uint32_t count;
    cover covers[MOST_COVERS];
} cover_set;

/* Among the parts at `places[i].a`. The body is in the compound's space, as the contacts are. */
void find_covers(const compound_shape *ground, const aabb_pair *places, uint32_t count,
                 const posed_convex *body, cover_set *set);

/* Returns false, and adds nothing, unless one plane is the part's widest cover. */
bool lift_covered_part(const cover_set *set, const shape_part *part, const posed_convex *body, double margin,
                       cluster_set *found);

#endif
