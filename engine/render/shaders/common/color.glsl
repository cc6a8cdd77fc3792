/* Small functions on colours. */

#ifndef RENDER_SHADERS_COMMON_COLOR_GLSL
#define RENDER_SHADERS_COMMON_COLOR_GLSL

/* Within 1% of the true curve, without a power. */
vec3 linear_of_srgb(vec3 encoded)
{
    return encoded * (encoded * (encoded * 0.3053 + 0.6822) + 0.0125);
}

/* From 0xRRGGBBAA. */
vec4 unpack_color(uint bits)
{
    vec4 encoded = unpackUnorm4x8(bits).abgr;

    return vec4(linear_of_srgb(encoded.rgb), encoded.a);
}

float luminance(vec3 color)
{
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

/* From 0 to 1, and unlike its neighbours: the R2 sequence over the pixels (Roberts 2018). */
float dither_at(vec2 pixel)
{
    return fract(dot(pixel, vec2(0.7548777, 0.5698403)));
}

#endif
