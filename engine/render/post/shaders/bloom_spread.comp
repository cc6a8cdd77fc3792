/* Blurs a level of glare, and adds it to the one of twice its size. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "bloom_step.glsl"

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);

    if (is_in_target(texel)) {
        vec3 broader = source_around(0.5 * vec2(texel) + 0.25, 0.5);

        imageStore(target, texel, imageLoad(target, texel) * target_factor + vec4(broader * source_factor, 0.0));
    }
}
