/* The controls in words, for their screen and for the hints at the start of a match. */

#ifndef GAME_COMMON_CONTROL_GUIDE_H
#define GAME_COMMON_CONTROL_GUIDE_H

#include <stdbool.h>

typedef struct guide_line {
    const char *action, *keys, *gamepad;
    bool is_hinted;
} guide_line;

/* It ends with a line that has no action. */
extern const guide_line control_guide[];

#endif
