/* What the kernels that write a sky's images share. sky_kernels.c runs them. Binding 0 is what they read. */

#ifndef RENDER_SKY_SHADERS_SKY_KERNEL_GLSL
#define RENDER_SKY_SHADERS_SKY_KERNEL_GLSL

#include "cube_faces.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 1, rgba16f) uniform writeonly image2D target;

layout(push_constant) uniform kernel_constants {
    vec3 first;
    uint face;
    vec3 second;
    float level_share; /* from 0 at the first level to 1 at the last */
    vec3 third;
    uint seed;
} given;

const float PI = 3.14159265;
const float GREATEST_HALF = 65504.0;

/* Through a point of this invocation's texel, from 0 to 1 across it. */
vec3 direction_within_texel(vec2 at)
{
    vec2 on_face = (vec2(gl_GlobalInvocationID.xy) + at) / vec2(imageSize(target));

    return normalize(point_on_face(given.face, 2.0 * on_face - 1.0));
}

/* Every side is a multiple of the group's, so no invocation lies outside. */
void write_texel(vec4 value)
{
    imageStore(target, ivec2(gl_GlobalInvocationID.xy), min(value, GREATEST_HALF));
}

/* One of `count` points that cover the unit square evenly: a Fibonacci lattice. */
vec2 lattice_point(uint index, uint count)
{
    return vec2((float(index) + 0.5) / float(count), float(index * 0x9E3779B9u >> 8) / 16777216.0);
}

#endif
