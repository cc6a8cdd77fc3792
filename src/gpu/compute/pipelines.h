/* Compute pipelines, each made when it is first needed: a program pays only for the kernels that it runs. */

#ifndef GPU_COMPUTE_PIPELINES_H
#define GPU_COMPUTE_PIPELINES_H

#include "gpu/compute/commands.h"

typedef struct compute_pipeline {
    struct compute_pipeline *next;
    gpu_kernel_desc desc;
    gpu_set_layout set_layout;
    VkPipeline handle;
} compute_pipeline;

/* Zeroed is empty. */
typedef struct pipeline_shelf {
    compute_pipeline *first;
} pipeline_shelf;

scree_status pipeline_shelf_find(pipeline_shelf *shelf, gpu_device *device, const compute_call *call,
                                 const compute_pipeline **found, scree_error *error);
void pipeline_shelf_clear(pipeline_shelf *shelf, gpu_device *device);

#endif
