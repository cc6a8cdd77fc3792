/* How a surface reflects one light, which is given as the brightness of white that faces it. */

#ifndef RENDER_SHADERS_COMMON_BRDF_GLSL
#define RENDER_SHADERS_COMMON_BRDF_GLSL

const float DIELECTRIC_REFLECTANCE = 0.04;
const float LEAST_ROUGHNESS = 0.1;

struct surface {
    vec3 position;
    vec3 to_eye;
    vec3 smooth_normal;
    vec3 normal; /* with bumps */
    float bend;  /* the angle that the smooth normal turns through across a pixel */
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
    sum.specular += light * fresnel * (peak * peak * unmasked * lit);
}

#endif
