/* A shell that has no cube map, and bends the scene's own picture instead. Where that does not hold what a bent
   ray would meet, the ray goes straight. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/cloak/shaders/shell.glsl"

layout(set = 1, binding = 0) uniform sampler2D scene_color;
layout(set = 1, binding = 1) uniform sampler2D scene_depth;

/* In radii. Without perspective a longer ray would stray without bound. */
const float LONGEST_FLAT_RAY = 2.0;

/* From this surface to the scene's behind it. */
float length_of_ray(float depth)
{
    float if_flat = clamp((gl_FragCoord.z - depth) * cloak.depth_range, 0.0, LONGEST_FLAT_RAY * cloak.radius);
    float in_perspective = length(position) * max(gl_FragCoord.z / max(depth, 1e-3 * gl_FragCoord.z) - 1.0, 0.0);

    return mix(in_perspective, if_flat, frame.is_flat != 0.0);
}

void main()
{
    shell here = shell_here();
    vec2 straight = gl_FragCoord.xy / vec2(textureSize(scene_depth, 0));
    vec3 met = position + here.bent * length_of_ray(textureLod(scene_depth, straight, 0.0).r);

    vec4 clip = frame.to_clip * vec4(met, 1.0);
    vec2 bent = clamp(0.5 + 0.5 * clip.xy / max(clip.w, 1e-30), 0.0, 1.0);

    /* None of the four pixels that are filtered may lie in front. */
    bool is_hidden = any(greaterThan(textureGather(scene_depth, bent), vec4(gl_FragCoord.z)));

    show_through(here, textureLod(scene_color, is_hidden ? straight : bent, 0.0));
}
