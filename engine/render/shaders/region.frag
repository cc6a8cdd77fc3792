/* See region.vert. */

#version 450

layout(location = 0) flat in vec4 corner;
layout(location = 0) out vec4 pixel;

void main()
{
    pixel = corner;
}
