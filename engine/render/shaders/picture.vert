/* One triangle over the whole picture, at the furthest depth. */

#version 450

layout(location = 0) out vec2 place; /* from 0 at the top left to 1 */

void main()
{
    place = vec2(gl_VertexIndex & 2, (gl_VertexIndex & 1) * 2);
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
}
