/* Tone maps each sample, and only then takes their mean. The other way round, one dazzling sample would fill
   its pixel, and leave the edge as jagged as with no MSAA. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "tone_mapping.glsl"

layout(constant_id = 0) const int SAMPLES = 4;

layout(set = 1, binding = 0) uniform sampler2DMS scene;

/* Of a pixel. So near to the middle of one, its neighbours do not count. */
const float SNAP = 1.0 / 64.0;

/* Away from edges a pixel's samples are all the same, and one will do. */
vec4 resolved(ivec2 texel, veil over)
{
    vec4 samples[SAMPLES];
    bool is_edge = false;

    for (int i = 0; i < SAMPLES; i++) {
        samples[i] = texelFetch(scene, texel, i);
        is_edge = is_edge || samples[i] != samples[0];
    }

    vec4 sum = shown(samples[0], over);

    if (is_edge) {
        for (int i = 1; i < SAMPLES; i++)
            sum += shown(samples[i], over);

        sum /= float(SAMPLES);
    }

    return sum;
}

/* A scene that was drawn smaller is stretched bilinearly. At full size the loop has one turn. */
void main()
{
    vec2 at = place * scene_size - 0.5;
    vec2 first = floor(at + SNAP), share = at - first;
    bvec2 is_between = greaterThan(share, vec2(SNAP));
    int corners = any(is_between) ? 4 : 1, i = 0;
    veil over = veil_here();

    share *= vec2(is_between);
    pixel = vec4(0.0);

    do {
        vec2 corner = vec2(i & 1, i >> 1), weights = mix(1.0 - share, share, corner);
        ivec2 texel = ivec2(clamp(first + corner, vec2(0.0), scene_size - 1.0));

        pixel += resolved(texel, over) * (weights.x * weights.y);
    } while (++i < corners);
}
