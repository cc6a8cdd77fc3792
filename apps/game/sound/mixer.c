/* The mixer: linear resampling, panning at constant power, and a soft limit on the sum. */

#include "game/sound/mixer.h"

#include "core/context.h"
#include "core/error.h"

#include <math.h>
#include <string.h>

enum {
    VOICE_COUNT = 32 /* of which the first are the loops' */
};

/* The share of the way to its aim that a loop's gain goes with each sample: most of it in 50 ms. */
#define GAIN_GLIDE 0.0005

typedef struct clip {
    float *samples;
    uint32_t length;
} clip;

typedef struct voice {
    const clip *playing; /* NULL if it is free */
    double position, speed;
    double gains[2], aims[2];
} voice;

struct mixer {
    clip clips[CUE_COUNT];
    voice voices[VOICE_COUNT];
    float volume;
};

static scree_status make_clips(mixer *desk, heap *memory)
{
    for (sound_cue cue = 0; cue < CUE_COUNT; cue++) {
        clip *made = &desk->clips[cue];

        made->length = sound_length(recipe_of_cue(cue));
        TRY_MEMORY(made->samples = heap_allocate(memory, made->length, sizeof(float)));
        synthesise(recipe_of_cue(cue), made->samples);
    }

    return SCREE_OK;
}

mixer *mixer_create(scree_context *context, scree_error *error)
{
    mixer *desk = HEAP_NEW(context->memory, mixer);

    if (!desk || make_clips(desk, context->memory) != SCREE_OK) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        mixer_destroy(desk);
        return NULL;
    }

    desk->volume = 1;
    return desk;
}

void mixer_destroy(mixer *desk)
{
    for (sound_cue cue = 0; desk && cue < CUE_COUNT; cue++)
        heap_free(desk->clips[cue].samples);

    heap_free(desk);
}

void mixer_set_volume(mixer *desk, double volume)
{
    desk->volume = (float)(volume * volume);
}

static double left_to_say(const voice *one)
{
    return one->playing ? (one->aims[0] + one->aims[1]) * (one->playing->length - one->position) : 0;
}

static voice *least_missed(mixer *desk)
{
    voice *least = &desk->voices[LOOP_COUNT];

    for (voice *one = least + 1; one < desk->voices + VOICE_COUNT; one++)
        if (left_to_say(one) < left_to_say(least))
            least = one;

    return least;
}

void mixer_play(mixer *desk, sound_cue cue, const voice_style *style)
{
    double rightness = fmax(0, fmin((1 + style->pan) / 2, 1));
    double left = style->gain * sqrt(1 - rightness), right = style->gain * sqrt(rightness);
    voice fresh = {&desk->clips[cue], 0, style->speed > 0 ? style->speed : 1, {left, right}, {left, right}};
    voice *taken = cue < LOOP_COUNT ? &desk->voices[cue] : least_missed(desk);

    if (cue < LOOP_COUNT) {
        fresh.position = taken->position;
        memcpy(fresh.gains, taken->gains, sizeof fresh.gains);
    }

    if (cue < LOOP_COUNT || left_to_say(&fresh) > left_to_say(taken))
        *taken = fresh;
}

static void add_voice(voice *one, bool loops, float *samples, uint32_t count)
{
    for (size_t i = 0; i < count && one->playing; i++) {
        const clip *source = one->playing;
        uint32_t whole = (uint32_t)one->position;
        double first = source->samples[whole], second = source->samples[(whole + 1) % source->length];
        double sample = first + (second - first) * (one->position - whole);

        for (size_t ear = 0; ear < 2; ear++) {
            one->gains[ear] += (one->aims[ear] - one->gains[ear]) * GAIN_GLIDE;
            samples[2 * i + ear] += (float)(sample * one->gains[ear]);
        }

        one->position += one->speed;

        if (one->position >= source->length) {
            one->position = fmod(one->position, source->length);
            one->playing = loops ? source : NULL;
        }
    }

    /* A loop that has faded is switched off, before its gain sinks to numbers that are slow to work with. */
    if (one->aims[0] + one->aims[1] + one->gains[0] + one->gains[1] < 1e-6)
        one->playing = NULL;
}

void mixer_fill(mixer *desk, float *samples, uint32_t count)
{
    memset(samples, 0, sizeof *samples * 2 * count);

    for (uint32_t index = 0; index < VOICE_COUNT; index++)
        add_voice(&desk->voices[index], index < LOOP_COUNT, samples, count);

    for (size_t i = 0; i < (size_t)2 * count; i++)
        samples[i] = desk->volume * tanhf(samples[i]);
}
