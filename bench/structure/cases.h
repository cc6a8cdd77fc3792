/* The benchmarks of structures. */

#ifndef BENCH_STRUCTURE_CASES_H
#define BENCH_STRUCTURE_CASES_H

#include "harness.h"

void bench_structure(bench *report);

#endif
