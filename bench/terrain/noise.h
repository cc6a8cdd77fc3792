/* Sampling noise, against stb_perlin. */

#ifndef BENCH_TERRAIN_NOISE_H
#define BENCH_TERRAIN_NOISE_H

#include "harness.h"

/* The cases whose names begin with terrain/noise. */
void bench_terrain_noise(bench *report);

#endif
