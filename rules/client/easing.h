/* When news moves something, it is still shown where it was, and eases over to where it is. */

#ifndef RULES_CLIENT_EASING_H
#define RULES_CLIENT_EASING_H

#include "physics/math/pose.h"

/* From where something is to where it is shown. Zeroed is none. */
typedef struct easing {
    vec3 shift;
    quaternion turn;
} easing;

#define LONGEST_EASING 30.0 /* metres; what is further off just jumps */
#define EASING_SHARE 0.12F  /* that goes in a tick */

static inline placement eased(const easing *rest, const placement *at)
{
    return (placement){plus(at->position, rest->shift),
                       joined_rotations(unit_rotation(rest->turn), at->rotation)};
}

static inline easing easing_between(const placement *shown, const placement *truth)
{
    vec3 shift = minus(shown->position, truth->position);

    if (length_of(shift) > LONGEST_EASING)
        return (easing){0};

    return (easing){shift, joined_rotations(shown->rotation, inverse_rotation(truth->rotation))};
}

/* Once a tick. */
static inline void ease(easing *rest)
{
    placement left = placement_between(&(placement){rest->shift, unit_rotation(rest->turn)},
                                       &(placement){.rotation = NO_ROTATION}, EASING_SHARE);

    *rest = (easing){left.position, left.rotation};
}

#endif
