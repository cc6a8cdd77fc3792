/* Places a vertex in the shadow map that is being drawn. */

#ifndef RENDER_SHADOWS_CASTER_GLSL
#define RENDER_SHADOWS_CASTER_GLSL

#extension GL_EXT_multiview : require

#include "render/batch/vertex.glsl"
#include "shadow_map.glsl"

layout(push_constant) uniform caster_views {
    sun_space sun;
    shadow_box boxes[CASCADE_COUNT];
};

vec4 place_caster(vec3 position)
{
    return vec4(place_in_box(sun.axes * position, boxes[gl_ViewIndex], sun), 1.0);
}

#endif
