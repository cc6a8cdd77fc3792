#version 460

/* The half of the picture above and left of its diagonal, or with a reach of 4 all of it. */

layout(constant_id = 0) const uint REACH = 2;

void main()
{
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * REACH - 1, 0.5, 1);
}
