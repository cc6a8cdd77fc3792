/* What each step along bloom's chain is given. post/bloom.c has the same numbers in C. */

#ifndef RENDER_POST_SHADERS_BLOOM_STEP_GLSL
#define RENDER_POST_SHADERS_BLOOM_STEP_GLSL

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0) uniform sampler2D source;
layout(set = 0, binding = 1, rgba16f) uniform image2D target;

layout(push_constant) uniform bloom_step {
    float source_factor, target_factor;
};

bool is_in_target(ivec2 texel)
{
    return all(lessThan(texel, imageSize(target)));
}

/* The mean of four filtered taps. Both arguments are in the source's texels. */
vec3 source_around(vec2 center, float reach)
{
    vec4 sides = (center.xyxy + vec4(-reach, -reach, reach, reach)) / vec2(textureSize(source, 0)).xyxy;

    return 0.25 * (textureLod(source, sides.xy, 0.0).rgb + textureLod(source, sides.zy, 0.0).rgb +
                   textureLod(source, sides.xw, 0.0).rgb + textureLod(source, sides.zw, 0.0).rgb);
}

#endif
