#version 460
#extension GL_EXT_multiview : require

/* Each layer gets its own number. */

layout(location = 0) out vec4 color;

void main()
{
    color = vec4(gl_ViewIndex);
}
