#version 460
#extension GL_GOOGLE_include_directive : require

/* A planet, with snow that comes down to the plains near its poles. */

#include "landscape.glsl"

void enter_column(int x, int z) {}

strip_samples generate(strip at)
{
    vec4 layers[LAND_LAYER_COUNT];

    for (int i = 0; i < LAND_LAYER_COUNT; i++)
        layers[i] = grid_noise(recipe.landscape.land[i], at);

    land shape = shape_land(layers);
    precise vec4 polar = abs(rounded(at.y) * recipe.landscape.per_radius) - POLAR_CIRCLE;
    precise vec4 chill = max(layers[LAND_SCARP] * SNOW_LINE + polar * POLAR_CHILL * SNOW_LINE, 0.0);
    precise vec4 coldness = shape.elevation + chill;

    return raise_land(at, heights_above_sphere(at), shape, choose_cover(shape, coldness, 0));
}
