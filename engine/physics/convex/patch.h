/* Patches of contact: clipping one polygon by another, and choosing the points that are worth solving. */

#ifndef PHYSICS_CONVEX_PATCH_H
#define PHYSICS_CONVEX_PATCH_H

#include "physics/convex/separation.h"

enum {
    MOST_OUTLINE_CORNERS = MOST_HULL_POINTS,
    MOST_PATCH_POINTS = 2 * MOST_OUTLINE_CORNERS + 1,
};

/* A flat convex polygon, counter-clockwise about its normal; or a segment or a point, which has none. */
typedef struct face_outline {
    vec3 normal;
    uint32_t count;
    vec3 corners[MOST_OUTLINE_CORNERS];
} face_outline;

/* The face of a convex shape's core that looks most along the unit vector `toward`, of those at or near `at`,
   which is a point of the core that lies farthest that way. `frame` takes the shape into the space of these
   two and of the outline, and is NULL if that is its own. */
void outline_toward(const shape *convex, const wide_pose *frame, vec3 at, vec3 toward, face_outline *outline);

/* The corners of the part of `incident` that lies over the polygon `reference`, as seen along `toward`, a
   unit vector on the side of its normal. Writes at most the sum of their counts, and returns how many. */
uint32_t clip_outline(const face_outline *incident, const face_outline *reference, vec3 toward,
                      vec3 clipped[MOST_PATCH_POINTS]);

/* Gives a manifold that has its normal up to four of the points: a deepest, and those that span most area. */
void keep_best_points(const manifold_point *points, uint32_t count, manifold *patch);

#endif
