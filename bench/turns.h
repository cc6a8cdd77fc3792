/* Comparing two timings. The sides take turns, and each figure is the median of its turns. */

#ifndef BENCH_TURNS_H
#define BENCH_TURNS_H

#include "harness.h"

enum {
    BENCH_TURNS = 7
};

/* `time` does the work once, and returns milliseconds. Without it, the side sits out. */
typedef struct bench_side {
    double (*time)(void *work);
    void *work;
} bench_side;

bench_case bench_compare(bench_side ours, bench_side other);

/* Reports a comparison under these names. `other` and `goal` may be NULL. */
void bench_report_as(bench *report, bench_case result, const char *name, const char *other, const char *goal);

#endif
