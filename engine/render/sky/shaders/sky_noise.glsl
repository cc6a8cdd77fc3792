/* Value noise from a kernel's seed. */

#ifndef RENDER_SKY_SHADERS_SKY_NOISE_GLSL
#define RENDER_SKY_SHADERS_SKY_NOISE_GLSL

#include "hashing.glsl"
#include "sky_kernel.glsl"

/* Turns each octave against the last, so that no lattice shows. */
const mat3 OCTAVE_TURN = mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0) / 3.0;

vec4 noise_along_x(uint key, float share)
{
    return mix(random_of(key), random_of(key + CELL_STRIDES.x), share);
}

/* Four value noises, from -1 to 1. */
vec4 noise_at(vec3 point)
{
    uvec3 keys = uvec3(ivec3(floor(point))) * CELL_STRIDES;
    uint near = keys.x + keys.y + keys.z + given.seed, far = near + CELL_STRIDES.z;
    vec3 share = smoothstep(0.0, 1.0, fract(point));

    vec4 before = mix(noise_along_x(near, share.x), noise_along_x(near + CELL_STRIDES.y, share.x), share.y);
    vec4 behind = mix(noise_along_x(far, share.x), noise_along_x(far + CELL_STRIDES.y, share.x), share.y);
    return 2.0 * mix(before, behind, share.z) - 1.0;
}

vec4 octaves_at(vec3 point, int count, vec4 gain)
{
    vec4 sum = vec4(0.0), amplitude = vec4(0.6);

    for (int octave = 0; octave < count; octave++) {
        point = OCTAVE_TURN * point + 7.3;
        sum += amplitude * noise_at(point);
        amplitude *= gain;
        point *= 2.0;
    }

    return sum;
}

float bell(float x)
{
    return exp(-x * x);
}

#endif
