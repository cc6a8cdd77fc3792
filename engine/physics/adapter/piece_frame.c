/* Checking a frame. */

#include "physics/adapter/piece_frame.h"

#include "core/space.h"

/* Of a quaternion's squared length: some tens of roundings. */
static const double rotation_tolerance = 1e-5;

scree_status check_piece_frame(const piece_frame *frame, scree_error *error)
{
    quaternion turn = frame->at.rotation;
    double squared_length = squared_lengthf(vector_part(turn)) + turn.w * turn.w;

    if (!vec3_is_finite(frame->origin) || !vec3_is_finite(frame->at.position) ||
        !vec3_is_finite(frame->velocity) || !vec3_is_finite(frame->spin))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the frame's place or motion is not finite");

    if (squared_length != 0 && !(fabs(squared_length - 1) <= rotation_tolerance))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the frame's rotation is neither zero nor of length 1");

    if (!isfinite(frame->depth) || frame->depth < 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the frame's depth is negative or not finite");

    return SCREE_OK;
}
