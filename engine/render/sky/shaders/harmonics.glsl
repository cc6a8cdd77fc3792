/* The first nine spherical harmonics, less their constant factors. They give any sky's irradiance to within a
   few per cent (Ramamoorthi and Hanrahan 2001). */

#ifndef RENDER_SKY_SHADERS_HARMONICS_GLSL
#define RENDER_SKY_SHADERS_HARMONICS_GLSL

const int HARMONIC_COUNT = 9;

float[HARMONIC_COUNT] harmonics_of(vec3 v)
{
    return float[](1.0, v.x, v.y, v.z, v.x * v.y, v.y * v.z, v.z * v.x, v.x * v.x - v.y * v.y,
                   3.0 * v.z * v.z - 1.0);
}

#endif
