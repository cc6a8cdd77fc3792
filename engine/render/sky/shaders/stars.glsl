/* Stars, worked out for each pixel so that they are points at any resolution. The faces of a cube are ruled
   into cells, and a cell holds one star at most. */

#ifndef RENDER_SKY_SHADERS_STARS_GLSL
#define RENDER_SKY_SHADERS_STARS_GLSL

#include "render/sky/shaders/hashing.glsl"

/* A star is a bell this many pixels wide, so its light hardly changes as it moves among them. */
const float STAR_WIDTH = 0.72;

/* The angle of a pixel at which a star's peak is its brightness. Under smaller ones it stays as wide. */
const float STAR_ANGLE = 0.0011;

/* Stars keep this far from the edges of their cell, as a share of its side. */
const float STAR_MARGIN = 0.22;

struct star_view {
    vec2 on_face; /* from -1 to 1 */
    uint face_key;
    float nearness; /* one over the distance to the cube */
    float width;    /* of a star, as an angle */
};

struct star_layer {
    float cells; /* from the middle of a face to its edge */
    float dimmest, brightest;
    float halo;
};

star_view star_view_of(vec3 direction, float pixel_angle, uint seed)
{
    vec3 size = abs(direction);
    uint axis = size.x >= max(size.y, size.z) ? 0u : size.y >= size.z ? 1u : 2u;
    vec3 turned = axis == 0u ? direction.yzx : axis == 1u ? direction.zxy : direction;
    uint face = 2u * axis + uint(turned.z < 0.0);

    return star_view(turned.xy / abs(turned.z), seed + face * CELL_STRIDES.z, abs(turned.z),
                     STAR_WIDTH * max(pixel_angle, 0.6 * STAR_ANGLE));
}

/* From red through white to blue. */
vec3 star_color(float heat)
{
    return mix(vec3(1.0, 0.55, 0.3), vec3(1.0), min(heat * 2.5, 1.0)) *
           mix(vec3(1.0), vec3(0.5, 0.68, 1.1), max(heat * 2.0 - 1.0, 0.0));
}

/* `crowding` is the share of cells that have a star. */
vec3 stars_of(star_layer layer, star_view seen, float crowding)
{
    vec2 in_cells = (seen.on_face + 1.0) * layer.cells;
    uvec2 keys = uvec2(ivec2(in_cells)) * CELL_STRIDES.xy;
    uint bits = scrambled(keys.x + keys.y + seen.face_key + uint(layer.cells));
    vec4 star = unpackUnorm4x8(bits);

    /* The face is seen at a slant, which shortens what points away from its middle. */
    vec2 within = fract(in_cells);
    vec2 offset = (within - mix(vec2(STAR_MARGIN), vec2(1.0 - STAR_MARGIN), star.xy)) / layer.cells;
    float outwards = dot(offset, seen.on_face) * seen.nearness;
    float angle_squared = (dot(offset, offset) - outwards * outwards) * (seen.nearness * seen.nearness);
    float spread = angle_squared / (seen.width * seen.width);

    /* Cells near the cube's corners are small, so fewer have a star. */
    float presence = clamp(12.0 * (crowding * seen.nearness * seen.nearness - star.z), 0.0, 1.0);
    float rank = star.w * star.w;
    float brightness = mix(layer.dimmest, layer.brightest, rank * rank * rank);

    vec2 to_edge = min(within, 1.0 - within);
    float inside = min(min(to_edge.x, to_edge.y) / STAR_MARGIN, 1.0);
    float shape = exp(-spread) + layer.halo / ((1.0 + 0.2 * spread) * (1.0 + 0.2 * spread));

    return star_color(float(bits * CELL_STRIDES.x >> 24) / 255.0) * (presence * brightness * shape * inside);
}

vec3 stars_towards(vec3 direction, float pixel_angle, uint seed, float crowding)
{
    star_view seen = star_view_of(direction, pixel_angle, seed);

    vec3 light = stars_of(star_layer(7.0, 0.8, 9.0, 0.035), seen, 0.75) +
                 stars_of(star_layer(31.0, 0.07, 1.3, 0.0), seen, 0.3 + 0.7 * crowding) +
                 stars_of(star_layer(96.0, 0.03, 0.35, 0.0), seen, 1.3 * crowding);

    /* Spread over larger pixels a star dims, though less than it would, or small pictures would have none. */
    return light * min(STAR_WIDTH * STAR_ANGLE / seen.width, 1.0);
}

#endif
