/* The camera and the light. Positions are measured from the camera. material/frame_uniforms.c fills it in.

   In a large shader, no `if`, `?:` or loop may depend on uniforms alone: lavapipe 22.3 may then compile it
   again for every draw, and leak it. Choose with mix, or with a specialisation constant.

   Any lavapipe takes an idle turn at the end of a `for` or a `while`, so the hottest loops are a `do`. There,
   22.3 may let a pixel that has left take one more turn: add under an `if`, or with a weight that is then 0. */

#ifndef RENDER_SHADERS_COMMON_FRAME_GLSL
#define RENDER_SHADERS_COMMON_FRAME_GLSL

layout(set = 0, binding = 0) uniform frame_uniforms {
    mat4 to_clip;
    vec3 right; /* to the picture's edge, at a distance of 1 */
    float is_flat;
    vec3 up; /* likewise */
    float time; /* seconds, modulo 1,000 */
    vec3 forward;
    float footprint; /* scales the gradients of texture coordinates */

    vec3 to_sun;
    float fog_density;
    vec3 sun;
    float inverse_far;
    vec3 sky;
    float exposure;
    vec3 horizon;
    float uses_maps; /* a material's images other than that of its colour */
    vec3 ground;
    float has_background;
    vec3 lamp;
    float lamp_falloff;
    vec4 background;

    vec2 zoom_offset;
    float zoom_repeats;
    float zoom_blend;

    float sun_radius; /* as an angle */
    uint star_seed;   /* 0 unless the sky is one of space */
    float has_sky_map;
    float sky_padding;

    mat3 planet_axes; /* sky/planet.h says what they are */
} frame;

/* The unit vector from a position to the camera. */
vec3 to_eye_from(vec3 position)
{
    return -mix(normalize(position), frame.forward, bvec3(frame.is_flat));
}

#endif
