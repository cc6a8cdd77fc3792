#version 460

/* Copies one level of one layer of an image. */

layout(binding = 0) uniform sampler2DArray source;

layout(push_constant) uniform choice
{
    int layer, level;
};

layout(location = 0) out vec4 color;

void main()
{
    color = texelFetch(source, ivec3(gl_FragCoord.xy, layer), level);
}
