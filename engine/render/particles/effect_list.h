/* The particles, bolts and trails of a frame, as its passes get them: culled, and relative to the camera. */

#ifndef RENDER_PARTICLES_EFFECT_LIST_H
#define RENDER_PARTICLES_EFFECT_LIST_H

#include "render/frame/frame.h"
#include "render/particles/particles.h"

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
    float seed;
    float from_strength, to_strength;
    float unused[2];
} beam_record;

typedef LIST_OF(beam_record) beam_list;

/* It lies in the frame's scratch memory. A frame that has drawn no effect has none. */
typedef struct effect_list {
    LIST_OF(sprite_record) sprites;
    bool has_puffs; /* which need light, and an order */
    beam_list bolts, trails;
} effect_list;

/* Makes it if need be. NULL after a fault. */
effect_list *effect_list_of(render_frame *frame);

/* The height of one of the scene's pixels, at a distance of 1, or at any if the camera is flat. */
double pixel_height_of(const render_frame *frame);

/* How much of the light from a place, less the camera's, gets through what is drawn before the effects. */
float clearness_before(const render_frame *frame, vec3 place);

/* NULL if it is good. */
const char *flaw_in_bolt(const bolt_desc *bolt);
const char *flaw_in_trail(const trail_desc *trail);

/* A failure is the frame's fault. */
void effects_add_particles(render_frame *frame, const particle_system *system);
void effects_add_bolt(render_frame *frame, const bolt_desc *bolt);
void effects_add_trail(render_frame *frame, const trail_desc *trail);

#endif
