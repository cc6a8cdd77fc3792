/* The light that a surface sends to the eye, from every source. material/shading.h lists their bindings. */

#ifndef RENDER_SHADERS_COMMON_LIGHTING_GLSL
#define RENDER_SHADERS_COMMON_LIGHTING_GLSL

#include "render/lights/shaders/local_lights.glsl"

#include "atmosphere.glsl"
#include "render/shadows/shaders/sun_shadow.glsl"
#include "surroundings.glsl"

/* Of each of its two parts, so that a pixel stays finite in half a float. */
const float BRIGHTEST_REFLECTION = 2e4;

/* It is at the eye, where a highlight would only be a glare in the middle of the picture. */
void add_lamp(inout reflection sum, surface at)
{
    vec3 light = frame.lamp / (1.0 + dot(at.position, at.position) * frame.lamp_falloff);

    light *= 0.2 + 0.8 * max(dot(at.normal, at.to_eye), 0.0);
    sum.diffuse += light;
    sum.specular += light * at.albedo * (0.6 * at.metallic);
}

/* Highlights have one bounce only, so a rough surface shows less in them than it would mirror: head on, as
   little as 1 - ln 2 of it. */
float highlights_share(surface at)
{
    float lost = 0.69 * at.roughness * at.roughness * at.roughness * max(dot(at.normal, at.to_eye), 0.0);

    return dielectric_share(at) * (1.0 - lost);
}

reflection reflect_all_light(surface at)
{
    reflection sum = reflection(vec3(0.0), vec3(0.0));

    add_light(sum, at, frame.to_sun, frame.sun * sunlight_at(at.position, at.smooth_normal));
    add_local_lights(sum, at);
    sum.diffuse *= 1.0 - highlights_share(at);

    add_surroundings(sum, at);
    add_lamp(sum, at);

    sum.diffuse *= at.albedo * (1.0 - at.metallic);
    return reflection(min(sum.diffuse, BRIGHTEST_REFLECTION), min(sum.specular, BRIGHTEST_REFLECTION));
}

/* The finished pixel of an opaque surface. */
vec4 shade_opaque(surface at, vec3 emission)
{
    reflection light = reflect_all_light(at);

    return vec4(fogged(light.diffuse + light.specular + emission, at.position, at.to_eye), 1.0);
}

#endif
