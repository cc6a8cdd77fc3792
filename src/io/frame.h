/* From a terrain's own space to its file's. A NULL frame changes nothing. */

#ifndef IO_FRAME_H
#define IO_FRAME_H

#include "core/error.h"
#include "core/vector.h"

#include <scree/io.h>

#define PLAIN_FRAME ((scree_terrain_frame){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

/* No coordinate of a terrain in such a frame overflows a float. */
#define LARGEST_FRAME_NUMBER 1e15

static inline vec3 combine_axes(const vec3 axes[3], vec3 v)
{
    return plus(plus(scaled(axes[0], v.x), scaled(axes[1], v.y)), scaled(axes[2], v.z));
}

static inline double frame_determinant(const scree_terrain_frame *frame)
{
    return dot(frame->axes[0], cross(frame->axes[1], frame->axes[2]));
}

/* Then triangles must be turned over. */
static inline bool frame_mirrors(const scree_terrain_frame *frame)
{
    return frame && frame_determinant(frame) < 0;
}

static inline vec3 frame_point(const scree_terrain_frame *frame, vec3 point)
{
    return frame ? plus(frame->origin, combine_axes(frame->axes, point)) : point;
}

static inline vec3 frame_normal(const scree_terrain_frame *frame, vec3 normal)
{
    if (!frame)
        return normal;

    const vec3 *axes = frame->axes;
    const vec3 cofactors[] = {cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])};

    return unit(scaled(combine_axes(cofactors, normal), frame_mirrors(frame) ? -1 : 1));
}

static inline bool frame_is_sound(const scree_terrain_frame *frame)
{
    double sum = taxicab_norm(frame->origin);

    for (int axis = 0; axis < 3; axis++)
        sum += taxicab_norm(frame->axes[axis]);

    return sum <= LARGEST_FRAME_NUMBER && isnormal(frame_determinant(frame));
}

static inline scree_status frame_check(const scree_terrain_frame *frame, scree_error *error)
{
    if (frame && !frame_is_sound(frame))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the frame is flat, not finite, or beyond 10^15");

    return SCREE_OK;
}

#endif
