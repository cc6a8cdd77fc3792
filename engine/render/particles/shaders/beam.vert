/* A box around a beam. Unlike a ribbon it covers all the beam's light from any side, and from either end. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/particles/shaders/beam.glsl"

layout(set = 2, binding = 0, std430) readonly buffer beam_block {
    beam_record beams[];
};

layout(location = 0) flat out float front; /* the least distance of its light */
layout(location = 1) flat out beam_record beam;

/* Of a cube from -1 to 1, counter-clockwise from outside. */
vec3 cube_corner(int vertex)
{
    int face = vertex / 6;
    vec2 corner = QUAD_CORNERS[vertex % 6];
    vec3 point = face < 3 ? vec3(corner, 1.0) : vec3(corner.yx, -1.0);

    return face % 3 == 0 ? point : face % 3 == 1 ? point.zxy : point.yzx;
}

/* Right-handed, with the span as its z. */
mat3 axes_along(vec3 span)
{
    vec3 z = dot(span, span) > 1e-30 ? normalize(span) : frame.forward;
    vec3 x = normalize(cross(abs(z.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), z));

    return mat3(x, cross(z, x), z);
}

void main()
{
    beam_record own = beams[gl_VertexIndex / 36];
    vec3 corner = cube_corner(gl_VertexIndex % 36);
    float from_ahead = distance_ahead(own.from), to_ahead = distance_ahead(own.to);
    float reach = reach_of(own, max(own.from_radius, own.to_radius), pixel_height_at(max(from_ahead, to_ahead)));
    vec3 position = (corner.z < 0.0 ? own.from : own.to) + axes_along(own.to - own.from) * (reach * corner);

    beam = own;
    front = max(min(from_ahead, to_ahead) - reach, effects.near);
    gl_Position = frame.to_clip * vec4(position, 1.0);
}
