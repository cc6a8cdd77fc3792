/* Colours each tile by the number of lights that its surfaces loop over. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "local_lights.glsl"

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 pixel;

const float OPACITY = 0.7;

/* For 1, 4, 16, 64 and 256 lights. */
const vec3 HEATS[5] = {vec3(0.0, 0.05, 1.0), vec3(0.0, 1.0, 0.1), vec3(1.0, 0.9, 0.0), vec3(1.0, 0.0, 0.0),
                       vec3(1.0)};

void main()
{
    uint count = lit_view.light_count;

    if (lit_view.has_tiles != 0u)
        count = light_tiles[tile_at(place)].sets[BETWEEN_DEPTHS].count;

    float heat = 0.5 * log2(max(float(count), 1.0));
    vec3 color = HEATS[0];

    for (int i = 1; i < HEATS.length(); i++)
        color = mix(color, HEATS[i], clamp(heat - float(i - 1), 0.0, 1.0));

    pixel = vec4(color, 1.0) * (count > 0u ? OPACITY : 0.0);
}
