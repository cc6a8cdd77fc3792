/* The instant of a match that a frame shows, between two ticks. */

#ifndef GAME_COMMON_MOMENT_H
#define GAME_COMMON_MOMENT_H

#include "rules/terms/state.h"

typedef struct moment {
    const match_state *state;
    double share;    /* of the way from `before` to `at` */
    double seconds;  /* since the last frame, in the match's time: 0 while it is paused */
    int32_t ship;    /* that the camera follows, or NO_SHIP */
    double lag;      /* seconds by which all else is shown behind that ship, on a server */
    bool is_stalled; /* no news has come from that server for a while */
} moment;

static inline placement ship_placement(const moment *now, const ship_state *ship)
{
    return placement_between(&ship->before, &ship->at, now->share);
}

#endif
