/* Percentiles of any number of durations, in fixed memory. */

#ifndef PROGRAM_TIMINGS_H
#define PROGRAM_TIMINGS_H

#include <stdint.h>

enum {
    TIMING_OCTAVES = 32,
    TIMING_BINS_PER_OCTAVE = 64,
};

/* Zeroed is empty. */
typedef struct timings {
    uint32_t bins[TIMING_OCTAVES * TIMING_BINS_PER_OCTAVE];
    uint64_t count;
} timings;

void timings_add(timings *all, double milliseconds);

/* The least duration that this share of them does not exceed, within 0.6%; 0 if there are none. */
double timings_percentile(const timings *all, double share);

#endif
