/* Halves a level of glare. Its taps come to the weights 1, 3, 3, 1 along each axis. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "bloom_step.glsl"

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);

    if (is_in_target(texel))
        imageStore(target, texel, vec4(source_around(vec2(2 * texel + 1), 0.75), 0.0));
}
