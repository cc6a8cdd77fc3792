/* Perlin's improved gradient noise (2002), in layers of octaves. perlin.h has the arithmetic. */

#ifndef TERRAIN_FIELD_NOISE_NOISE_H
#define TERRAIN_FIELD_NOISE_NOISE_H

#include "core/random.h"
#include "core/simd.h"
#include "terrain/field/noise/interval.h"
#include "terrain/field/recipe.h"

/* Found by taking the worst gradient at each corner, all over a lattice cell, as a test does. */
#define NOISE_PEAK 1.04
#define NOISE_CURVATURE 12.1 /* the second derivative along an axis */

enum {
    PROBE_SIDE = 4
};

/* A coordinate's place in the lattice is `coordinate * frequency + offset`, modulo 2^64, with 32 bits of
   fraction. So it is exact anywhere, and a seed is just another offset. */
typedef struct noise_octave {
    uint64_t frequency, offset[3];
    float float_frequency;
    float amplitude; /* twice the layer's, if that is ridged */
} noise_octave;

typedef struct noise_set {
    noise_octave octaves[MAX_OCTAVES];
    uint32_t count;
    random_stream random;
    int32_t simd;
} noise_set;

/* Its value is the bias plus its octaves, or plus their magnitudes if it is ridged. */
typedef struct noise_layer {
    uint32_t first, end; /* in its set */
    float bias;
    bool is_ridged;
} noise_layer;

typedef struct layer_desc {
    double wavelength, amplitude; /* of the first octave */
    double gain;
    uint32_t octaves;
    double shortest; /* later octaves under this wavelength are left out */
    bool is_ridged;
    bool is_centered; /* has a lattice point at the origin, where it is zero */
} layer_desc;

/* The set must have room. */
noise_layer noise_add_layer(noise_set *set, const layer_desc *desc);

/* The bounds of a layer anywhere. */
interval noise_extremes(const noise_set *set, const noise_layer *layer);

/* Its bounds over a box, whose points need not be samples. A flat layer ignores y. */
interval noise_bounds(const noise_set *set, const noise_layer *layer, const interval box[3], bool is_flat);

/* An octave, without its amplitude, at a grid of PROBE_SIDE points a side; at one slice of them if it is
 * flat. */
typedef interval noise_probe(const noise_octave *octave, const int32_t origin[3], const int32_t step[3],
                             bool is_flat);
DECLARE_KERNELS(noise_probe, probe_noise);

#endif
