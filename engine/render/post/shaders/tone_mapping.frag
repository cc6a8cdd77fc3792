/* Tone mapping for a scene with one sample a pixel. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "tone_mapping.glsl"

layout(set = 1, binding = 0) uniform sampler2D scene;

void main()
{
    pixel = shown(textureLod(scene, place, 0.0), veil_here());
}
