/* Lays the shells over the scene. The depth test keeps the samples of what is in front of them. */

#version 450

layout(set = 1, binding = 0) uniform sampler2D shells;
layout(set = 1, binding = 1) uniform sampler2D shell_depth;

layout(location = 0) out vec4 pixel;

void main()
{
    float depth = texelFetch(shell_depth, ivec2(gl_FragCoord.xy), 0).r;

    if (depth == 0.0)
        discard;

    gl_FragDepth = depth;
    pixel = texelFetch(shells, ivec2(gl_FragCoord.xy), 0);
}
