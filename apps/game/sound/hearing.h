/* What a match sounds like from one place: its events and its ships as cues. */

#ifndef GAME_SOUND_HEARING_H
#define GAME_SOUND_HEARING_H

#include "game/sound/mixer.h"
#include "rules/terms/state.h"

typedef struct listener {
    vec3 at;
    vec3 right;   /* of length 1 */
    int32_t ship; /* whose cockpit is heard, or NO_SHIP */
} listener;

/* After each tick. */
void hear_tick(mixer *desk, const match_state *state, const listener *ears);

/* Stills the engine, the beams and the alarm, for a pause. */
void hear_only_ambience(mixer *desk);

#endif
