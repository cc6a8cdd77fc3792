/* The particles, bolts and trails of a frame, as its pass gets them: culled, and relative to the camera. */

#ifndef RENDER_PARTICLES_EFFECT_LIST_H
#define RENDER_PARTICLES_EFFECT_LIST_H

#include "render/frame/frame.h"
#include "render/particles/particles.h"

/* Sprites and stretches of beam in view. Their records fill the largest buffer that all devices can read. */
enum {
    MOST_EFFECTS = 1 << 21
};

/* shaders/sprite.vert has the same in GLSL. */
typedef struct sprite_record {
    vec3f center;
    float radius;
    vec3f streak; /* from the centre to its head */
    float turn;   /* radians */
    linear_color glow;
    float opacity;
    linear_color albedo;
    uint8_t shape, billow;
    uint16_t progress; /* through its life, in 65,535ths */
} sprite_record;

/* A bolt, or a stretch of a trail. shaders/beam.glsl has the same in GLSL. */
typedef struct beam_record {
    vec3f from;
    float from_radius;
    vec3f to;
    float to_radius;
    linear_color color;
    float seed; /* from 0 to 1 */
    float from_strength, to_strength;
    uint32_t is_bolt;
    float padding;
} beam_record;

/* It lies in the frame's scratch memory. A frame with no effect in view has none. */
typedef struct effect_list {
    LIST_OF(sprite_record) sprites;
    LIST_OF(beam_record) beams;
    bool has_puffs; /* which need light, and an order */
} effect_list;

/* Each keeps the record if it may be seen. */
scree_status effect_list_add_sprite(render_frame *frame, const sprite_record *sprite);
scree_status effect_list_add_beam(render_frame *frame, const beam_record *beam);

/* The height of one of the scene's pixels, at a distance of 1, or at any if the camera is flat. */
static inline double pixel_height_of(const render_frame *frame)
{
    return 2 * frame->camera.half_height / frame->scene_height;
}

#endif
