/* A small subtractive synthesiser. A sound is a few layers, each a gliding wave behind a gliding filter. */

#ifndef GAME_SOUND_SYNTH_H
#define GAME_SOUND_SYNTH_H

#include <stdbool.h>
#include <stdint.h>

enum {
    SAMPLE_RATE = 44100,
    MOST_LAYERS = 4,
};

typedef enum wave_kind {
    WAVE_SINE,
    WAVE_SAW,
    WAVE_NOISE,
    WAVE_CRACKLE, /* clicks at random, `pitch` of them a second */
} wave_kind;

/* Hertz, at the start and at the end. It moves by even steps of pitch. */
typedef struct glide {
    float from, to;
} glide;

typedef struct sound_layer {
    wave_kind wave;
    float gain; /* 0 for no layer */
    glide pitch;
    glide cutoff; /* of a resonant low-pass filter, under a sixth of the sample rate; zero for none */

    /* Seconds: before it starts, to its peak, and to fall by a factor of e; 0 for no fall. */
    float delay, attack, decay;
} sound_layer;

typedef struct sound_recipe {
    float seconds;
    float peak; /* that the sum is scaled to */
    sound_layer layers[MOST_LAYERS];
    bool loops; /* its end runs into its start. Otherwise both are silent */
} sound_recipe;

uint32_t sound_length(const sound_recipe *recipe);

/* Writes that many samples. */
void synthesise(const sound_recipe *recipe, float *samples);

#endif
