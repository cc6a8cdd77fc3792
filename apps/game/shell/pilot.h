/* Turns frames of any length into fixed ticks, and what the user did in them into each tick's controls. */

#ifndef GAME_SHELL_PILOT_H
#define GAME_SHELL_PILOT_H

#include "game/common/settings.h"
#include "platform/input.h"
#include "rules/terms/controls.h"

/* At a sensitivity of 1. */
#define RADIANS_PER_PIXEL 0.0016

/* Zeroed has its hands off. Turns are to the right and down. */
typedef struct pilot {
    double unspent; /* seconds that no tick has covered yet */

    scree_vec2 swept;      /* radians that the mouse has asked for, and no tick has seen yet */
    scree_vec2 sweep_rate; /* radians a second, in the last frame */
    scree_vec2 owed;       /* radians that the ship has yet to turn */
    scree_vec2 stick;      /* from keys and gamepad, as shares of the fastest turn */
    scree_vec2 steering;   /* all that the last tick asked for, likewise */

    ship_controls held;
    uint8_t tapped; /* buttons that went down since the last tick */
    uint8_t stale;  /* buttons that have been down since before the pilot took over, as for a menu */
} pilot;

/* Once a frame, with its length. `user` is NULL while something else has the controls. */
void pilot_take_frame(pilot *hands, const input *user, const game_settings *chosen, double seconds);

/* For time that passes with no word from the user, whose hands stay as they were. */
void pilot_hold_on(pilot *hands, double seconds);

/* Gives the controls of the next tick that is due, or false. `turn_rate` is the ship's fastest. */
bool pilot_next_tick(pilot *hands, double turn_rate, ship_controls *controls);

/* How far the frame lies from the last tick towards the next, from 0 to 1. */
double pilot_share_of_tick(const pilot *hands);

#endif
