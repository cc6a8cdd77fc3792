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
    vec4 sum = vec4(0.0);
    int count = 1;

    for (int i = 0; i < SAMPLES; i++) {
        samples[i] = texelFetch(scene, texel, i);
        count = samples[i] == samples[0] ? count : SAMPLES;
    }

    /* They move up in a queue, so that no index depends on the pixel. */
    for (int turn = 0; turn < count; turn++) {
        sum += shown(samples[0], over);

        for (int i = 1; i < SAMPLES; i++)
            samples[i - 1] = samples[i];
    }

    return sum / float(count);
}

/* A scene that was drawn smaller is stretched bilinearly. At full size the loop has one turn. */
void main()
{
    vec2 at = place * scene_size - 0.5;
    vec2 first = floor(at + SNAP), share = at - first;
    bvec2 is_between = greaterThan(share, vec2(SNAP));
    int corners = any(is_between) ? 4 : 1;
    veil over = veil_here();

    share *= vec2(is_between);
    pixel = vec4(0.0);

    for (int i = 0; i < corners; i++) {
        vec2 corner = vec2(i & 1, i >> 1), weights = mix(1.0 - share, share, corner);
        ivec2 texel = ivec2(clamp(first + corner, vec2(0.0), scene_size - 1.0));

        pixel += resolved(texel, over) * (weights.x * weights.y);
    }
}
