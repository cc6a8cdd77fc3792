/* Places a vertex in the scene, or on a face of a cube. */

#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_multiview : require

#include "render/cloak/shaders/cloak.glsl"
#include "surface_vertex.glsl"

layout(location = CLOAK_LOCATION) flat out float cloaked_share;

void main()
{
    vec3 placed = hand_on_vertex();
    vec3 on_face = on_cube_face(in_cube_space(placed - cloak.eye), gl_ViewIndex);
    vec4 in_cube = vec4(on_face.xy, CUBE_NEAR * cloak.eye_radius, on_face.z);

    gl_Position = cloak.is_cube ? in_cube : frame.to_clip * vec4(placed, 1.0);
    cloaked_share = draw_cloak();
}
