/* Setting up layers of noise, and bounding them. */

#include "terrain/field/noise/noise.h"

#define LATTICE_STEP 0x1p32

/* A fainter octave would not show in a sample, and could make denormals. */
#define FAINTEST 0x1p-20

static noise_octave make_octave(uint64_t frequency, double amplitude, const layer_desc *desc,
                                random_stream *random)
{
    noise_octave octave = {.frequency = frequency,
                           .float_frequency = (float)((double)frequency / LATTICE_STEP),
                           .amplitude = (float)(desc->is_ridged ? 2 * amplitude : amplitude)};

    for (int axis = 0; axis < 3; axis++)
        octave.offset[axis] = random_bits(random) << (desc->is_centered ? 32 : 0);

    return octave;
}

noise_layer noise_add_layer(noise_set *set, const layer_desc *desc)
{
    noise_layer layer = {.first = set->count, .is_ridged = desc->is_ridged};
    uint64_t frequency = (uint64_t)(LATTICE_STEP / desc->wavelength + 0.5);
    double amplitude = desc->amplitude, bias = 0;

    /* A stream of its own, so that the next layer does not depend on how many octaves this has. */
    random_stream random = {random_bits(&set->random)};

    for (uint32_t k = 0; k < desc->octaves; k++) {
        if (k > 0 && desc->wavelength < desc->shortest * (1U << k))
            break;

        if (amplitude >= FAINTEST) {
            set->octaves[set->count++] = make_octave(frequency << k, amplitude, desc, &random);
            bias -= desc->is_ridged ? amplitude / 2 : 0;
        }

        amplitude *= desc->gain;
    }

    layer.end = set->count;
    layer.bias = (float)bias;
    return layer;
}

/* Between the points of a grid, a function leaves their range by at most an eighth of its second derivative
   times the squared step, for each axis. */
static interval octave_bounds(const noise_octave *octave, const interval box[3], bool is_flat, int32_t simd)
{
    const interval anything = {-NOISE_PEAK, NOISE_PEAK};
    const double rounding = 0x1p-12;

    int32_t origin[3] = {0}, step[3] = {0};
    double slack = rounding;

    for (int axis = 0; axis < 3; axis += is_flat ? 2 : 1) {
        double low = floor(box[axis].low), spacing = ceil((box[axis].high - low) / (PROBE_SIDE - 1));
        double share = spacing * octave->float_frequency;

        slack += NOISE_CURVATURE / 8 * share * share;

        if (slack > NOISE_PEAK || low < INT32_MIN || low + PROBE_SIDE * spacing > INT32_MAX)
            return anything;

        origin[axis] = (int32_t)low;
        step[axis] = (int32_t)spacing;
    }

    interval probed = CHOOSE_KERNEL(probe_noise, simd)(octave, origin, step, is_flat);

    return interval_clamp(interval_sum(probed, (interval){-slack, slack}), anything.low, anything.high);
}

static interval add_octave(interval sum, const noise_layer *layer, const noise_octave *octave, interval noise)
{
    return interval_sum(
        sum, interval_linear(layer->is_ridged ? interval_abs(noise) : noise, octave->amplitude, 0));
}

interval noise_extremes(const noise_set *set, const noise_layer *layer)
{
    interval sum = {layer->bias, layer->bias};

    for (uint32_t k = layer->first; k < layer->end; k++)
        sum = add_octave(sum, layer, &set->octaves[k], (interval){-NOISE_PEAK, NOISE_PEAK});

    return sum;
}

interval noise_bounds(const noise_set *set, const noise_layer *layer, const interval box[3], bool is_flat)
{
    interval sum = {layer->bias, layer->bias};

    for (uint32_t k = layer->first; k < layer->end; k++)
        sum = add_octave(sum, layer, &set->octaves[k],
                         octave_bounds(&set->octaves[k], box, is_flat, set->simd));

    return sum;
}
