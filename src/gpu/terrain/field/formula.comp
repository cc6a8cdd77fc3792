#version 460
#extension GL_GOOGLE_include_directive : require

/* A formula of noise. The twin of terrain/field/formula_kernel.c. */

#include "bedrock.glsl"

vec4 warped_noise(strip at)
{
    vec4 moves[3];

    for (int axis = 0; axis < 3; axis++)
        moves[axis] = grid_noise(recipe.formula.warps[axis], at);

    return moved_noise(recipe.formula.sum, at, moves);
}

void enter_column(int x, int z) {}

strip_samples generate(strip at)
{
    precise vec4 sums = recipe.formula.is_warped != 0 ? warped_noise(at) : grid_noise(recipe.formula.sum, at);

    if (recipe.formula.climb > 0) {
        vec4 heights = recipe.formula.is_round != 0 ? heights_above_sphere(at) : heights_above_plane(at);

        sums += max(heights * recipe.formula.climb, recipe.formula.lowest);
    }

    return strip_samples(sums, recipe.formula.has_ore != 0 ? lay_bedrock(at, sums, 0) : uvec4(0));
}
