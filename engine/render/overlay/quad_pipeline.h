/* What the overlay's passes share: a pipeline that blends quads onto the screen. Its shaders have the quads
   at binding 0, any image at binding 1, and the screen's size as a push constant. */

#ifndef RENDER_OVERLAY_QUAD_PIPELINE_H
#define RENDER_OVERLAY_QUAD_PIPELINE_H

#include "gpu/shader.h"
#include "render/frame/frame.h"
#include "render/graph/pass.h"

typedef struct quad_pipeline {
    gpu_set_layout set_layout;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkSampler sampler;
} quad_pipeline;

typedef struct quad_pipeline_desc {
    const gpu_shader *vertex, *fragment;
    bool has_image, filters_image;
} quad_pipeline_desc;

/* Destroy it after a failure too. */
scree_status quad_pipeline_create(render_frame *frame, const gpu_targets *targets,
                                  const quad_pipeline_desc *shaders, quad_pipeline *quads,
                                  scree_error *error);
void quad_pipeline_destroy(render_frame *frame, quad_pipeline *quads);

/* One draw call. */
void record_quads(const pass_recording *pass, const quad_pipeline *quads, const gpu_binding bindings[2],
                  uint32_t count);

#endif
