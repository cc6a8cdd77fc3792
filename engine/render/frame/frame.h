/* The frame that is being made: what all parts of the renderer share. A renderer has one, at one address.

   A frame is one submission of its queue, so staged bytes, descriptor sets and what is retired last until
   the GPU has finished it. Uploads between two frames belong to the second. */

#ifndef RENDER_FRAME_FRAME_H
#define RENDER_FRAME_FRAME_H

#include "core/arena.h"
#include "gpu/descriptors.h"
#include "gpu/upload.h"
#include "render/frame/camera.h"

/* Whoever records a draw adds to these. */
typedef struct frame_counts {
    uint32_t draw_calls;
    uint32_t world_draw_calls; /* in the main pass */
    uint64_t triangles;        /* in the main pass */
    uint32_t lights, dropped_lights;
} frame_counts;

typedef struct render_frame {
    /* For the renderer's life. */
    scree_context *context; /* for its threads */
    heap *memory;
    gpu_device *device;
    gpu_queue *queue;

    /* For the passes' life. */
    const quality_preset *quality;
    uint32_t samples;

    /* The parts that gather what is to be drawn, for passes to read. Their own folders define them. */
    struct draw_list *draws;
    struct effect_list *effects; /* NULL until the frame draws one */
    struct light_list *lights;   /* likewise */
    struct overlay *overlay;
    struct skinning_list *skinning; /* NULL until the frame draws a rig */
    struct shading *shading;
    struct shadow_plan *shadows;
    struct sky_stock *skies;

    /* From renderer_begin to renderer_end. */
    bool is_open;
    uint64_t number;                    /* counted from 1 */
    uint32_t width, height;             /* of the screen, and never 0 */
    uint32_t scene_width, scene_height; /* of the passes' own images, which may be smaller */
    frame_camera camera;
    view_light light;
    uint32_t star_seed;  /* 0 unless the sky is one of space */
    vec3 planet_axes[3]; /* as in a planet_picture; zero for none */
    uint32_t background;
    double time;
    bool has_no_culling;
    double exposure;
    uint32_t turned_off;
    bool shows_light_counts;

    struct nebula_list *nebulae; /* NULL while none is in view */

    arena scratch; /* is emptied when the next frame begins */
    frame_counts counts;
    scree_error fault; /* the first, which renderer_end returns. Give its address to calls that can fail */
} render_frame;

static inline bool frame_uses(const render_frame *frame, render_technique technique)
{
    return (frame->turned_off & (uint32_t)technique) == 0;
}

static inline bool has_image_light(const render_frame *frame)
{
    return frame->light.sky_map && frame_uses(frame, TECHNIQUE_IMAGE_LIGHT);
}

/* Notes a failure, which may have no words yet. Returns whether all is well. */
bool frame_check(render_frame *frame, scree_status status);

/* These note a failure as the frame's fault, and then give a span with no memory, or false. */

/* Room that the GPU reads in place during this frame, as uniforms, storage, vertices or indirect draws. */
gpu_span frame_stage(render_frame *frame, uint64_t size);

/* The same, filled with a copy of the bytes, as a binding. It has no buffer after a failure. */
gpu_binding frame_stage_copy(render_frame *frame, const void *bytes, uint64_t size);

/* Makes a set for this frame. It gives false after any fault, so the bindings need no checks of their own. */
bool frame_make_set(render_frame *frame, const gpu_set_layout *layout, const gpu_binding *bindings,
                    VkDescriptorSet *set);

#endif
