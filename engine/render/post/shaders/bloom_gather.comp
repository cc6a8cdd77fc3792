/* The scene's glare at half its size. It is found pixel by pixel before any are mixed, so a thin line gives as
   much for its area as a broad one. For less work it is found for squares of four pixels, at a quarter of the
   size. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "bloom_step.glsl"
#include "glare.glsl"

layout(constant_id = 0) const bool TAKES_SQUARES = false;

const vec4 WEIGHTS = vec4(1.0, 3.0, 3.0, 1.0) / 8.0;

vec3 light_at(ivec2 place)
{
    ivec2 size = textureSize(source, 0);

    if (TAKES_SQUARES)
        return textureLod(source, vec2(2 * place + 1) / vec2(size), 0.0).rgb;

    return texelFetch(source, clamp(place, ivec2(0), size - 1), 0).rgb;
}

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec3 sum = vec3(0.0);

    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            vec3 light = finite_light(light_at(2 * texel + ivec2(x, y) - 1) * source_factor);

            sum += glare_of(light) * (WEIGHTS[x] * WEIGHTS[y]);
        }
    }

    if (is_in_target(texel))
        imageStore(target, texel, vec4(sum, 0.0));
}
