/* A tent of three by three texels, which cancels the march's pattern of two by two but crosses no edge. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/nebula/shaders/held_veils.glsl"

layout(location = 0) out vec4 near_veil;
layout(location = 1) out vec4 far_veil;
layout(location = 2) out float is_edge; /* there is dust here, and surfaces at different distances */

void main()
{
    ivec2 middle = ivec2(gl_FragCoord.xy);
    vec2 own = texelFetch(veil_distances, middle, 0).xy, extremes = own;
    veil_guess near = veil_guess(vec4(0.0), 0.0), far = near;
    float thickest = 0.0;

    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        veil_pair texel = veils_at(middle + offset);
        float weight = float((2 - abs(offset.x)) * (2 - abs(offset.y)));

        add_to_guess(near, texel, own.x, weight);
        add_to_guess(far, texel, own.y, weight);
        extremes = vec2(min(extremes.x, texel.distances.x), max(extremes.y, texel.distances.y));
        thickest = max(thickest, texel.far.a);
    }

    near_veil = near.sum / near.weight;
    far_veil = far.sum / far.weight;
    is_edge = float(thickest > 0.0 && extremes.y > SAME_SURFACE * extremes.x);
}
