#version 460

/* Shows what the other passes left: coverage as red, depth as green, layers as blue, and tiles as alpha. */

layout(set = 0, binding = 0) uniform sampler2D coverage;
layout(set = 0, binding = 1) uniform sampler2D depth;
layout(set = 0, binding = 2) uniform samplerCube layers;
layout(set = 0, binding = 3) readonly buffer Tiles { uint tiles[]; };

layout(location = 0) out vec4 color;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);

    /* Towards the upper left corner of each. */
    vec3 first_faces[] = {vec3(2, 1, 1), vec3(-2, 1, -1), vec3(-1, 2, -1)};

    color = vec4(texelFetch(coverage, pixel, 0).r, texelFetch(depth, pixel, 0).r,
                 texture(layers, first_faces[pixel.x % 3]).r / 5, tiles[tiles.length() - 1] / 255.0);
}
