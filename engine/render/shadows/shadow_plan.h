/* A frame's shadow maps: where each lies, and what lit surfaces need to read them. */

#ifndef RENDER_SHADOWS_SHADOW_PLAN_H
#define RENDER_SHADOWS_SHADOW_PLAN_H

#include "render/material/shading.h"
#include "render/shadows/cascades.h"

#define CASCADE_MAPS "cascade maps"
#define FADING_MAPS "fading maps"

enum {
    MOST_FADING_CASTERS = 64 /* those nearest to the camera are taken */
};

/* A thing that is partly cloaked. */
typedef struct fading_caster {
    shadow_map map;
    float strength;           /* the share of the sun that it hides */
    float distance;           /* from the camera */
    uint32_t number, padding; /* among the frame's cloaked things */
} fading_caster;

/* shaders/sun_shadow.glsl has the same in GLSL, and says what each is. */
typedef struct shadow_uniforms {
    sun_space sun;
    float sun_tangent, widest;
    uint32_t search_taps, filter_taps;
    uint32_t cascade_count, fading_count, padding[2];
    cascade cascades[CASCADE_COUNT];
    fading_caster fading[MOST_FADING_CASTERS];
} shadow_uniforms;

typedef struct shadow_plan {
    vec3 axes[3]; /* of the sun's space */
    shadow_uniforms maps;
    gpu_binding staged_maps;
} shadow_plan;

/* Sets `frame->shadows`, once all draws are known and before any pass. */
scree_status plan_shadows(render_frame *frame);

/* Of each cascade's map, and of the image in which the fading casters have theirs. */
uint32_t shadow_map_side(const render_frame *frame);

/* For a pass that has CASCADE_MAPS and FADING_MAPS among its uses, as optional ones. */
void fill_shadow_slots(const pass_recording *pass, light_bindings *light);

#endif
