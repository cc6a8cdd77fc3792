/* The benchmarks of the fracture. */

#ifndef BENCH_FRACTURE_CASES_H
#define BENCH_FRACTURE_CASES_H

#include "harness.h"

void bench_fracture(bench *report);

#endif
