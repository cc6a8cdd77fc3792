/* The benchmarks of the renderer's batches. They need a Vulkan driver, and a software one will do. */

#ifndef BENCH_RENDER_CASES_H
#define BENCH_RENDER_CASES_H

#include "harness.h"

void bench_render(bench *report);

#endif
