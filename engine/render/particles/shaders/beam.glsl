/* A beam is light around a segment. */

#ifndef RENDER_PARTICLES_SHADERS_BEAM_GLSL
#define RENDER_PARTICLES_SHADERS_BEAM_GLSL

#include "render/particles/shaders/effect.glsl"

/* effect_list.h says what each is. A bolt goes from its head to its tail. */
struct beam_record {
    vec3 from;
    float from_radius;
    vec3 to;
    float to_radius;
    vec3 color;
    float seed;
    float from_strength, to_strength;
    uint is_bolt;
    float padding;
};

/* Where their light ends, in radii. */
const float BOLT_REACH = 8.0, TRAIL_REACH = 2.5;

/* In pixels. What is thinner is drawn this wide and fainter, so that it does not break up or flicker. */
const float LEAST_RADIUS = 0.8, LEAST_REACH = 3.0;

float reach_of(beam_record beam, float radius, float pixel_height)
{
    return max(radius * (beam.is_bolt != 0u ? BOLT_REACH : TRAIL_REACH), LEAST_REACH * pixel_height);
}

#endif
