/* The light that comes from all around. */

#ifndef RENDER_SHADERS_COMMON_SURROUNDINGS_GLSL
#define RENDER_SHADERS_COMMON_SURROUNDINGS_GLSL

#include "atmosphere.glsl"
#include "brdf.glsl"
#include "color.glsl"
#include "render/sky/shaders/image_light.glsl"

layout(constant_id = 3) const bool HAS_IMAGE_LIGHT = false;

/* The sky from above, the ground from below, and a little more from the side of the sun. */
vec3 ambient_light(vec3 normal)
{
    const float exposure = 0.58;

    vec3 above = mix(frame.sky, frame.horizon, 0.5 - 0.2 * normal.y);
    above = mix(above, vec3(luminance(above)), 0.3);

    float sunward = 1.0 + 0.25 * dot(normal.xz, frame.to_sun.xz);
    vec3 by_day = mix(frame.ground, above, 0.5 + 0.5 * normal.y) * (exposure * sunward);

    return mix(by_day, mix(frame.ground, frame.sky, 0.5 + 0.5 * normal.y), frame.has_sky_map);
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

/* What the surface of a dielectric mirrors does not get in to be scattered. */
float dielectric_share(surface at)
{
    at.metallic = 0.0;
    return mirrored_share(at).g;
}

void add_ambient_light(inout reflection sum, surface at)
{
    vec3 mirrored = reflect(-at.to_eye, at.normal);
    vec3 sharp = mix(frame.ground, air_color(mirrored), smoothstep(-0.4, 0.0, mirrored.y));
    vec3 ambient = ambient_light(at.normal);

    sum.diffuse += ambient * ((1.0 - dielectric_share(at)) * at.openness);
    sum.specular += mix(sharp, ambient, at.roughness) * mirrored_share(at) * at.openness;
}

void add_surroundings(inout reflection sum, surface at)
{
    if (HAS_IMAGE_LIGHT)
        add_image_light(sum, at);
    else
        add_ambient_light(sum, at);
}

#endif
