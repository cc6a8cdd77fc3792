/* Text from the keyboard and the clipboard. */

#ifndef PLATFORM_TYPING_H
#define PLATFORM_TYPING_H

#include "platform/input.h"
#include "platform/subsystems.h"

/* Adds to `typed` what the event types, pastes or erases, if anything. */
void note_typing(const SDL_Event *event, char typed[TYPED_SIZE]);

#endif
