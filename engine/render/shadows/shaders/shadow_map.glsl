/* A shadow map is a square box along the sun's light. shadow_map.h has the same in C, and says what each is. */

#ifndef RENDER_SHADOWS_SHADOW_MAP_GLSL
#define RENDER_SHADOWS_SHADOW_MAP_GLSL

const int CASCADE_COUNT = 4;
const float SHADOW_DEPTH_STEPS = 65535.0;

struct sun_space {
    mat3 axes;
    float reach;
};

struct shadow_box {
    vec3 center;
    float half_side;
};

struct shadow_map {
    shadow_box box;
    vec2 corner;
    float layer, side;
};

/* The length over which its depth runs from 0 to 1. */
float depth_range_of(shadow_box box, sun_space sun)
{
    return 2.0 * box.half_side + sun.reach;
}

/* From the sun's space to clip space. */
vec3 place_in_box(vec3 place, shadow_box box, sun_space sun)
{
    vec3 offset = place - box.center;

    return vec3(offset.xy / box.half_side, (offset.z + box.half_side) / depth_range_of(box, sun));
}

#endif
