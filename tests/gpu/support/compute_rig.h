/* Two contexts to compare: one whose GPU takes every job, under validation, and one without. */

#ifndef GPU_SUPPORT_COMPUTE_RIG_H
#define GPU_SUPPORT_COMPUTE_RIG_H

#include "gpu/compute/trials.h"
#include "support/allocator.h"
#include "support/test.h"

typedef struct compute_rig {
    test_allocator allocator; /* of `context` and the GPU */
    scree_context *context, *plain;
    scree_gpu *gpu;
} compute_rig;

void compute_rig_open(compute_rig *rig, uint32_t threads);

/* The same with a descriptor of the test's own. Validation is on all the same. */
void compute_rig_open_with(compute_rig *rig, uint32_t threads, scree_gpu_desc desc);

/* Asserts that nothing has leaked, and that validation had nothing to say. */
void compute_rig_close(compute_rig *rig);

scree_gpu_info compute_rig_info(const compute_rig *rig);
scree_kernel_info compute_rig_kernel(const compute_rig *rig, int32_t kernel);

#endif
