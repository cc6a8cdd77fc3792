/* The light that a surface sends to the eye. Lights are given as the brightness of white that faces them. */

#ifndef RENDER_SHADERS_COMMON_LIGHTING_GLSL
#define RENDER_SHADERS_COMMON_LIGHTING_GLSL

#include "atmosphere.glsl"
#include "color.glsl"
#include "sun_shadow.glsl"

const float DIELECTRIC_REFLECTANCE = 0.04;
const float LEAST_ROUGHNESS = 0.1;

/* Brighter pixels would leave jagged edges, as samples are averaged before tone mapping. */
const float BRIGHTEST_HIGHLIGHT = 2.0;

struct surface {
    vec3 position;
    vec3 to_eye;
    vec3 smooth_normal;
    vec3 normal; /* with bumps */
    vec3 albedo;
    float roughness, metallic;
    float openness; /* to the sky, from 0 in a crack to 1 */
};

/* What a surface scatters, and what it mirrors. */
struct reflection {
    vec3 diffuse, specular;
};

vec3 reflectance_of(surface at)
{
    return mix(vec3(DIELECTRIC_REFLECTANCE), at.albedo, at.metallic);
}

float grazing_share(float cosine)
{
    float rest = 1.0 - clamp(cosine, 0.0, 1.0);
    float squared = rest * rest;

    return squared * squared * rest;
}

/* Lambert and GGX (Walter and others 2007), with Schlick's Fresnel term and Hammon's masking (2017). */
void add_light(inout reflection sum, surface at, vec3 to_light, vec3 light)
{
    vec3 halfway = to_light + at.to_eye;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-8));

    float lit = max(dot(at.normal, to_light), 0.0);
    float seen = max(dot(at.normal, at.to_eye), 0.02);
    float aligned = max(dot(at.normal, halfway), 0.0);

    float width = max(at.roughness, LEAST_ROUGHNESS);
    width *= width;

    float peak = width / (aligned * aligned * (width * width - 1.0) + 1.0);
    float unmasked = 0.5 / mix(2.0 * lit * seen, lit + seen, width);
    vec3 fresnel = mix(reflectance_of(at), vec3(1.0), grazing_share(dot(halfway, to_light)));

    sum.diffuse += light * lit;
    sum.specular += light * min(fresnel * (peak * peak * unmasked * lit), BRIGHTEST_HIGHLIGHT);
}

/* The sky from above, the ground from below, and a little more from the side of the sun. */
vec3 ambient_light(vec3 normal)
{
    const float exposure = 0.58;

    vec3 above = mix(frame.sky, frame.horizon, 0.5 - 0.2 * normal.y);
    above = mix(above, vec3(luminance(above)), 0.3);

    float sunward = 1.0 + 0.25 * dot(normal.xz, frame.to_sun.xz);
    return mix(frame.ground, above, 0.5 + 0.5 * normal.y) * (exposure * sunward);
}

/* The share of its surroundings that a surface mirrors. Rough ones gain little at a grazing angle. */
vec3 mirrored_share(surface at)
{
    vec3 head_on = reflectance_of(at);
    float gloss = 1.0 - at.roughness;

    /* At a silhouette a smooth normal may face away, which must not draw a bright line there. */
    float facing = max(dot(at.normal, at.to_eye), 0.25 * at.roughness + 0.04);

    return mix(head_on, max(head_on, gloss * gloss), grazing_share(facing));
}

void add_surroundings(inout reflection sum, surface at)
{
    vec3 mirrored = reflect(-at.to_eye, at.normal);
    vec3 sharp = mix(frame.ground, air_color(mirrored), smoothstep(-0.4, 0.0, mirrored.y));
    vec3 ambient = ambient_light(at.normal);

    sum.diffuse += ambient * at.openness;
    sum.specular += mix(sharp, ambient, at.roughness) * mirrored_share(at) * at.openness;
}

/* It is at the eye, where a highlight would only be a glare in the middle of the picture. */
void add_lamp(inout reflection sum, surface at)
{
    vec3 light = frame.lamp / (1.0 + dot(at.position, at.position) * frame.lamp_falloff);

    light *= 0.2 + 0.8 * max(dot(at.normal, at.to_eye), 0.0);
    sum.diffuse += light;
    sum.specular += light * at.albedo * (0.6 * at.metallic);
}

reflection reflect_all_light(surface at)
{
    reflection sum = reflection(vec3(0.0), vec3(0.0));

    add_light(sum, at, frame.to_sun, frame.sun * sunlight_at(at.position, at.smooth_normal));
    add_surroundings(sum, at);
    add_lamp(sum, at);

    sum.diffuse *= at.albedo * (1.0 - at.metallic);
    return sum;
}

/* The finished pixel of an opaque surface. */
vec4 shade_opaque(surface at, vec3 emission)
{
    reflection light = reflect_all_light(at);

    return vec4(fogged(light.diffuse + light.specular + emission, at.position, at.to_eye), 1.0);
}

#endif
