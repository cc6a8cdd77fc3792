/* From the rules' places, times and colours to the renderer's. */

#ifndef GAME_SCENE_PLACING_H
#define GAME_SCENE_PLACING_H

#include "game/common/moment.h"
#include "render/material/colors.h"
#include "render/particles/tints.h"
#include "render/renderer.h"

#define AHEAD ((vec3){0, 0, -1})
#define ASTERN ((vec3){0, 0, 1})
#define UPWARDS ((vec3){0, 1, 0})

static inline transform transform_of(placement place)
{
    quaternion turn = place.rotation;

    return (transform){.position = place.position, .rotation = {turn.x, turn.y, turn.z, turn.w}};
}

static inline vec3 turned(versor turn, vec3 direction)
{
    affine map = affine_of((vec3){0}, turn, (vec3){1, 1, 1});

    return affine_vector(&map, direction);
}

static inline double distance_between(vec3 a, vec3 b)
{
    return length_of(minus(a, b));
}

static inline double within_unit(double value)
{
    return greater(0, lesser(value, 1));
}

/* The scene's only clock: seconds of the match, where a share of 1 is the time of its last tick. */
static inline double time_of(const match_state *state, double share)
{
    return (state->tick + share) * TICK_SECONDS;
}

/* The share of a gap that closes in a tick, if it shrinks by a factor of e in `lag` seconds. */
static inline double closing_share(double lag)
{
    return 1 - exp(-TICK_SECONDS / lag);
}

static inline linear_color glow_of(faction which, double brightness)
{
    float linear[4];

    unpack_color(faction_traits_of(which)->color, linear);
    return tint_scaled((linear_color){linear[0], linear[1], linear[2]}, (float)brightness);
}

#endif
