#version 460
#extension GL_GOOGLE_include_directive : require

/* A stroke that the scene may hide. It has one depth across its width, so half of it would sink into a
   slanted surface that it lies on. The test allows for the surface's slope. */

#include "stroke.glsl"

layout(binding = 1) uniform sampler2D scene_depth;

float depth_beside(ivec2 offset)
{
    ivec2 size = textureSize(scene_depth, 0); /* which may be less than the screen's */

    return texelFetch(scene_depth, clamp(ivec2(screen_share * size) + offset, ivec2(0), size - 1), 0).r;
}

/* The gentler of the two sides, since the other may be a silhouette. */
float slope_along(ivec2 axis, float here)
{
    return min(abs(depth_beside(axis) - here), abs(depth_beside(-axis) - here));
}

void main()
{
    float scene = depth_beside(ivec2(0));
    float slope = length(vec2(slope_along(ivec2(1, 0), scene), slope_along(ivec2(0, 1), scene)));
    float own = mix(shape.z, shape.w, nearest_along() / shape.x);

    result = own + slope * (shape.y + 1.5) >= scene ? stroke_color() : vec4(0);
}
