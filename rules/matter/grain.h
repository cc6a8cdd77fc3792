/* The grain of rock: one tile of noise that repeats in all directions. Each asteroid reads it from places of
   its own, one value for each sample, so that its roughness and its ore cost a load each. */

#ifndef RULES_MATTER_GRAIN_H
#define RULES_MATTER_GRAIN_H

#include <stdint.h>

enum {
    GRAIN_SIDE = 32, /* cells */
    GRAIN_RUN = 32,  /* so many values can be read in a row from any place */
};

/* Values have a standard deviation of about 0.3. Each row goes on with its own beginning. */
typedef struct grain {
    float rows[GRAIN_SIDE][GRAIN_SIDE][GRAIN_SIDE + GRAIN_RUN];
} grain;

void grain_fill(grain *tile);

static inline const float *grain_at(const grain *tile, int32_t x, int32_t y, int32_t z)
{
    return &tile->rows[(uint32_t)z % GRAIN_SIDE][(uint32_t)y % GRAIN_SIDE][(uint32_t)x % GRAIN_SIDE];
}

#endif
