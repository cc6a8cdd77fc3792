/* Wraps a panorama onto a cube. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "sky_kernel.glsl"

layout(set = 0, binding = 0) uniform sampler2D panorama;

/* The sampler clamps, so within half a pixel of the seam the far edge is mixed in here. */
vec3 panorama_towards(vec3 direction, float width)
{
    float across = 0.5 + atan(direction.x, -direction.z) / (2.0 * PI);
    float down = atan(length(direction.xz), direction.y) / PI;
    float far_share = max(0.5 - min(across, 1.0 - across) * width, 0.0);

    return mix(textureLod(panorama, vec2(across, down), 0.0).rgb,
               textureLod(panorama, vec2(1.0 - across, down), 0.0).rgb, far_share);
}

void main()
{
    float width = float(textureSize(panorama, 0).x);
    int steps = int(ceil(width / (4.0 * float(imageSize(target).x))));
    vec3 sum = vec3(0.0);

    /* About one sample for each pixel that the texel covers. */
    for (int i = 0; i < steps * steps; i++)
        sum += panorama_towards(direction_within_texel((vec2(i % steps, i / steps) + 0.5) / float(steps)), width);

    write_texel(vec4(sum / float(steps * steps), 0.0));
}
