/* The benchmarks of the rigid-body engine. */

#ifndef BENCH_PHYSICS_CASES_H
#define BENCH_PHYSICS_CASES_H

#include "harness.h"

void bench_physics(bench *report);

#endif
