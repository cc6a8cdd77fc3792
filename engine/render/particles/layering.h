/* The order in which a frame's effects are laid over the scene. */

#ifndef RENDER_PARTICLES_LAYERING_H
#define RENDER_PARTICLES_LAYERING_H

#include "render/particles/effect_list.h"

/* Records of one kind that are drawn by one call. */
typedef struct effect_run {
    bool is_of_beams;
    uint32_t first, count;
} effect_run;

typedef struct effect_layers {
    gpu_binding records; /* the sprites and then the beams, dimmed by the nebulae before them */
    LIST_OF(effect_run) runs;
} effect_layers;

/* For a frame that has effects, once all of it is known. */
scree_status layer_effects(render_frame *frame, effect_layers *layers);

#endif
