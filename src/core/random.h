/* Seeded random numbers with the same bits everywhere: SplitMix64 (Steele, Lea and Flood 2014). */

#ifndef CORE_RANDOM_H
#define CORE_RANDOM_H

#include <stdint.h>

/* Start one as `(random_stream){seed}`. */
typedef struct random_stream {
    uint64_t state;
} random_stream;

/* A bijection in which each input bit reaches every output bit. */
static inline uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static inline uint64_t random_bits(random_stream *stream)
{
    stream->state += 0x9E3779B97F4A7C15U;
    return scramble(stream->state);
}

/* From 0 to limit - 1. */
static inline uint32_t random_below(random_stream *stream, uint32_t limit)
{
    return (uint32_t)(((random_bits(stream) >> 32) * limit) >> 32);
}

static inline double random_between(random_stream *stream, double low, double high)
{
    return low + (high - low) * ((double)(random_bits(stream) >> 11) * 0x1p-53);
}

#endif
