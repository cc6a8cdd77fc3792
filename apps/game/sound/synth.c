/* The synthesiser. Its filter is the state-variable one of Chamberlin (1980). */

#include "game/sound/synth.h"

#include "core/random.h"
#include "core/trig.h"

#include <math.h>
#include <string.h>

enum {
    EDGE_SAMPLES = 40,   /* the quickest attack that does not click */
    BLEND_SAMPLES = 4410 /* over which a sound ends, or a loop's overrun fades into its start */
};

#define FILTER_DAMPING 0.9

typedef struct oscillator {
    double phase; /* in turns */
    random_stream chance;
    double low, band;
} oscillator;

uint32_t sound_length(const sound_recipe *recipe)
{
    return (uint32_t)(recipe->seconds * SAMPLE_RATE);
}

static double next_wave(oscillator *source, wave_kind wave, double step)
{
    source->phase += step;
    source->phase -= floor(source->phase);

    switch (wave) {
    case WAVE_SINE:
        return sin(source->phase * RADIANS_PER_TURN);
    case WAVE_SAW:
        return 2 * source->phase - 1;
    case WAVE_NOISE:
        return random_between(&source->chance, -1, 1);
    default:
        return random_between(&source->chance, 0, 1) < step ? random_between(&source->chance, -8, 8) : 0;
    }
}

static double filtered(oscillator *source, double sample, double cutoff_step)
{
    double coupling = cutoff_step * RADIANS_PER_TURN;

    source->low += coupling * source->band;
    source->band += coupling * (sample - source->low - FILTER_DAMPING * source->band);
    return source->low;
}

/* The factor by which a glide moves from one sample to the next. */
static double glide_factor(glide range, uint32_t count)
{
    return range.from > 0 ? pow((double)range.to / range.from, 1.0 / count) : 1;
}

static void add_layer(const sound_recipe *recipe, uint32_t index, float *samples)
{
    const sound_layer *layer = &recipe->layers[index];
    uint32_t length = sound_length(recipe), start = (uint32_t)(layer->delay * SAMPLE_RATE);
    uint32_t end = recipe->loops ? length + BLEND_SAMPLES : length;

    oscillator source = {.chance = {length + index}};
    double step = (double)layer->pitch.from / SAMPLE_RATE, cutoff = (double)layer->cutoff.from / SAMPLE_RATE;
    double step_factor = glide_factor(layer->pitch, end - start);
    double cutoff_factor = glide_factor(layer->cutoff, end - start);

    double rise = recipe->loops ? BLEND_SAMPLES : fmax(layer->attack * SAMPLE_RATE, EDGE_SAMPLES);
    double fall = layer->decay > 0 ? exp(-1.0 / (layer->decay * SAMPLE_RATE)) : 1;
    double tail = fmin(BLEND_SAMPLES, end / 2.0), gain = layer->gain;

    for (uint32_t i = start; i < end; i++) {
        double sample = next_wave(&source, layer->wave, step);
        double risen = (i - start) / rise;

        if (cutoff > 0)
            sample = filtered(&source, sample, cutoff);

        samples[i % length] += (float)(sample * gain * fmin(risen, 1) * fmin((end - 1 - i) / tail, 1));
        gain *= risen < 1 ? 1 : fall;
        step *= step_factor;
        cutoff *= cutoff_factor;
    }
}

void synthesise(const sound_recipe *recipe, float *samples)
{
    uint32_t length = sound_length(recipe);
    float loudest = 0;

    memset(samples, 0, length * sizeof *samples);

    for (uint32_t index = 0; index < MOST_LAYERS && recipe->layers[index].gain > 0; index++)
        add_layer(recipe, index, samples);

    for (uint32_t i = 0; i < length; i++)
        loudest = fmaxf(loudest, fabsf(samples[i]));

    for (uint32_t i = 0; loudest > 0 && i < length; i++)
        samples[i] *= recipe->peak / loudest;
}
