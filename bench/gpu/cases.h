/* Each kernel on the GPU against one thread of the CPU, transfers included. They need a Vulkan driver. */

#ifndef BENCH_GPU_CASES_H
#define BENCH_GPU_CASES_H

#include "harness.h"

void bench_gpu(bench *report);

void bench_gpu_fields(bench *report);
void bench_gpu_terrains(bench *report);
void bench_gpu_fractures(bench *report);
void bench_gpu_triangle_pairs(bench *report);

#endif
