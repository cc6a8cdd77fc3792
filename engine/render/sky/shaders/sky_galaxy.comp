/* A galaxy from within: a band of starlight with a golden bulge, lanes of dust that redden it, glowing gas, and
   faint veils further out. Alpha is how crowded the stars are. The settings are its pole and its core. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "sky_noise.glsl"

const vec3 VOID = vec3(0.0007, 0.0012, 0.0038);
const vec3 YOUNG_STARS = vec3(0.2, 0.38, 1.0);
const vec3 OLD_STARS = vec3(1.0, 0.56, 0.25);
const vec3 HYDROGEN = vec3(1.0, 0.13, 0.30);
const vec3 TEAL_VEIL = vec3(0.03, 0.48, 0.72);
const vec3 VIOLET_VEIL = vec3(0.48, 0.10, 0.80);
const vec3 DUST_OPACITY = vec3(1.0, 1.35, 1.7);

void main()
{
    vec3 pole = given.first, core = given.second;
    vec3 at = direction_within_texel(vec2(0.5)) * mat3(core, pole, cross(core, pole));

    /* The finest octave has about two texels to a cell. All is drawn out along the band. */
    int octaves = findMSB(imageSize(target).x) - 3;
    vec4 broad = octaves_at(2.2 * at, 3, vec4(0.5));
    vec4 fine = octaves_at(vec3(4.5, 6.0, 4.5) * at + 0.8 * broad.xyz, octaves, vec4(0.72, 0.68, 0.62, 0.64));

    float height = at.y + 0.035 * broad.x;
    float from_core = distance(at, vec3(1.0, 0.0, 0.0));
    float inwards = bell(from_core / 0.95);

    float width = 0.085 + 0.06 * inwards;
    float band = 0.87 * bell(height / width) + 0.13 * bell(height / (2.4 * width));
    float bulge = exp(-length(vec3(at.x - 1.0, 1.8 * height, at.z)) / 0.1);

    vec3 starlight = mix(YOUNG_STARS, OLD_STARS, inwards * bell(height / 0.17)) * band *
                     (0.055 + 0.10 * inwards) * exp(1.25 * fine.x);
    starlight += mix(OLD_STARS, vec3(1.0, 0.9, 0.75), bulge) * (1.5 * bulge * exp(0.5 * fine.x));

    float lane = bell((height + 0.05 * broad.y + 0.03 * fine.w) / (0.05 + 0.035 * inwards));
    float thickness = max(fine.y + 0.72 * lane - 0.3, 0.0) * bell(height / 0.3);
    vec3 clear = exp(-4.2 * thickness * DUST_OPACITY);

    float gas = pow(max(fine.z + 0.6 * broad.z - 0.12, 0.0), 2.5) * bell(height / 0.16);
    float veil = smoothstep(-0.05, 0.75, broad.w + 0.45 * fine.w) * (1.0 - 0.7 * band);
    float wisps = 0.3 + exp(-5.0 * abs(fine.z));

    vec3 color = VOID + starlight * clear + HYDROGEN * (0.55 * gas * sqrt(clear));
    color += mix(TEAL_VEIL, VIOLET_VEIL, smoothstep(-0.3, 0.3, broad.y)) * (0.045 * veil * veil * wisps) * clear;

    write_texel(vec4(color, min(0.12 + band * exp(0.8 * fine.x), 1.0) * sqrt(clear.g)));
}
