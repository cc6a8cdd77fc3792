/* Leading a shot and limiting a push, for the match, the bots and the pilot's marker alike. */

#ifndef RULES_TERMS_AIMING_H
#define RULES_TERMS_AIMING_H

#include "core/vector.h"

#include <math.h>

/* Seconds until a shot of this speed can meet a target, whose place and velocity are as seen from the
   shooter; negative if it never can. The shot is then aimed at `offset + velocity * seconds`. */
static inline double seconds_to_meet(vec3 offset, vec3 velocity, double speed)
{
    double surplus = speed * speed - dot(velocity, velocity);
    double receding = dot(offset, velocity), distance_squared = dot(offset, offset);
    double discriminant = receding * receding + surplus * distance_squared;

    if (distance_squared == 0)
        return 0;

    if (discriminant < 0 || sqrt(discriminant) <= receding)
        return -1;

    /* The earlier root, in the form that holds when the two speeds are equal. */
    return distance_squared / (sqrt(discriminant) - receding);
}

static inline vec3 no_longer_than(vec3 v, double most)
{
    double length = length_of(v);

    return length > most ? scaled(v, most / length) : v;
}

#endif
