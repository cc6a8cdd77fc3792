#version 460
#extension GL_GOOGLE_include_directive : require

/* A quad around a stroke, with room for its round ends and its soft edge. */

#include "quad.glsl"

struct screen_stroke {
    vec3 from;
    uint color;
    vec3 to;
    float width;
};

layout(binding = 0, std430) readonly buffer stroke_block {
    screen_stroke strokes[];
};

layout(location = 0) out vec2 place;
layout(location = 1) flat out vec4 shape;
layout(location = 2) flat out vec4 color;
layout(location = 3) out vec2 screen_share;

void main()
{
    screen_stroke stroke = strokes[quad_number()];
    vec2 span = stroke.to.xy - stroke.from.xy;
    float span_length = length(span);
    vec2 along = span_length > 1e-3 ? span / span_length : vec2(1, 0);

    /* One that is thinner than a pixel is fainter instead. */
    float radius = max(stroke.width, 1) / 2;
    float reach = radius + 0.5;

    place = mix(vec2(-reach), vec2(span_length + reach, reach), quad_corner());
    shape = vec4(max(span_length, 1e-3), radius, stroke.from.z, stroke.to.z);
    color = premultiplied_color(stroke.color) * min(stroke.width, 1);
    gl_Position = clip_position_of(stroke.from.xy + place.x * along + place.y * vec2(-along.y, along.x));
    screen_share = 0.5 * gl_Position.xy + 0.5;
}
