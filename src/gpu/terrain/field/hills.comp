#version 460
#extension GL_GOOGLE_include_directive : require

/* The hills. Their elevation ignores y, so a column works it out once. */

#include "landscape.glsl"

land column_shape;
land_cover column_cover;

void enter_column(int x, int z)
{
    vec2 warp;

    for (int axis = 0; axis < 2; axis++)
        warp[axis] = flat_noise(recipe.landscape.warps[axis], x, z, vec2(0));

    /* The parts are for the column, and for a stride from it along X and along Z. */
    precise vec2 moves[3] = {warp, warp + vec2(SLOPE_STRIDE, 0), warp + vec2(0, SLOPE_STRIDE)};
    vec4 layers[LAND_LAYER_COUNT];

    for (int i = 0; i < LAND_LAYER_COUNT; i++) {
        layers[i] = vec4(0);

        for (int point = 0; point < 3; point++)
            layers[i][point] = flat_noise(recipe.landscape.land[i], x, z, moves[point]);
    }

    land shape = shape_land(layers);
    precise vec2 rise = shape.elevation.yz - shape.elevation.x;
    precise float squared_rise = rise.x * rise.x + rise.y * rise.y;
    precise float slope = root(vec4(squared_rise)).x * (1 / SLOPE_STRIDE);
    precise float coldness = shape.elevation.x + warp.x;

    column_shape = land(shape.elevation.xxxx, shape.roughness.xxxx, shape.near_cliff.xxxx);
    column_cover = choose_cover(column_shape, vec4(coldness), slope);
}

strip_samples generate(strip at)
{
    return raise_land(at, heights_above_plane(at), column_shape, column_cover);
}
