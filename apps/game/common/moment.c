/* Placements between two ticks. So small a turn needs no spherical blend. */

#include "game/common/moment.h"

placement placement_between(const placement *before, const placement *at, double share)
{
    quaternion from = before->rotation, to = at->rotation;
    bool is_far_side = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w < 0;
    float old = (float)(1 - share), fresh = (float)(is_far_side ? -share : share);

    quaternion blend = {old * from.x + fresh * to.x, old * from.y + fresh * to.y, old * from.z + fresh * to.z,
                        old * from.w + fresh * to.w};

    return (placement){mix(before->position, at->position, share), unit_rotation(blend)};
}
