#version 460
#extension GL_GOOGLE_include_directive : require

/* The quad of a panel, a glyph or a glyph's halo. */

#include "quad.glsl"

struct sheet_quad {
    vec4 bounds;
    uvec2 field;
    uint color;
    float rounding;
};

layout(binding = 0, std430) readonly buffer quad_block {
    sheet_quad quads[];
};

layout(location = 0) flat out vec4 bounds;
layout(location = 1) flat out vec4 field;
layout(location = 2) flat out vec4 color;
layout(location = 3) flat out float rounding;

void main()
{
    sheet_quad quad = quads[quad_number()];

    bounds = quad.bounds;
    field = vec4(quad.field.x & 0xFFFF, quad.field.x >> 16, quad.field.y & 0xFFFF, quad.field.y >> 16);
    color = premultiplied_color(quad.color);
    rounding = quad.rounding;

    vec2 corner = mix(floor(bounds.xy), ceil(bounds.zw), quad_corner());

    gl_Position = clip_position_of(clamp(corner, vec2(0), screen_size));
}
