/* SDL's keys and buttons as ours. */

#ifndef PLATFORM_KEYS_H
#define PLATFORM_KEYS_H

#include "platform/input.h"

/* KEY_COUNT for one that has no name here. */
input_key key_of_scancode(int scancode);
input_key key_of_mouse_button(int button);
input_key key_of_gamepad_button(int button);

#endif
