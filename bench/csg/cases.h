/* The benchmarks of brush levels. */

#ifndef BENCH_CSG_CASES_H
#define BENCH_CSG_CASES_H

#include "harness.h"

void bench_csg(bench *report);

#endif
