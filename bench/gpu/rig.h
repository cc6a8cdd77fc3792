/* Two contexts of one thread each: one whose GPU takes every job, and one without. */

#ifndef BENCH_GPU_RIG_H
#define BENCH_GPU_RIG_H

#include "turns.h"

#include <scree/gpu.h>

typedef struct gpu_contest {
    scree_context *context, *plain;
    scree_gpu *gpu;
} gpu_contest;

gpu_contest gpu_contest_open(void);
void gpu_contest_close(gpu_contest *contest);

scree_kernel_info gpu_contest_kernel(const gpu_contest *contest, int32_t kernel);

/* Times both sides, if the case was chosen, and reports it with the device's name. It fails if the kernel did
   nothing on the GPU, or if any job fell back. `goal` is for a hardware GPU, and may be NULL. */
void gpu_contest_run(bench *report, const gpu_contest *contest, const char *name, int32_t kernel,
                     bench_side on_gpu, bench_side on_cpu, const char *goal);

#endif
