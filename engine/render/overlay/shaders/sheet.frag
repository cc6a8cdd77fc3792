#version 460
#extension GL_GOOGLE_include_directive : require

/* Figures and glyphs, each from the signed distance to its outline. */

const float FONT_SPREAD = 12; /* as in font.h */

const uint QUAD_GLYPH = 0, QUAD_PANEL = 1, QUAD_TRIANGLE = 2; /* as in sheet.h */

layout(binding = 1) uniform sampler2D atlas;

layout(location = 0) flat in vec4 bounds;
layout(location = 1) flat in vec4 numbers;
layout(location = 2) flat in vec2 last_numbers;
layout(location = 3) flat in vec4 color;
layout(location = 4) flat in float reach;
layout(location = 5) flat in uint kind;

layout(location = 0) out vec4 result;

float coverage_at(float pixels_outside)
{
    return clamp(0.5 - pixels_outside, 0, 1);
}

/* The fade eases in and out, so that neither of its ends shows as an edge. */
float panel_coverage()
{
    vec2 beyond = max(bounds.xy - gl_FragCoord.xy, gl_FragCoord.xy - bounds.zw) + reach;
    float outside = length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - reach;

    return coverage_at(outside) * (1 - numbers.x * smoothstep(bounds.x, bounds.z, gl_FragCoord.x));
}

/* The distance to an edge, and which side of it the pixel is on. */
vec2 beside_edge(vec2 from, vec2 to)
{
    vec2 along = to - from, offset = gl_FragCoord.xy - from;
    float share = clamp(dot(offset, along) / max(dot(along, along), 1e-6), 0, 1);

    return vec2(length(offset - share * along), sign(along.x * offset.y - along.y * offset.x));
}

float triangle_coverage()
{
    vec2 a = beside_edge(numbers.xy, numbers.zw);
    vec2 b = beside_edge(numbers.zw, last_numbers);
    vec2 c = beside_edge(last_numbers, numbers.xy);
    float to_outline = min(a.x, min(b.x, c.x));
    bool is_inside = abs(a.y + b.y + c.y) == 3;

    return coverage_at((is_inside ? -to_outline : to_outline) - reach);
}

float arc_coverage()
{
    vec2 offset = gl_FragCoord.xy - numbers.xy, middle = numbers.zw;
    float radius = last_numbers.x, half_sweep = last_numbers.y;
    float from_center = length(offset);
    float from_middle = atan(abs(middle.x * offset.y - middle.y * offset.x), dot(middle, offset) + 1e-6);

    /* A ring as wide as its diameter is a disc, with no inner edge. */
    float inner = radius > reach ? radius - reach - from_center : -1;
    float outside = max(from_center - radius - reach, inner);

    return coverage_at(outside) * coverage_at((from_middle - half_sweep) * max(from_center, 0.5));
}

/* Texels inside the glyph's outline, at an offset in pixels. */
float depth_in_glyph(vec2 offset)
{
    vec2 share = (gl_FragCoord.xy + offset - bounds.xy) / (bounds.zw - bounds.xy);
    vec2 texel = clamp(mix(numbers.xy, numbers.zw, share), numbers.xy + 0.5, numbers.zw - 0.5);

    return (2 * textureLod(atlas, texel / textureSize(atlas, 0), 0).r - 1) * FONT_SPREAD;
}

/* Four samples, since a stem of small text is thinner than a pixel, which one distance cannot tell. */
float glyph_coverage(float pixels_per_texel)
{
    vec4 depths = vec4(depth_in_glyph(vec2(-0.25, -0.25)), depth_in_glyph(vec2(0.25, -0.25)),
                       depth_in_glyph(vec2(-0.25, 0.25)), depth_in_glyph(vec2(0.25, 0.25)));
    float coverage = dot(clamp(2 * pixels_per_texel * depths + 0.5, 0, 1), vec4(0.25));

    /* Blending is linear, which makes light text look heavy and dark text look thin. */
    float brightness = dot(color.rgb, vec3(0.3, 0.6, 0.1)) / max(color.a, 1e-3);

    return mix(1 - (1 - coverage) * (1 - coverage), pow(coverage, 1.4), sqrt(brightness));
}

float halo_coverage(float pixels_per_texel)
{
    float texels = min(reach / pixels_per_texel, FONT_SPREAD - 0.5);

    return smoothstep(-texels, -0.3 * texels, depth_in_glyph(vec2(0)));
}

float text_coverage()
{
    float pixels_per_texel = (bounds.z - bounds.x) / (numbers.z - numbers.x);

    return reach > 0 ? halo_coverage(pixels_per_texel) : glyph_coverage(pixels_per_texel);
}

void main()
{
    if (kind == QUAD_GLYPH)
        result = color * text_coverage();
    else if (kind == QUAD_PANEL)
        result = color * panel_coverage();
    else if (kind == QUAD_TRIANGLE)
        result = color * triangle_coverage();
    else
        result = color * arc_coverage();
}
