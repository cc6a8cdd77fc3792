/* The benchmarks of the 2D map. */

#ifndef BENCH_MAP_CASES_H
#define BENCH_MAP_CASES_H

#include "harness.h"

void bench_map(bench *report);

#endif
