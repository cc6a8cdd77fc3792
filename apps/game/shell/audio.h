/* The game's sound on the machine's speaker. */

#ifndef GAME_SHELL_AUDIO_H
#define GAME_SHELL_AUDIO_H

#include "game/sound/hearing.h"
#include "platform/speaker.h"

typedef struct audio {
    mixer *desk;
    speaker *output; /* NULL with no sound card, which is no error: all goes on unheard */
} audio;

/* Close it after a failure too. Zeroed may be closed. */
scree_status audio_open(audio *sound, scree_context *context, double volume, scree_error *error);
void audio_close(audio *sound);

void audio_set_volume(audio *sound, double volume);
void audio_play(audio *sound, sound_cue cue);
void audio_note_tick(audio *sound, const match_state *state, const listener *ears);

/* For as long as no tick follows. */
void audio_pause(audio *sound);

#endif
