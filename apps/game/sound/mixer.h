/* Plays the cues, many at once, into stereo samples. It takes no locks of its own. */

#ifndef GAME_SOUND_MIXER_H
#define GAME_SOUND_MIXER_H

#include "game/sound/cues.h"

#include <scree/context.h>

typedef struct mixer mixer;

typedef struct voice_style {
    double gain;
    double pan;   /* from -1, at the left, to 1 */
    double speed; /* which also sets its pitch; 0 for 1 */
} voice_style;

/* Synthesises all cues. Returns NULL on failure. Destroying accepts NULL. */
mixer *mixer_create(scree_context *context, scree_error *error);
void mixer_destroy(mixer *desk);

/* From 0 to 1, in even steps of loudness. It starts at 1. */
void mixer_set_volume(mixer *desk, double volume);

/* A cue that loops is always playing, and this glides it to the new style. Any other starts once more; when
   all voices are busy it replaces the one with the least left to say, unless it would be that itself. */
void mixer_play(mixer *desk, sound_cue cue, const voice_style *style);

/* The next `count` pairs of left and right, always within -1 and 1. */
void mixer_fill(mixer *desk, float *samples, uint32_t count);

#endif
