/* Unpacks and places a vertex of the pool. pool/layout.h has the same structs in C. */

#ifndef RENDER_BATCH_VERTEX_GLSL
#define RENDER_BATCH_VERTEX_GLSL

#include "render/batch/normals.glsl"
#include "render/batch/tangent.glsl"

layout(location = 0) in vec3 vertex_high;
layout(location = 1) in uint vertex_low;
layout(location = 2) in uvec2 vertex_uv_or_weights;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in uint vertex_normal_and_material;

layout(location = 5) in vec3 draw_x_axis;
layout(location = 6) in vec3 draw_y_axis;
layout(location = 7) in vec3 draw_z_axis;
layout(location = 8) in vec3 draw_anchor_high;
layout(location = 9) in vec3 draw_anchor_low;
layout(location = 10) in vec3 draw_wrapped_anchor;
layout(location = 11) in uint draw_tint; /* 0xRRGGBBAA */
layout(location = 12) in uint draw_flags;

const uint DRAW_IS_FLAT = 1u;
const uint DRAW_IS_BLENDED = 2u;
const uint DRAW_LACKS_NORMALS = 4u;

struct placed_vertex {
    vec3 position; /* from the frame's anchor, along the world's axes */
    vec3 normal;
    vec4 tangent; /* as unpack_tangent gives it */

    /* In the drawn thing's own space, for textures that are projected. The position is wrapped. */
    vec3 own_position;
    vec3 own_normal;

    vec2 uv;
    vec4 weights[2]; /* zero unless the draw is blended */
    vec4 color;      /* as the mesh has it */
    uint material; /* the triangle's only at its first vertex, so pass it on flat */
};

/* From 0, plain to see, to 1. */
float draw_cloak()
{
    return unpackUnorm2x16(draw_flags).y;
}

/* Takes the drawn thing's own directions to the world's, but not to their true lengths. */
mat3 draw_axes()
{
    return near_unit_size(mat3(draw_x_axis, draw_y_axis, draw_z_axis));
}

/* Near the anchor the first difference is exact, however far both lie from the origin. */
vec3 own_offset_from_anchor()
{
    const uint exponent_bits = 0x7F800000u;
    const float step_over_power = 1.0 / 8589934592.0; /* 2^-23 for the last place, and 2^-10 of that */

    ivec3 steps = ivec3(uvec3(vertex_low) << uvec3(22, 12, 2)) >> 22;
    vec3 powers = uintBitsToFloat(floatBitsToUint(vertex_high) & exponent_bits);

    precise vec3 low = vec3(steps) * (powers * step_over_power);
    precise vec3 offset = (vertex_high - draw_anchor_high) + (low - draw_anchor_low);
    return offset;
}

/* All that a depth pass needs. */
vec3 place_position()
{
    vec3 own = own_offset_from_anchor();

    precise vec3 position = draw_x_axis * own.x + draw_y_axis * own.y + draw_z_axis * own.z;
    return position;
}

placed_vertex place_vertex()
{
    bool is_blended = (draw_flags & DRAW_IS_BLENDED) != 0u;
    uvec2 weights = is_blended ? vertex_uv_or_weights : uvec2(0);
    placed_vertex placed;

    placed.position = place_position();
    placed.own_position = own_offset_from_anchor() + draw_wrapped_anchor;
    placed.own_normal = unpack_normal(vertex_normal_and_material);
    placed.normal = normal_through(draw_axes(), placed.own_normal);
    placed.uv = is_blended ? vec2(0.0) : uintBitsToFloat(vertex_uv_or_weights);
    placed.weights[0] = unpackUnorm4x8(weights.x);
    placed.weights[1] = unpackUnorm4x8(weights.y);
    placed.tangent = unpack_tangent(placed.own_normal, vertex_low, packUnorm4x8(vertex_color));
    placed.tangent = tangent_through(draw_axes(), placed.tangent);
    placed.color = color_beside_tangent(vertex_color, vertex_low);
    placed.material = vertex_normal_and_material >> 20;
    return placed;
}

#endif
