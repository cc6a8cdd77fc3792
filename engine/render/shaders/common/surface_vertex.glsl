/* Hands a vertex on to any of the shaders that light it. What is translucent fades under a cloak. */

#ifndef RENDER_SHADERS_COMMON_SURFACE_VERTEX_GLSL
#define RENDER_SHADERS_COMMON_SURFACE_VERTEX_GLSL

#include "render/batch/vertex.glsl"

#include "color.glsl"
#include "frame.glsl"

#define VARYING out
#include "varyings.glsl"

invariant gl_Position;

/* Returns its position. */
vec3 hand_on_vertex()
{
    placed_vertex placed = place_vertex();
    bool has_normal = (draw_flags & DRAW_LACKS_NORMALS) == 0u;

    position = placed.position;
    normal = has_normal ? placed.normal : vec3(0.0);
    own_position = placed.own_position;
    own_normal = has_normal ? placed.own_normal : vec3(0.0);
    tangent = placed.tangent;
    uv = placed.uv;
    paint = vec4(linear_of_srgb(placed.color.rgb), placed.color.a * (1.0 - draw_cloak()));
    low_weights = placed.weights[0];
    high_weights = placed.weights[1];
    material_and_tint = uvec2(placed.material, draw_tint);
    return placed.position;
}

#endif
