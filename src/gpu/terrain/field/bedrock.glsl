/* What the fields share: heights, as in terrain/field/noise/altitude_kernel.c, and rock with ore, as in
   terrain/field/ore.h. */

#include "perlin.glsl"

bvec4 below(vec4 a, float limit)
{
    return lessThan(a, vec4(limit));
}

bvec4 above(vec4 a, float limit)
{
    return greaterThan(a, vec4(limit));
}

bvec4 both(bvec4 a, bvec4 b)
{
    return mix(bvec4(false), a, b);
}

vec4 heights_above_plane(strip at)
{
    precise vec4 heights = rounded_difference(at.y, recipe.ground.whole) - recipe.ground.rest;

    return heights;
}

/* x^2 + y^2 + z^2 - r^2, which is exact until it is turned into floats. */
vec4 excess_of_squares(strip at, int radius)
{
    ivec4 factors[4] = {ivec4(at.x), at.y, ivec4(at.z), ivec4(radius)};
    ivec4 high = ivec4(0), product_high, product_low;
    uvec4 low = uvec4(0), carry;

    for (int i = 0; i < 4; i++) {
        imulExtended(factors[i], i < 3 ? factors[i] : -factors[i], product_high, product_low);
        low = uaddCarry(low, uvec4(product_low), carry);
        high += product_high + ivec4(carry);
    }

    /* The lower word counts as signed, so a small sum is exact. */
    precise vec4 excess = rounded(high + ivec4(low >> 31)) * power_of_two(32) + rounded(ivec4(low));
    return excess;
}

/* |p| - r is (|p|^2 - r^2) / (|p| + r). */
vec4 heights_above_sphere(strip at)
{
    int radius = recipe.ground.whole;
    vec4 x = rounded(ivec4(at.x)), y = rounded(at.y), z = rounded(ivec4(at.z));
    precise vec4 divisor = root(x * x + z * z + y * y) + rounded(ivec4(radius));
    precise vec4 heights = excess_of_squares(at, radius) * inverse_of(divisor) - recipe.ground.rest;

    return heights;
}

/* Rock, with ore where `depths`, which are negative, lie under `cover`. */
uvec4 lay_bedrock(strip at, vec4 depths, float cover)
{
    bvec4 is_covered = below(depths, -cover);

    if (!any(is_covered))
        return uvec4(ROCK);

    return mix(uvec4(ROCK), uvec4(ORE), both(is_covered, below(grid_noise(recipe.ore, at), ORE_BELOW)));
}
