/* What the passes that shade the scene share: one pipeline layout, samplers, and the frame's uniforms. */

#ifndef RENDER_MATERIAL_SHADING_H
#define RENDER_MATERIAL_SHADING_H

#include "render/description/material_desc.h"
#include "render/graph/pass.h"

/* The layout's descriptor sets, from the one that changes least often. */
typedef enum shading_set {
    FRAME_SET,    /* the uniforms of shaders/common/frame.glsl */
    PASS_SET,     /* the images that a pass samples */
    MATERIAL_SET, /* that of shaders/common/material.glsl */
    LIGHT_SET,    /* all that lights a surface, by light_slot */
    SHADING_SET_COUNT,
} shading_set;

/* The bindings of the light's set. Each technique declares its own in its GLSL, and fills them in. */
typedef enum light_slot {
    SLOT_LIGHT_UNIFORMS,
    SLOT_LIGHTS,
    SLOT_LIGHT_TILES,

    SLOT_SKY_UNIFORMS,
    SLOT_IRRADIANCE,
    SLOT_SPECULAR_SKY,
    SLOT_BRDF_TABLE,

    SLOT_SHADOW_UNIFORMS,
    SLOT_CASCADE_MAPS,
    SLOT_FADING_MAPS,

    LIGHT_SLOT_COUNT,
} light_slot;

/* Those that no shader reads may stay zero, so long as one of each type does not. */
typedef struct light_bindings {
    gpu_binding slots[LIGHT_SLOT_COUNT];
} light_bindings;

enum {
    PASS_IMAGE_COUNT = 4
};

/* All but the first may stay zero. */
typedef struct pass_images {
    gpu_binding bindings[PASS_IMAGE_COUNT];
} pass_images;

typedef struct shading {
    render_frame *frame;
    gpu_set_layout sets[SHADING_SET_COUNT];
    VkPipelineLayout layout;
    VkSampler tiling_sampler, screen_sampler, texel_sampler;

    uint8_t *swatches[PATTERN_COUNT]; /* those that have been baked */
    uint64_t sets_made;

    /* Of this frame. */
    gpu_binding uniforms;
} shading;

/* Returns NULL on failure. Destroying accepts NULL. */
shading *shading_create(render_frame *frame, scree_error *error);
void shading_destroy(shading *shared);

/* Once a frame, before any pass. */
void shading_finish(shading *shared);

/* These give false after a fault of the frame. */
bool shading_bind_set(render_frame *frame, VkCommandBuffer commands, shading_set set,
                      const gpu_binding *bindings);

/* Binds the frame's set and, unless `images` is NULL, the pass's. */
bool shading_bind(const pass_recording *pass, const pass_images *images);
bool shading_bind_light(const pass_recording *pass, const light_bindings *light);

#endif
