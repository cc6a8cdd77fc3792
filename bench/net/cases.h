/* The benchmarks of multiplayer. */

#ifndef BENCH_NET_CASES_H
#define BENCH_NET_CASES_H

#include "harness.h"

void bench_net(bench *report);

#endif
