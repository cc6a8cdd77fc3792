/* A map's materials, in their own colours, with relief that is lit from the upper left. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "fragment.glsl"

const vec2 RELIEF = vec2(0.3, -0.45);

/* Detail at the scale of the picture, for zooms at which the swatch itself is a blur or a single colour. */
vec4 zoom_detail(material stuff, vec2 across, vec2 down)
{
    vec2 at = position.xy * frame.zoom_repeats + frame.zoom_offset;
    vec4 coarse = swatch_at(at, across, down, stuff.broad_layer);
    vec4 fine = swatch_at(4.0 * at, 4.0 * across, 4.0 * down, stuff.broad_layer);

    return mix(coarse, fine, frame.zoom_blend);
}

grain map_grain(material stuff)
{
    vec2 across = dFdx(uv), down = dFdy(uv);
    vec2 zoom_across = dFdx(position.xy) * frame.zoom_repeats;
    vec2 zoom_down = dFdy(position.xy) * frame.zoom_repeats;

    if (!has(stuff, HAS_SWATCH))
        return NO_GRAIN;

    /* Doublings of a pixel's size over a texel's. */
    float level = log2(max(length(across) * stuff.repeats * float(textureSize(swatches, 0).x), 1e-9));
    float too_near = smoothstep(0.5, 3.0, -level), too_far = smoothstep(4.5, 7.0, level);

    vec4 texel = layered_swatch(stuff, uv, across, down);
    float shade = texel.x * (1.0 + dot(texel.zw, RELIEF) * (1.0 - 0.6 * too_near));

    if (too_near + too_far > 0.0) {
        vec4 detail = zoom_detail(stuff, zoom_across, zoom_down);

        shade *= mix(1.0, detail.x * (1.0 + dot(detail.zw, RELIEF)), too_near + too_far);
    }

    return grain(max(shade, 0.0), texel.y, vec2(0.0));
}

void main()
{
    material stuff = own_material();
    coat covering = coat_of(stuff, map_grain(stuff));
    vec4 color = covering.color * paint * image_color(stuff, uv);

    /* It is a drawing, so it neither follows the exposure nor blooms. */
    pixel = vec4(min(tinted(color.rgb, covering.detail.shade) + covering.emission, 1.0) / frame.exposure, 1.0);
    pixel *= has(stuff, IS_TRANSLUCENT) ? color.a : 1.0;
}
