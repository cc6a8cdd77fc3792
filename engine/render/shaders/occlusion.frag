/* How much of its sky the nearby scene hides from a pixel, by a spiral of depths (after McGuire, Mara and
   Luebke 2012). The spiral turns from pixel to pixel in a square of four by four, which the blur averages. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "atmosphere.glsl"

layout(set = 1, binding = 0) uniform sampler2D depths;

layout(push_constant) uniform lengths {
    float reach, near;
};

layout(location = 0) out vec2 estimate; /* the occlusion, and the logarithm of the distance */

const int TAP_COUNT = 10;
const float GOLDEN_ANGLE = 2.3999632;
const mat2 GOLDEN_TURN = mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE));
const float STRENGTH = 3.6;

/* Whatever the reach, the spiral covers between these shares of the picture's height. */
const float SMALLEST_RADIUS = 0.05, LARGEST_RADIUS = 0.16;

/* The sine of a horizon that does not count, so that smooth meshes do not show their facets. */
const float LEAST_ELEVATION = 0.08;

vec3 position_at(ivec2 texel)
{
    ivec2 size = textureSize(depths, 0);
    vec2 from_middle = 2.0 * (vec2(texel) + 0.5) / vec2(size) - 1.0;
    float depth = texelFetch(depths, clamp(texel, ivec2(0), size - 1), 0).r;

    return (frame.forward + frame.right * from_middle.x - frame.up * from_middle.y) * (near / max(depth, 1e-9));
}

/* The shorter of the steps to either side, which does not cross a silhouette. */
vec3 step_along(ivec2 texel, ivec2 direction, vec3 here)
{
    vec3 ahead = position_at(texel + direction) - here, behind = here - position_at(texel - direction);

    return dot(ahead, ahead) < dot(behind, behind) ? ahead : behind;
}

void main()
{
    ivec2 own = ivec2(gl_FragCoord.xy), size = textureSize(depths, 0);
    ivec2 texel = clamp(2 * own, ivec2(1), max(size - 2, 1));
    vec3 here = position_at(texel);
    vec3 across = step_along(texel, ivec2(1, 0), here), down = step_along(texel, ivec2(0, 1), here);
    vec3 normal = cross(normalize(down), normalize(across));

    normal *= inversesqrt(max(dot(normal, normal), 1e-12));

    float seen_height = 2.0 * length(frame.up) * dot(here, frame.forward);
    float share = clamp(reach / seen_height, SMALLEST_RADIUS, LARGEST_RADIUS);
    float radius = share * seen_height;

    int order = (own.x & 3) + 4 * (own.y & 3);
    float angle = float(order) * (6.2831853 / 16.0), start = float(order * 7 & 15) / 16.0;
    vec2 direction = vec2(cos(angle), sin(angle));
    float hidden = 0.0;

    for (int i = 0; i < TAP_COUNT; i++) {
        float along = (float(i) + start) / float(TAP_COUNT);
        float pixels = 2.0 + along * (0.5 + 0.5 * along) * share * float(size.y);
        ivec2 tap = clamp(texel + ivec2(direction * pixels), ivec2(0), size - 1);
        vec3 offset = (position_at(tap) - here) / radius;
        float squared = dot(offset, offset);
        float elevation = dot(offset, normal) * inversesqrt(squared + 1e-5);

        hidden += max(elevation - LEAST_ELEVATION, 0.0) * max(1.0 - 0.25 * squared, 0.0);
        direction = GOLDEN_TURN * direction;
    }

    estimate = vec2(hidden * (STRENGTH / float(TAP_COUNT)) * clearness_at(here), log2(seen_height / reach));
}
