/* The mixer runs on the speaker's thread, so each call into it takes the speaker's lock. */

#include "game/shell/audio.h"

#include "core/error.h"

static void fill_from_mixer(void *desk, float *samples, uint32_t count)
{
    mixer_fill(desk, samples, count);
}

scree_status audio_open(audio *sound, scree_context *context, double volume, scree_error *error)
{
    *sound = (audio){mixer_create(context, error), NULL};
    TRY_MEMORY(sound->desk);

    mixer_set_volume(sound->desk, volume);
    sound->output = speaker_open(SAMPLE_RATE, fill_from_mixer, sound->desk, NULL);
    return SCREE_OK;
}

void audio_close(audio *sound)
{
    speaker_close(sound->output);
    mixer_destroy(sound->desk);
}

void audio_set_volume(audio *sound, double volume)
{
    speaker_lock(sound->output);
    mixer_set_volume(sound->desk, volume);
    speaker_unlock(sound->output);
}

void audio_play(audio *sound, sound_cue cue)
{
    speaker_lock(sound->output);
    mixer_play(sound->desk, cue, &(voice_style){.gain = 1});
    speaker_unlock(sound->output);
}

void audio_note_tick(audio *sound, const match_state *state, const listener *ears)
{
    speaker_lock(sound->output);
    hear_tick(sound->desk, state, ears);
    speaker_unlock(sound->output);
}

void audio_pause(audio *sound)
{
    speaker_lock(sound->output);
    hear_only_ambience(sound->desk);
    speaker_unlock(sound->output);
}
