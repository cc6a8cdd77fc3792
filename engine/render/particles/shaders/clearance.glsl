/* How much room the scene leaves for an effect. */

#ifndef RENDER_PARTICLES_SHADERS_CLEARANCE_GLSL
#define RENDER_PARTICLES_SHADERS_CLEARANCE_GLSL

#include "render/particles/shaders/effect.glsl"

layout(set = 1, binding = 0) uniform sampler2D scene_depth;

/* From the distance at which a fragment's depth is tested, to the surface behind it. A surface in front counts
   as if it were as far behind: it is only one sample's, and the depth test hides the right ones, so a
   silhouette stays smooth. */
float clearance_behind(float front)
{
    return abs(distance_at_depth(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r) - front);
}

#endif
