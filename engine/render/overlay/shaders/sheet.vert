#version 460
#extension GL_GOOGLE_include_directive : require

/* The quad of a figure, a glyph or a glyph's halo. */

#include "quad.glsl"

struct sheet_quad {
    float left, top, right, bottom;
    float numbers[6];
    float reach;
    uint color;
    uint kind;
};

layout(binding = 0, std430) readonly buffer quad_block {
    sheet_quad quads[];
};

layout(location = 0) flat out vec4 bounds;
layout(location = 1) flat out vec4 numbers;
layout(location = 2) flat out vec2 last_numbers;
layout(location = 3) flat out vec4 color;
layout(location = 4) flat out float reach;
layout(location = 5) flat out uint kind;

void main()
{
    sheet_quad quad = quads[quad_number()];

    bounds = vec4(quad.left, quad.top, quad.right, quad.bottom);
    numbers = vec4(quad.numbers[0], quad.numbers[1], quad.numbers[2], quad.numbers[3]);
    last_numbers = vec2(quad.numbers[4], quad.numbers[5]);
    color = premultiplied_color(quad.color);
    reach = quad.reach;
    kind = quad.kind;

    vec2 corner = mix(floor(bounds.xy), ceil(bounds.zw), quad_corner());

    gl_Position = clip_position_of(clamp(corner, vec2(0), screen_size));
}
