/* The light of a frame's points, spots, spheres and tubes. */

#ifndef RENDER_LIGHTS_SHADERS_LOCAL_LIGHTS_GLSL
#define RENDER_LIGHTS_SHADERS_LOCAL_LIGHTS_GLSL

#include "brdf.glsl"
#include "frame.glsl"

layout(set = 3, binding = 0) uniform light_uniforms {
    vec3 viewer;
    uint is_elsewhere;
} lit_view;

/* The unit vector from a position to where it is seen from, which need not be the camera. */
vec3 to_viewer_from(vec3 position)
{
    return lit_view.is_elsewhere != 0u ? normalize(lit_view.viewer - position) : to_eye_from(position);
}

void add_local_lights(inout reflection sum, surface at)
{
}

/* The brightness of white dust at a position of this fragment, in front of all that is opaque. */
vec3 local_light_on_dust(vec3 position)
{
    return vec3(0.0);
}

#endif
