#version 460
#extension GL_GOOGLE_include_directive : require

/* An asteroid. The twin of terrain/field/asteroid_kernel.c. Lengths are in radii until the end. */

#include "bedrock.glsl"

vec4 dot_with(vec4 a[3], float b[3])
{
    precise vec4 sum = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

    return sum;
}

vec4 squared_length(vec4 a[3])
{
    precise vec4 sum = a[0] * a[0] + a[1] * a[1] + a[2] * a[2];

    return sum;
}

vec4 lobe_distance(asteroid_lobe lobe, vec4 point[3])
{
    precise vec4 from_center[3] = {point[0] - lobe.center[0], point[1] - lobe.center[1],
                                   point[2] - lobe.center[2]};
    vec4 parts[3];

    for (int part = 0; part < 3; part++)
        parts[part] = dot_with(from_center, lobe.axes[part]);

    precise vec4 outside = root(squared_length(parts)) * lobe.girth - lobe.girth;
    return outside;
}

/* Each is a parabolic bowl up to a sharp rim, which falls away outside. */
vec4 crater_depth(vec4 direction[3])
{
    float rim = CRATER_RIM; /* a variable, so that subtracting from it rounds as floats do */
    precise vec4 depth = vec4(0);

    for (int i = 0; i < CRATER_COUNT; i++) {
        crater bowl = recipe.asteroid.craters[i];
        precise vec4 spread = bowl.narrowness - dot_with(direction, bowl.direction) * bowl.narrowness;
        precise vec4 skirt = max(1.5 - spread * 0.5, 0.0);

        depth -= min(spread + (rim - 1.0), skirt * skirt * rim) * bowl.depth;
    }

    return clamp(depth, -HIGHEST_RIM, DEEPEST_CRATER);
}

void enter_column(int x, int z) {}

strip_samples generate(strip at)
{
    float per_radius = recipe.asteroid.per_radius;
    precise vec4 point[3] = {rounded(ivec4(at.x)) * per_radius, rounded(at.y) * per_radius,
                             rounded(ivec4(at.z)) * per_radius};

    vec4 squared = squared_length(point);
    vec4 per_length = inverse_root(max(squared, LEAST_SQUARE));
    precise vec4 direction[3] = {point[0] * per_length, point[1] * per_length, point[2] * per_length};
    precise vec4 beyond_reach = squared * per_length - ASTEROID_REACH;

    vec4 first = lobe_distance(recipe.asteroid.lobes[0], point);
    vec4 second = lobe_distance(recipe.asteroid.lobes[1], point);
    vec4 craters = crater_depth(direction);
    precise vec4 noise = grid_noise(recipe.asteroid.lumps, at) + grid_noise(recipe.asteroid.ridges, at);
    precise vec4 body = min(first, second) - fillet(first, second, LOBE_BLEND, recipe.asteroid.lobe_fillet);

    body = body + craters + noise;
    body = max(body, beyond_reach) + fillet(body, beyond_reach, REACH_BLEND, recipe.asteroid.reach_fillet);

    precise vec4 distances = body * recipe.asteroid.radius;
    precise float dust_depth = DUST_STEPS * at.step;
    bvec4 is_dust = both(above(distances, -dust_depth), above(craters, DUSTY_DEPTH));

    return strip_samples(distances, mix(lay_bedrock(at, distances, 0), uvec4(SOIL), is_dust));
}
