/* What a camera sees, as six planes taken from the rows of its matrix (Gribb and Hartmann 2001). */

#ifndef CORE_SPATIAL_FRUSTUM_H
#define CORE_SPATIAL_FRUSTUM_H

#include "core/vector.h"

#include <scree/world.h>

enum {
    FRUSTUM_SIDES = 6
};

/* In view is what has dot(normal, p) >= offset for all sides. A side at infinity has a zero normal. */
typedef struct frustum_planes {
    scree_plane sides[FRUSTUM_SIDES];
} frustum_planes;

/* Refuses a matrix that is not finite, or is all zero. */
scree_status frustum_from_camera(const scree_frustum *camera, frustum_planes *planes, scree_error *error);

/* False only if a finite box lies wholly beyond one side. True for any box around one for which it is. */
static inline bool frustum_may_see(const frustum_planes *planes, scree_box box)
{
    for (int i = 0; i < FRUSTUM_SIDES; i++) {
        vec3 normal = planes->sides[i].normal;
        vec3 furthest = {normal.x > 0 ? box.max.x : box.min.x, normal.y > 0 ? box.max.y : box.min.y,
                         normal.z > 0 ? box.max.z : box.min.z};

        if (dot(normal, furthest) < planes->sides[i].offset)
            return false;
    }

    return true;
}

#endif
