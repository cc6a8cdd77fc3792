/* The scene's glare at half its size. It is found pixel by pixel before any are mixed, so a thin line gives as
   much for its area as a broad one. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "bloom_step.glsl"
#include "glare.glsl"

const vec4 WEIGHTS = vec4(1.0, 3.0, 3.0, 1.0) / 8.0;

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), last = textureSize(source, 0) - 1;
    vec3 sum = vec3(0.0);

    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            ivec2 pixel = clamp(2 * texel + ivec2(x, y) - 1, ivec2(0), last);
            vec3 light = finite_light(texelFetch(source, pixel, 0).rgb) * source_factor;

            sum += glare_of(light) * (WEIGHTS[x] * WEIGHTS[y]);
        }
    }

    if (is_in_target(texel))
        imageStore(target, texel, vec4(sum, 0.0));
}
