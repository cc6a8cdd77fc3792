/* A gamepad that a program plays, for tests. It reaches an open window by the same way as a real one. */

#ifndef PLATFORM_VIRTUAL_GAMEPAD_H
#define PLATFORM_VIRTUAL_GAMEPAD_H

#include "platform/input.h"

/* Returns its number, or -1 on failure. */
int virtual_gamepad_plug(void);
void virtual_gamepad_unplug(int number);

/* Holds the buttons, sticks and triggers as they are in `hands`. */
void virtual_gamepad_hold(int number, const input *hands);

#endif
