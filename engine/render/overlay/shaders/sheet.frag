#version 460
#extension GL_GOOGLE_include_directive : require

/* Panels and glyphs, each from the signed distance to its outline. */

const float FONT_SPREAD = 12; /* as in font.h */

layout(binding = 1) uniform sampler2D atlas;

layout(location = 0) flat in vec4 bounds;
layout(location = 1) flat in vec4 field;
layout(location = 2) flat in vec4 color;
layout(location = 3) flat in float rounding;

layout(location = 0) out vec4 result;

float panel_coverage()
{
    vec2 beyond = max(bounds.xy - gl_FragCoord.xy, gl_FragCoord.xy - bounds.zw) + rounding;
    float outside = length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - rounding;

    return clamp(0.5 - outside, 0, 1);
}

/* Texels inside the glyph's outline, at an offset in pixels. */
float depth_in_glyph(vec2 offset)
{
    vec2 share = (gl_FragCoord.xy + offset - bounds.xy) / (bounds.zw - bounds.xy);
    vec2 texel = clamp(mix(field.xy, field.zw, share), field.xy + 0.5, field.zw - 0.5);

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
    float reach = min(rounding / pixels_per_texel, FONT_SPREAD - 0.5);

    return smoothstep(-reach, -0.3 * reach, depth_in_glyph(vec2(0)));
}

void main()
{
    if (field.z == 0) {
        result = color * panel_coverage();
        return;
    }

    float pixels_per_texel = (bounds.z - bounds.x) / (field.z - field.x);

    result = color * (rounding > 0 ? halo_coverage(pixels_per_texel) : glyph_coverage(pixels_per_texel));
}
