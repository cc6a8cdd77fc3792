/* Sums a small level of a sky into the harmonics of the brightness of white under it. One group does it all. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "cube_faces.glsl"
#include "harmonics.glsl"

const uint SIDE = 32u;

layout(local_size_x = SIDE) in;

layout(set = 0, binding = 0) uniform samplerCube source;

layout(set = 0, binding = 1) writeonly buffer sky_irradiance {
    vec4 terms[HARMONIC_COUNT];
};

/* One over a harmonic's mean square, times what a cosine lobe keeps of its band: 1, 2/3 and 1/4. */
const float FACTORS[HARMONIC_COUNT] = float[](1.0, 2.0, 2.0, 2.0, 3.75, 3.75, 3.75, 0.9375, 0.3125);

/* The first's alpha is the sum of the weights. */
shared vec4 columns[SIDE][HARMONIC_COUNT];

void sum_column(uint column)
{
    float level = log2(float(textureSize(source, 0).x) / float(SIDE));
    vec4 sums[HARMONIC_COUNT];

    for (int term = 0; term < HARMONIC_COUNT; term++)
        sums[term] = vec4(0.0);

    for (uint row = 0u; row < 6u * SIDE; row++) {
        vec3 point = point_on_face(row / SIDE, (vec2(column, row % SIDE) + 0.5) * (2.0 / float(SIDE)) - 1.0);
        float nearness = inversesqrt(dot(point, point));
        vec4 light = vec4(textureLod(source, point, level).rgb, 1.0) * (nearness * nearness * nearness);
        float harmonics[HARMONIC_COUNT] = harmonics_of(point * nearness);

        for (int term = 0; term < HARMONIC_COUNT; term++)
            sums[term] += light * harmonics[term];
    }

    columns[column] = sums;
}

void main()
{
    uint own = gl_LocalInvocationIndex;

    sum_column(own);
    barrier();

    if (own >= HARMONIC_COUNT)
        return;

    vec4 sum = vec4(0.0);

    for (uint column = 0u; column < SIDE; column++)
        sum += vec4(columns[column][own].rgb, columns[column][0].a);

    terms[own] = sum * (FACTORS[own] / sum.a);
}
