/* The light that one point, spot, sphere or tube gives. All are one shape, so no pixel branches by kind.

   Scattered light is the exact irradiance of a glowing segment. A highlight is that of the point of the light
   that is nearest to the mirrored ray, dimmed by as much as that widens it (Karis 2013).
   Functions that take no position take a light that is measured from the point which it shines on. */

#ifndef RENDER_LIGHTS_SHADERS_LIGHT_SHAPES_GLSL
#define RENDER_LIGHTS_SHADERS_LIGHT_SHAPES_GLSL

#include "brdf.glsl"
#include "light_record.glsl"

/* A point has no size, and would be endlessly bright where it touches a surface. */
const float LEAST_AREA = 1e-12;

float inverse_length(vec3 v)
{
    return inversesqrt(max(dot(v, v), 1e-30));
}

bool is_within_reach(light_record light, vec3 position)
{
    vec3 to_nearest = nearest_along(light.start - position, light.span);

    return (length(to_nearest) - light.radius) * light.inverse_reach < 1.0;
}

/* The share that its reach and its cone leave, given the way to the nearest point of its axis. */
float share_reaching(light_record light, vec3 to_nearest)
{
    float nearness = inverse_length(to_nearest);
    float gone = clamp((1.0 / nearness - light.radius) * light.inverse_reach, 0.0, 1.0);
    float cosine = -nearness * dot(light.axis, to_nearest);
    float cone = clamp(light.cone_slope * cosine + light.cone_offset, 0.0, 1.0);
    float left = (1.0 - (gone * gone) * (gone * gone)) * cone;

    return left * left;
}

/* What a segment of intensity 1 sends to the origin. */
struct arrival {
    vec3 direction;
    float strength;  /* the irradiance on what faces that way */
    float half_sine; /* of half of the angle that it fills */
};

/* With a and b the ends' directions, the integral along it is 2 (a + b) / (|first| |last| |a + b|^2). */
arrival arrival_from(light_record light)
{
    vec3 first = light.start, last = light.start + light.span;
    vec2 nearness = vec2(inverse_length(first), inverse_length(last));
    vec3 a = first * nearness.x, b = last * nearness.y;
    float narrowness = inverse_length(a + b);
    float most = 1.0 / max(light.radius * light.radius, LEAST_AREA);
    float strength = min(2.0 * narrowness * nearness.x * nearness.y, most);

    return arrival((a + b) * narrowness, strength, 0.5 * length(a - b));
}

/* Cuts off the part of a light that is too far below a surface's horizon to show above it. */
light_record part_above(light_record light, vec3 normal)
{
    vec2 heights = vec2(dot(light.start, normal), dot(light.start + light.span, normal)) + light.radius;
    vec2 cut = max(-heights, 0.0) / max(abs(heights.x) + abs(heights.y), 1e-30);
    float left = max(1.0 - cut.x - cut.y, 0.0);

    light.start += light.span * cut.x;
    light.span *= left;
    light.brightness *= left;
    return light;
}

/* Lambert's cosine for a ball, by the sine of its angular radius: exact above the horizon. While it sets,
   this is a quartic that meets the true curve at both ends, with a sag that is fitted to its middle. */
float cosine_of_ball(float cosine, float sine)
{
    float sag = 0.605 - 1.3 * sine * sine;
    float risen = clamp(0.5 + 0.5 * cosine / max(sine, 1e-30), 0.0, 1.0), sunk = 1.0 - risen;

    return max(cosine, sine * risen * risen * (1.0 - sag * sunk * sunk));
}

vec3 nearest_to_ray(light_record light, vec3 ray)
{
    vec3 start_aside = light.start - ray * dot(light.start, ray);
    vec3 span_aside = light.span - ray * dot(light.span, ray);
    float along = share_to_nearest(start_aside, span_aside);
    vec3 center = light.start + light.span * along, aside = start_aside + span_aside * along;

    return center - aside * min(light.radius * inverse_length(aside), 1.0);
}

void add_shaped_light(inout reflection sum, surface at, light_record light)
{
    light.start -= at.position;

    vec3 to_nearest = nearest_along(light.start, light.span);
    light_record risen = part_above(light, at.normal);
    arrival arriving = arrival_from(risen);
    vec3 brightness = risen.brightness * (arriving.strength * share_reaching(light, to_nearest));
    float ball_sine = min(light.radius * inverse_length(to_nearest), 1.0);

    sum.diffuse += brightness * cosine_of_ball(dot(at.normal, arriving.direction), ball_sine);

    /* A ball widens the highlight both ways, and a tube further along one. */
    float roughness = max(at.roughness, LEAST_ROUGHNESS), width = roughness * roughness;
    vec2 widened = width + 0.5 * (ball_sine + vec2(0.0, arriving.half_sine));
    vec3 to_highlight = nearest_to_ray(risen, reflect(-at.to_eye, at.normal));
    reflection highlight = reflection(vec3(0.0), vec3(0.0));

    add_light(highlight, at, to_highlight * inverse_length(to_highlight), brightness);
    sum.specular += highlight.specular * (width * width / (widened.x * widened.y));
}

/* The brightness of white that faces the light. */
vec3 light_arriving(vec3 position, light_record light)
{
    light.start -= position;

    float share = share_reaching(light, nearest_along(light.start, light.span));

    return light.brightness * (arrival_from(light).strength * share);
}

#endif
