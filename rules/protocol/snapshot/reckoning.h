/* Dead reckoning. It gives the same bits everywhere, so both ends can expect the same record. */

#ifndef RULES_PROTOCOL_SNAPSHOT_RECKONING_H
#define RULES_PROTOCOL_SNAPSHOT_RECKONING_H

#include "rules/terms/state.h"

static inline vec3 reckoned_place(vec3 place, vec3 velocity, double seconds)
{
    return plus(place, scaled(velocity, seconds));
}

static inline quaternion reckoned_rotation(quaternion rotation, vec3 spin, double seconds)
{
    return joined_rotations(rotation_about(narrow(scaled(spin, seconds))), rotation);
}

static inline double reckoned_fade(double fade, bool fades_in, double seconds)
{
    double change = (fades_in ? -seconds : seconds) / FADE_SECONDS;

    return fade > 0 ? greater(0, lesser(fade + change, 1)) : 0;
}

#endif
