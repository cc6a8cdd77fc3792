/* What the passes of particles and of beams share. Both lay premultiplied colour over the scene, test its
   depth, and read it too. Their vertex shaders fetch records from set 2, where a surface has its material. */

#ifndef RENDER_PARTICLES_EFFECT_DRAWING_H
#define RENDER_PARTICLES_EFFECT_DRAWING_H

#include "render/graph/pass.h"

#define USES_OF_EFFECTS \
    {"color", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH_TEST}, {"depth", .kind = USE_SAMPLED}

/* The state of a pass, or its first member. Each pipeline is made when it first draws. */
typedef struct effect_pipelines {
    gpu_targets targets;
    VkPipeline variants[2];
} effect_pipelines;

typedef struct effect_draw {
    uint32_t variant;
    gpu_pipeline_desc pipeline; /* its shaders, their constants, and its culling */
    const gpu_image *image;     /* for the shaders' `billows`, if they have them */

    const void *records;
    const uint32_t *order; /* of the records; NULL for as they lie */
    uint32_t count, vertices_each;
} effect_draw;

enum {
    EFFECT_RECORD_SIZE = 64
};

scree_status create_effect_pipelines(render_frame *frame, const gpu_targets *targets, void *state,
                                     scree_error *error);
void destroy_effect_pipelines(render_frame *frame, void *state);

/* One call for each quarter of a million records. */
void draw_effects(const pass_recording *pass, const effect_draw *draw);

#endif
