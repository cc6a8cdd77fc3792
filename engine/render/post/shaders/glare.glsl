/* The part of a colour that blooms. */

#ifndef RENDER_POST_SHADERS_GLARE_GLSL
#define RENDER_POST_SHADERS_GLARE_GLSL

/* No pixel gives more, so that a lone sparkle cannot light up the picture. */
const float STRONGEST_GLARE = 64.0;

const float GREATEST_HALF_FLOAT = 65504.0;

float peak_of(vec3 color)
{
    return max(color.r, max(color.g, color.b));
}

/* Light that has overflowed, or is negative or no number, must not spread. This goes by the bits, since a
   compiler may take it that there are no NaNs. */
vec3 finite_light(vec3 light)
{
    const uint bits_of_infinity = 0x7F800000u;
    bvec3 is_no_light = greaterThan(floatBitsToUint(light), uvec3(bits_of_infinity));

    return mix(min(light, GREATEST_HALF_FLOAT), vec3(0.0), is_no_light);
}

/* It keeps the hue, and sets in gently from a brightness of 1. */
vec3 glare_of(vec3 color)
{
    float peak = max(peak_of(color), 1.0);
    float excess = (peak - 1.0) * (peak - 1.0) / peak;

    return color * (excess / (peak * (1.0 + excess / STRONGEST_GLARE)));
}

#endif
