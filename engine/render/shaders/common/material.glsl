/* A set's materials and their images. material/material_record.h has the same record in C. */

#ifndef RENDER_SHADERS_COMMON_MATERIAL_GLSL
#define RENDER_SHADERS_COMMON_MATERIAL_GLSL

#include "frame.glsl"

const uint HAS_SWATCH = 1u;
const uint HAS_IMAGE = 2u;
const uint IS_TRIPLANAR = 4u;
const uint RIPPLES = 8u;
const uint IS_TRANSLUCENT = 16u;
const uint IS_TWO_SIDED = 32u;
const uvec2 CLAMPS = uvec2(64u, 128u);
const uvec2 MIRRORS = uvec2(256u, 512u);
const uint IS_PIXELATED = 1024u;

struct material {
    vec4 color;
    vec3 accent;
    float broad_accent;
    vec3 emission;
    float cutoff;
    vec2 finish, accent_finish; /* roughness and metallic */
    float repeats, broad_repeats;
    float layer, broad_layer;
    vec2 image_size;
    float image_layer;
    uint flags;
};

layout(set = 2, binding = 0, std430) readonly buffer material_table {
    material materials[];
};

layout(set = 2, binding = 1) uniform sampler2DArray swatches;
layout(set = 2, binding = 2) uniform sampler2DArray images;

bool has(material stuff, uint flag)
{
    return (stuff.flags & flag) != 0u;
}

/* All layers share a sampler that repeats, so the other ways to wrap are worked out here. */
vec2 wrapped_uv(material stuff, vec2 uv, vec2 pixel_size)
{
    bvec2 mirrors = notEqual(stuff.flags & MIRRORS, uvec2(0u));
    bvec2 has_edges = notEqual(stuff.flags & (CLAMPS | MIRRORS), uvec2(0u));
    vec2 margin = min(max(0.5 / stuff.image_size, pixel_size), 0.5);

    uv = mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), mirrors);
    uv = mix(uv, clamp(uv, margin, 1.0 - margin), has_edges);
    return has(stuff, IS_PIXELATED) ? (floor(uv * stuff.image_size) + 0.5) / stuff.image_size : uv;
}

/* White if it has none. UVs run from the bottom left, and an image's rows from the top. */
vec4 image_color(material stuff, vec2 uv)
{
    vec2 across = dFdx(uv) * frame.footprint, down = dFdy(uv) * frame.footprint;
    vec4 color = vec4(1.0);

    if (has(stuff, HAS_IMAGE)) {
        vec2 at = wrapped_uv(stuff, uv, max(abs(across), abs(down)));
        vec2 flip = vec2(1.0, -1.0);

        color = textureGrad(images, vec3(at * flip, stuff.image_layer), across * flip, down * flip);
    }

    return color;
}

#endif
