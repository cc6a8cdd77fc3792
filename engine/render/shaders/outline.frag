/* A line where the regions around a pixel differ, and a bevel inside the edge of all that is solid. */

#version 450

layout(set = 1, binding = 0) uniform sampler2D regions;

layout(push_constant) uniform outline_style {
    vec4 color;
} style;

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 pixel;

/* In pixels. The taps are filtered, which smooths the line. */
const vec2 LINE_TAPS[4] = {vec2(0.9, 0.4), vec2(-0.4, 0.9), vec2(-0.9, -0.4), vec2(0.4, -0.9)};
const vec2 TO_LIGHT = vec2(-1.5, -3.0);

const float HIGHLIGHT = 0.1, SHADE = 0.4;

float largest(vec4 channels)
{
    return max(max(channels.x, channels.y), max(channels.z, channels.w));
}

vec4 region_at(vec2 offset)
{
    return textureLod(regions, place + offset / vec2(textureSize(regions, 0)), 0.0);
}

float solid_share(vec4 region)
{
    return min(dot(region, vec4(1.0)), 1.0);
}

void main()
{
    vec4 here = region_at(vec2(0.0));
    vec4 least = here, most = here;

    for (int i = 0; i < 4; i++) {
        vec4 near = region_at(LINE_TAPS[i]);

        least = min(least, near);
        most = max(most, near);
    }

    float line = style.color.a * min(1.2 * largest(most - least), 1.0);
    float highlight = HIGHLIGHT * solid_share(here) * (1.0 - solid_share(region_at(TO_LIGHT)));
    float shade = SHADE * solid_share(here) * (1.0 - solid_share(region_at(-TO_LIGHT)));
    vec4 bevel = vec4(vec3(1.0, 1.0, 0.8) * highlight, highlight + shade) * style.color.a;

    pixel = mix(bevel, vec4(style.color.rgb, 1.0), line);
}
