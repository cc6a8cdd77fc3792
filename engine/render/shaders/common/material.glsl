/* A set's materials and their images. material/material_record.h has the same record in C. */

#ifndef RENDER_SHADERS_COMMON_MATERIAL_GLSL
#define RENDER_SHADERS_COMMON_MATERIAL_GLSL

#include "frame.glsl"

const uint HAS_SWATCH = 1u;
const uint IS_TRIPLANAR = 2u;
const uint RIPPLES = 4u;
const uint IS_TRANSLUCENT = 8u;
const uint IS_TWO_SIDED = 16u;
const int IMAGES_SHIFT = 8;

/* The roles of its images. */
const int COLOR_IMAGE = 0, GLOW_IMAGE = 1, FINISH_IMAGE = 2, NORMAL_IMAGE = 3, OCCLUSION_IMAGE = 4;

/* The flags of an image. */
const uvec2 CLAMPS = uvec2(1u, 2u);
const uvec2 MIRRORS = uvec2(4u, 8u);
const uint IS_PIXELATED = 16u;

struct material {
    vec4 color;
    vec3 accent;
    float broad_accent;
    vec3 emission;
    float cutoff;
    vec2 finish, accent_finish; /* roughness and metallic */
    float repeats, broad_repeats;
    float layer, broad_layer;
    vec3 mapped_emission;
    uint flags;
    vec2 mapped_finish;
    uvec2 images[5]; /* flags and layer, width and height */
    float image_repeats, normal_scale, occlusion_strength;
};

layout(set = 2, binding = 0, std430) readonly buffer material_table {
    material materials[];
};

layout(set = 2, binding = 1) uniform sampler2DArray swatches;
layout(set = 2, binding = 2) uniform sampler2DArray color_images;
layout(set = 2, binding = 3) uniform sampler2DArray number_images;

bool has(material stuff, uint flag)
{
    return (stuff.flags & flag) != 0u;
}

bool is_cut_out(material stuff, float alpha, bool is_front)
{
    return alpha < stuff.cutoff || !(is_front || has(stuff, IS_TWO_SIDED));
}

uint flag_of_image(int role)
{
    return 1u << (IMAGES_SHIFT + role);
}

/* Where a pixel lies in a material's images, and how that changes to the next pixels. */
struct image_place {
    vec2 uv, across, down;
};

image_place image_place_of(material stuff, vec2 uv)
{
    float spread = stuff.image_repeats * frame.footprint;

    return image_place(uv * stuff.image_repeats, dFdx(uv) * spread, dFdy(uv) * spread);
}

/* All layers share a sampler that repeats, so the other ways to wrap are worked out here. */
vec2 wrapped_uv(uvec2 image, image_place where)
{
    bvec2 mirrors = notEqual(image.x & MIRRORS, uvec2(0u));
    bvec2 has_edges = notEqual(image.x & (CLAMPS | MIRRORS), uvec2(0u));
    vec2 size = vec2(image.y & 0xFFFFu, image.y >> 16);
    vec2 margin = min(max(0.5 / size, max(abs(where.across), abs(where.down))), 0.5);
    vec2 uv = mix(where.uv, 1.0 - abs(mod(where.uv, 2.0) - 1.0), mirrors);

    uv = mix(uv, clamp(uv, margin, 1.0 - margin), has_edges);
    return (image.x & IS_PIXELATED) != 0u ? (floor(uv * size) + 0.5) / size : uv;
}

/* UVs run from the bottom left, and an image's rows from the top. */
vec4 texel_of(sampler2DArray layers, uvec2 image, image_place where)
{
    const vec2 flip = vec2(1.0, -1.0);

    return textureGrad(layers, vec3(wrapped_uv(image, where) * flip, image.x >> 16), where.across * flip,
                       where.down * flip);
}

/* White if it has none. */
vec4 image_color(material stuff, vec2 uv)
{
    image_place where = image_place_of(stuff, uv);
    bool has_image = has(stuff, flag_of_image(COLOR_IMAGE));

    return has_image ? texel_of(color_images, stuff.images[COLOR_IMAGE], where) : vec4(1.0);
}

#endif
