/* A light. lights/light_record.h has the same in C. */

#ifndef RENDER_LIGHTS_SHADERS_LIGHT_RECORD_GLSL
#define RENDER_LIGHTS_SHADERS_LIGHT_RECORD_GLSL

/* It glows within `radius` of the segment from `start` along `span`. Either may be zero. */
struct light_record {
    vec3 start;
    float radius;
    vec3 span;
    float inverse_reach;
    vec3 brightness; /* of white that faces it from a distance of 1 */

    /* A spot is lit from 0 to 1 as the slope times the cosine from its axis, plus the offset. */
    float cone_slope;
    vec3 axis;
    float cone_offset;

    /* All that it lights is within this radius of the segment from this start along `span`. */
    vec3 bound_start;
    float bound_radius;
};

/* How far along a segment, from 0 to 1, it is nearest to the origin. */
float share_to_nearest(vec3 start, vec3 span)
{
    return clamp(-dot(start, span) / max(dot(span, span), 1e-30), 0.0, 1.0);
}

vec3 nearest_along(vec3 start, vec3 span)
{
    return start + span * share_to_nearest(start, span);
}

#endif
