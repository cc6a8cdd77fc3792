/* The broad phase against an octree. */

#ifndef BENCH_PHYSICS_BROAD_H
#define BENCH_PHYSICS_BROAD_H

#include "harness.h"

void bench_broad_pile(bench *report);
void bench_broad_drift(bench *report);
void bench_broad_mixed(bench *report);

#endif
