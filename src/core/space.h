/* Small helpers for the public points and boxes. */

#ifndef CORE_SPACE_H
#define CORE_SPACE_H

#include "core/error.h"

#include <math.h>

static inline bool vec3_is_finite(scree_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* Of length 1, for any finite vector but zero. Scaling first keeps the squares in range. */
static inline scree_vec2 normalized(scree_vec2 v)
{
    double longest = fmax(fabs(v.x), fabs(v.y));
    double x = v.x / longest, y = v.y / longest;
    double length = sqrt(x * x + y * y);

    return (scree_vec2){x / length, y / length};
}

static inline bool boxes_touch(const scree_box *a, const scree_box *b)
{
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y &&
           a->min.z <= b->max.z && b->min.z <= a->max.z;
}

static inline scree_status check_position(const scree_vec3 *point, scree_error *error)
{
    return vec3_is_finite(*point) ? SCREE_OK : FAIL(error, SCREE_INVALID_ARGUMENT, "the point is not finite");
}

/* A box may reach to infinity, but not hold a NaN or be inside out. */
static inline scree_status check_box(const scree_box *box, scree_error *error)
{
    if (box->min.x <= box->max.x && box->min.y <= box->max.y && box->min.z <= box->max.z)
        return SCREE_OK;

    return FAIL(error, SCREE_INVALID_ARGUMENT, "the box has a NaN, or a minimum above its maximum");
}

#endif
