/* Places a vertex for any of the shaders that light it. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/batch/vertex.glsl"

#include "color.glsl"
#include "frame.glsl"

#define VARYING out
#include "varyings.glsl"

invariant gl_Position;

void main()
{
    placed_vertex placed = place_vertex();
    bool has_normal = (draw_flags & DRAW_LACKS_NORMALS) == 0u;

    gl_Position = frame.to_clip * vec4(placed.position, 1.0);
    position = placed.position;
    normal = has_normal ? placed.normal : vec3(0.0);
    own_position = placed.own_position;
    own_normal = has_normal ? placed.own_normal : vec3(0.0);
    uv = placed.uv;
    paint = vec4(linear_of_srgb(placed.color.rgb), placed.color.a);
    low_weights = placed.weights[0];
    high_weights = placed.weights[1];
    material_and_tint = uvec2(placed.material, draw_tint);
}
