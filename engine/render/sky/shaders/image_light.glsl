/* The light of a sky map, but for its sun. sky_binding.c fills in the bindings. */

#ifndef RENDER_SKY_SHADERS_IMAGE_LIGHT_GLSL
#define RENDER_SKY_SHADERS_IMAGE_LIGHT_GLSL

#include "brdf.glsl"
#include "render/sky/shaders/harmonics.glsl"

layout(set = 3, binding = 3) uniform sky_uniforms {
    float roughest_level;
    float table_side;
} image_light;

layout(set = 3, binding = 4) uniform sky_irradiance {
    vec4 terms[HARMONIC_COUNT];
} irradiance;

layout(set = 3, binding = 5) uniform samplerCube mirrored_sky;
layout(set = 3, binding = 6) uniform sampler2D brdf_table;

vec3 brightness_of_white_facing(vec3 normal)
{
    float harmonics[HARMONIC_COUNT] = harmonics_of(normal);
    vec3 sum = vec3(0.0);

    for (int term = 0; term < HARMONIC_COUNT; term++)
        sum += irradiance.terms[term].rgb * harmonics[term];

    return max(sum, 0.0);
}

/* The table counts one bounce among the microfacets. What that misses bounces on, dimmed each time by the mean
   Fresnel term, and leaves in any direction (Fdez-Aguera 2019). So white metal gives back all that it gets. */
vec3 later_bounces(vec3 reflectance, vec2 table)
{
    vec3 onwards = mix(reflectance, vec3(1.0), 1.0 / 21.0) * (1.0 - table.x - table.y);

    return (reflectance * table.x + table.y) * onwards / (1.0 - onwards);
}

/* A mirror that curves fast shows much of the sky in each pixel, and would sparkle with the sharpest level.
   The roughest level's texels are a quarter of a radian wide. */
float level_for(float roughness, float bend)
{
    return max(roughness * image_light.roughest_level, image_light.roughest_level + log2(2.0 * bend + 1e-6));
}

void add_image_light(inout reflection sum, surface at)
{
    float roughness = clamp(at.roughness, 0.0, 1.0);
    float seen = clamp(abs(dot(at.normal, at.to_eye)), 0.01, 1.0);
    vec2 in_table = (vec2(sqrt(seen), roughness) * (image_light.table_side - 1.0) + 0.5) / image_light.table_side;
    vec2 table = textureLod(brdf_table, in_table, 0.0).rg;

    /* A rough lobe leans towards the normal. */
    vec3 lobe = mix(reflect(-at.to_eye, at.normal), at.normal, roughness * roughness * roughness);
    vec3 mirrored = textureLod(mirrored_sky, lobe, level_for(roughness, at.bend)).rgb;
    vec3 scattered = brightness_of_white_facing(at.normal);

    /* Only what the surface of a dielectric does not mirror gets in to be scattered. */
    float dielectric_later = later_bounces(vec3(DIELECTRIC_REFLECTANCE), table).x;
    float entering = 1.0 - (DIELECTRIC_REFLECTANCE * table.x + table.y) - dielectric_later;

    vec3 first = reflectance_of(at) * table.x + table.y;
    vec3 later = mix(vec3(dielectric_later), later_bounces(at.albedo, table), at.metallic);

    sum.diffuse += scattered * (entering * at.openness);
    sum.specular += (mirrored * first + scattered * later) * at.openness;
}

#endif
