/* The benchmarks of the npm package. */

#ifndef BENCH_WEB_CASES_H
#define BENCH_WEB_CASES_H

#include "harness.h"

void bench_web(bench *report);

#endif
