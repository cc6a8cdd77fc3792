/* Averages the occlusion over four by four pixels, but for those at another distance. */

#version 450

layout(set = 1, binding = 0) uniform sampler2D estimates;

layout(location = 0) out float occlusion;

/* In doublings of the distance. */
const float DEPTH_TOLERANCE = 0.12;

void main()
{
    ivec2 own = ivec2(gl_FragCoord.xy), last = textureSize(estimates, 0) - 1;
    float own_depth = texelFetch(estimates, own, 0).y;
    vec2 sum = vec2(0.0);

    for (int i = 0; i < 16; i++) {
        vec2 near = texelFetch(estimates, clamp(own + ivec2(i & 3, i >> 2) - 1, ivec2(0), last), 0).xy;

        sum += vec2(near.x, 1.0) * max(1.0 - abs(near.y - own_depth) / DEPTH_TOLERANCE, 0.0);
    }

    occlusion = sum.x / sum.y;
}
