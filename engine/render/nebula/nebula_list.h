/* The nebulae of a frame, as its shaders get them. */

#ifndef RENDER_NEBULA_NEBULA_LIST_H
#define RENDER_NEBULA_NEBULA_LIST_H

#include "render/description/effects.h"
#include "render/frame/frame.h"

/* A ray keeps a bit for each. */
enum {
    MOST_NEBULAE = 32
};

/* shaders/dust.glsl has the same in GLSL, and says what each is. */
typedef struct nebula_record {
    vec3f center;
    float density;
    vec3f inverse_radii;
    uint32_t is_uniform;
    linear_color albedo;
    _Alignas(16) linear_color glow;
    _Alignas(16) linear_color core_glow;
    _Alignas(16) vec3f noise_offset;
} nebula_record;

/* Those in view. The frame has no list until there is one. */
typedef struct nebula_list {
    nebula_record records[MOST_NEBULAE];
    uint32_t count;
    float reach; /* along the camera's axis, to where the last of them ends */
} nebula_list;

/* What is wrong with a description, or NULL. */
const char *flaw_in_nebula(const nebula_desc *nebula);

void nebula_list_add(render_frame *frame, const nebula_desc *nebula);

/* About how much light reaches the camera from a position less the camera's, for what is drawn after the
   nebulae. It takes each to be of its mean density. */
float nebula_clearness(const render_frame *frame, vec3 position);

#endif
