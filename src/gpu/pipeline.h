/* Pipelines from short descriptions. Vulkan's own calls destroy them. */

#ifndef GPU_PIPELINE_H
#define GPU_PIPELINE_H

#include "gpu/device.h"
#include "gpu/shader.h"

#define GPU_MAX_COLORS 4
#define GPU_MAX_STREAMS 4
#define GPU_MAX_ATTRIBUTES 16
#define GPU_MAX_CONSTANTS 8

/* Every layout has this many bytes of push constants, the most that all devices allow, for all stages. */
#define GPU_PUSH_SIZE 128

scree_status gpu_pipeline_layout_create(gpu_device *device, const VkDescriptorSetLayout *sets, uint32_t count,
                                        VkPipelineLayout *layout, scree_error *error);

static inline void gpu_push(VkCommandBuffer commands, VkPipelineLayout layout, const void *bytes,
                            uint32_t size)
{
    vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_ALL, 0, size, bytes);
}

typedef enum gpu_blend {
    GPU_BLEND_NONE,
    GPU_BLEND_ALPHA,
    GPU_BLEND_PREMULTIPLIED,
    GPU_BLEND_ADD,
    GPU_BLEND_KEEP, /* writes no colour */
} gpu_blend;

typedef enum gpu_topology {
    GPU_TRIANGLES,
    GPU_TRIANGLE_STRIP,
    GPU_LINES,
} gpu_topology;

/* The attachments that a pipeline draws into. The colours end at the first that is zero. */
typedef struct gpu_targets {
    VkFormat colors[GPU_MAX_COLORS];
    VkFormat depth;
    uint32_t samples; /* 0 for 1 */
    uint32_t view_mask;
} gpu_targets;

typedef struct gpu_stream {
    uint32_t stride;
    bool per_instance;
} gpu_stream;

typedef struct gpu_attribute {
    VkFormat format;
    uint32_t offset, stream;
} gpu_attribute;

/* A stream's place is its binding, and an attribute's its location; zeroed ones are left out. */
typedef struct gpu_vertex_layout {
    gpu_stream streams[GPU_MAX_STREAMS];
    gpu_attribute attributes[GPU_MAX_ATTRIBUTES];
} gpu_vertex_layout;

/* The viewport and the scissor are dynamic. Counter-clockwise is the front. */
typedef struct gpu_pipeline_desc {
    VkPipelineLayout layout;
    const gpu_shader *vertex, *fragment;   /* the second may be NULL */
    uint32_t constants[GPU_MAX_CONSTANTS]; /* by constant_id: all that the shaders declare are set */
    const gpu_vertex_layout *vertices;     /* may be NULL */
    gpu_targets targets;

    gpu_topology topology;
    VkCullModeFlags cull;
    bool wireframe; /* filled all the same without fillModeNonSolid */

    VkCompareOp depth_test; /* 0 for none */
    bool depth_write;
    bool depth_clamp; /* where the device can */
    float depth_bias, depth_slope_bias;

    gpu_blend blend;
    bool alpha_to_coverage;
} gpu_pipeline_desc;

scree_status gpu_pipeline_create(gpu_device *device, const gpu_pipeline_desc *desc, VkPipeline *pipeline,
                                 scree_error *error);

typedef struct gpu_kernel_desc {
    VkPipelineLayout layout;
    const gpu_shader *shader;
    uint32_t constants[GPU_MAX_CONSTANTS];
} gpu_kernel_desc;

/* A compute pipeline. */
scree_status gpu_kernel_create(gpu_device *device, const gpu_kernel_desc *desc, VkPipeline *pipeline,
                               scree_error *error);

#endif
