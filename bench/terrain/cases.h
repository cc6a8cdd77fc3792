/* The benchmarks of terrains. */

#ifndef BENCH_TERRAIN_CASES_H
#define BENCH_TERRAIN_CASES_H

#include "harness.h"

void bench_terrain(bench *report);

#endif
