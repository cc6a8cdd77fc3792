/* What --gpu does: a GPU that takes every job, and what there is to say of it afterwards.
   Its users link libscree-gpu, where that is built. */

#ifndef PROGRAM_GPU_OPTION_H
#define PROGRAM_GPU_OPTION_H

#include <scree/gpu.h>

/* A row of an option table. */
#define GPU_OPTION(target)                                                                                   \
    {                                                                                                        \
        "--gpu", NULL, NULL, "computes on a Vulkan device, with the same result", parse_switch, target, 0, 0 \
    }

/* Zeroed, it stands for none, and nothing is said or printed of it. */
typedef struct program_gpu {
    scree_gpu *handle; /* it lasts as long as the context */

    /* As of the last look. */
    scree_gpu_info info;
    scree_kernel_info kernels[SCREE_KERNEL_COUNT];
} program_gpu;

scree_status program_gpu_attach(program_gpu *gpu, scree_context *context, bool validate, scree_error *error);

/* Takes the statistics, and unless it is to be quiet, says why if work has fallen back to the CPU for a new
   cause. */
void program_gpu_look(program_gpu *gpu, bool quiet);

/* The members `device` and `gpu` of a JSON object, each after a comma. */
void program_gpu_print_json(const program_gpu *gpu);

/* The device, and a line for each kernel that had work. */
void program_gpu_print_summary(const program_gpu *gpu);

#endif
