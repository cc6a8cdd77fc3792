/* Noise that repeats over the unit square: gradient noise (Perlin 1985) and cells (Worley 1996). */

#ifndef RENDER_MATERIAL_TILING_NOISE_H
#define RENDER_MATERIAL_TILING_NOISE_H

#include <stdint.h>

typedef struct tile_point {
    float x, y;
} tile_point;

/* The cells across the square and up it, and a number that tells one noise from another. */
typedef struct noise_grid {
    int32_t columns, rows;
    uint32_t seed;
} noise_grid;

typedef struct noise_cell {
    tile_point offset; /* from the nearest site, in cells */
    float distance;    /* the length of that */
    float border;      /* how much further the second nearest site is */
    uint32_t bits;     /* random, and the same all over the cell */
} noise_cell;

/* Random bits for a cell of the grid, which repeats. */
uint32_t tiling_bits(noise_grid grid, int32_t column, int32_t row);

/* From about -1 to 1. */
float tiling_noise(tile_point at, noise_grid grid);

/* A sum of ever finer noise, each octave `gain` times as strong as the last. */
float tiling_octaves(tile_point at, noise_grid grid, int octaves, float gain);

noise_cell tiling_cell(tile_point at, noise_grid grid);

/* Moves a point by up to `reach`, smoothly. */
tile_point tiling_warp(tile_point at, noise_grid grid, float reach);

/* One of four numbers from -1 to 1 in random bits. */
static inline float signed_byte(uint32_t bits, int which)
{
    return (float)((bits >> (8 * which)) & 255) * (2.0f / 255) - 1;
}

/* 0 at `from` and 1 at `to`, whichever is greater, with an S-curve between. */
static inline float smooth_ramp(float from, float to, float value)
{
    float share = (value - from) / (to - from);

    share = share < 0 ? 0 : share;
    share = share > 1 ? 1 : share;
    return share * share * (3 - 2 * share);
}

static inline float blend_of(float from, float to, float share)
{
    return from + (to - from) * share;
}

/* The floor, without a call. */
static inline int32_t whole_part(float value)
{
    int32_t truncated = (int32_t)value;
    return truncated - (value < (float)truncated);
}

#endif
