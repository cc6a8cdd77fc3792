/* Rolls off the highlights, and lays the scene over the background by how much of a pixel it covers. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "color.glsl"
#include "frame.glsl"

layout(set = 1, binding = 0) uniform sampler2D scene;
layout(set = 1, binding = 1) uniform sampler2D occlusion;

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 pixel;

/* Below it colours stay as they are. Above, each channel nears 1 on its own, so the brightest turn white. */
const float KNEE = 0.6;

vec3 tone_mapped(vec3 color)
{
    vec3 excess = max(color - KNEE, 0.0) / (1.0 - KNEE);

    return min(color, KNEE) + (1.0 - KNEE) * (1.0 - exp(-excess));
}

/* Occlusion is known only after lighting. What is bright is taken to be in the sun, and is dimmed less. */
vec3 occluded(vec3 color)
{
    float hidden = textureLod(occlusion, place, 0.0).r;

    return color * (1.0 - hidden * mix(0.88, 0.5, min(1.5 * luminance(color), 1.0)));
}

void main()
{
    vec4 covered = textureLod(scene, place, 0.0);
    vec3 color = tone_mapped(occluded(covered.rgb / max(covered.a, 1e-4)));
    float alpha = mix(frame.background.a, 1.0, covered.a);

    pixel = vec4(mix(frame.background.rgb, color, covered.a), alpha);
}
