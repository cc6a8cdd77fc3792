/* The gamepad that a window listens to: the first that is plugged in, for as long as it stays. */

#ifndef PLATFORM_GAMEPAD_H
#define PLATFORM_GAMEPAD_H

#include "platform/input.h"
#include "platform/subsystems.h"

/* Zeroed, there is none. */
typedef struct gamepad {
    bool is_listening;
    SDL_GameController *handle;
} gamepad;

/* Where the system offers no gamepads, there simply never is one. */
void gamepad_start(gamepad *pad);
void gamepad_stop(gamepad *pad);

/* After one was plugged in or pulled out. */
void gamepad_choose(gamepad *pad);

void gamepad_read_axes(const gamepad *pad, input *state);

#endif
