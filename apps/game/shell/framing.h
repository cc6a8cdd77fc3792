/* Judges how good a picture of a fight a pilot's view would make. */

#ifndef GAME_SHELL_FRAMING_H
#define GAME_SHELL_FRAMING_H

#include "rules/terms/state.h"

enum {
    MOST_SPECTACLES = 32
};

/* Something that broke or blew up. */
typedef struct spectacle {
    vec3 at, velocity;
    double worth;
    uint32_t tick;
} spectacle;

/* Zeroed has seen nothing. */
typedef struct framing {
    spectacle recent[MOST_SPECTACLES];
    uint32_t next;
} framing;

/* After each tick. */
void framing_note_tick(framing *judge, const match_state *state);

/* More is better. A ship that is not there to see has none. */
double framing_merit(const framing *judge, const match_state *state, int32_t ship);

#endif
