/* What the passes have in common: their pipelines, and drawing the scene or the whole picture with them. */

#ifndef RENDER_SURFACE_SCENE_DRAWING_H
#define RENDER_SURFACE_SCENE_DRAWING_H

#include "render/batch/draw_list.h"
#include "render/material/shading.h"

/* The kinds of draw that need shaders of their own. */
typedef enum surface_kind {
    PLAIN_SURFACE,
    TEXTURED_SURFACE, /* of a set with models' images */
    CUTOUT_SURFACE,   /* of one that may also have holes or backs */
    TERRAIN_SURFACE,
    MAP_SURFACE,
    SURFACE_KIND_COUNT,
} surface_kind;

/* Bits for the ways in which a lit surface's shader is specialised to a frame. */
enum {
    WITH_IMAGE_LIGHT = 1 << 0,
    WITHOUT_LOCAL_LIGHTS = 1 << 1,
    LIT_VARIANT_COUNT = 1 << 2,
};

/* The state of a pass, or its first member. A kind that has no pipeline is drawn with the plain one. */
typedef struct pass_pipelines {
    VkPipeline of_kind[SURFACE_KIND_COUNT];
    bool is_lazy; /* set beforehand, it puts off making each surface's pipeline until that is first drawn */

    /* Lit surfaces have variants, so that a frame does not pay for light that it lacks. Each is made when it
       is first needed, but for the one with no bits, which is `of_kind`. */
    bool is_lit;
    VkPipeline variants[SURFACE_KIND_COUNT][LIT_VARIANT_COUNT];
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT];
} pass_pipelines;

/* Makes a pipeline for each description that has a vertex shader. It fills in their layout, targets and
 * vertices. */
scree_status create_surface_pipelines(render_frame *frame, const gpu_targets *targets,
                                      const gpu_pipeline_desc descs[SURFACE_KIND_COUNT],
                                      pass_pipelines *pipelines, scree_error *error);

/* Makes the plain one, for draw_whole_picture. It fills in the vertex shader too. */
scree_status create_picture_pipeline(render_frame *frame, const gpu_targets *targets, gpu_pipeline_desc desc,
                                     pass_pipelines *pipelines, scree_error *error);

void destroy_pass_pipelines(render_frame *frame, void *state);

/* These bind all that the shaders need. `images` may be NULL. */
void draw_surfaces(const pass_recording *pass, const draw_filter *filter, const pass_images *images);
void draw_whole_picture(const pass_recording *pass, const pass_images *images);

/* Draws what the filter keeps, opaque and then translucent. */
void draw_all_surfaces(const pass_recording *pass, draw_filter filter);
bool has_any_surfaces(const render_frame *frame, draw_filter filter);

#endif
