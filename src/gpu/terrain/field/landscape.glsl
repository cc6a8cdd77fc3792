/* What hills and planets share. The twin of terrain/field/landscape_kernel.c; landscape.h has the formula. */

#include "bedrock.glsl"

struct land {
    vec4 elevation; /* at scale 1 */
    vec4 roughness; /* the share of the bulges that shows */
    vec4 near_cliff;
};

/* What lies on the rock. */
struct land_cover {
    uvec4 top, subsoil;
};

land shape_land(vec4 layers[LAND_LAYER_COUNT])
{
    precise vec4 peak = clamp(1.0 - layers[LAND_PEAKS], 0.0, 1.0);
    precise vec4 peak_rise = peak * PEAK_RISE - layers[LAND_CRAGS];
    precise vec4 upland = smooth_step(layers[LAND_REGION] * MOUNTAIN_ONSET) * peak;

    precise vec4 has_cliffs = smooth_step(layers[LAND_HILLS] * CLIFF_FADE + CLIFF_SHARE);
    precise vec4 cliff = smooth_step(layers[LAND_SCARP] * CLIFF_ONSET + 0.5) * CLIFF_RISE - CLIFF_RISE / 2;
    precise vec4 near_cliff = smooth_step(1.0 - abs(layers[LAND_SCARP]) * BULGE_REACH) * has_cliffs;

    precise vec4 elevation =
        layers[LAND_REGION] * REGION_RISE + layers[LAND_HILLS] + upland * peak_rise + has_cliffs * cliff;
    precise vec4 roughness = max(near_cliff, upland * MOUNTAIN_BULGE + LEAST_BULGE);

    return land(elevation, roughness, near_cliff);
}

/* `coldness` is an elevation, and `slope` leaves out cliffs. */
land_cover choose_cover(land shape, vec4 coldness, float slope)
{
    precise vec4 steepness = max(shape.near_cliff * CLIFF_SLOPE, slope);
    bvec4 is_soft = both(below(steepness, STEEPEST_GRASS), below(coldness, GRASS_LINE));
    bvec4 is_snowy = both(below(steepness, STEEPEST_SNOW), above(coldness, SNOW_LINE));
    bvec4 is_low = below(shape.elevation, SAND_LINE);

    uvec4 top = mix(uvec4(ROCK), mix(uvec4(GRASS), uvec4(SAND), is_low), is_soft);
    uvec4 subsoil = mix(uvec4(ROCK), mix(uvec4(SOIL), uvec4(SAND), is_low), is_soft);

    return land_cover(mix(top, uvec4(SNOW), is_snowy), subsoil);
}

uvec4 lay_cover(strip at, vec4 surface, land_cover cover)
{
    precise float top_depth = COVER_STEPS * at.step;
    precise float soil_depth = top_depth + SOIL_DEPTH;
    uvec4 beneath = mix(cover.subsoil, lay_bedrock(at, surface, soil_depth), below(surface, -soil_depth));

    return mix(cover.top, beneath, below(surface, -top_depth));
}

vec4 dig_tunnels(strip at, vec4 surface, land shape)
{
    float scale = recipe.landscape.cave_scale;
    precise float radius = TUNNEL_RADIUS * scale, depth = TUNNEL_DEPTH * scale, blend = TUNNEL_BLEND * scale;
    precise float highest = radius + blend, deepest = -2.0 * depth - highest;
    bvec4 is_in_band = both(above(surface, deepest), below(surface, highest));

    if (!any(is_in_band))
        return surface;

    precise vec4 squared = vec4(0);

    for (int i = 0; i < 2; i++) {
        vec4 aside = grid_noise(recipe.landscape.tunnels[i], at);

        squared += aside * aside;
    }

    precise vec4 roof = shape.near_cliff * (-3 * TUNNEL_ROOF) + TUNNEL_ROOF;
    precise vec4 too_deep = max(surface * -2.0 - 2.0 * depth, 0.0);
    precise vec4 too_high = max(surface + (roof * scale + radius), 0.0);
    precise vec4 tunnel = radius - (root(squared) + (too_deep + too_high));
    precise vec4 dug = max(surface, tunnel) + fillet(surface, tunnel, blend, recipe.landscape.tunnel_fillet);

    return mix(surface, dug, is_in_band);
}

strip_samples raise_land(strip at, vec4 heights, land shape, land_cover cover)
{
    vec4 bulges = grid_noise(recipe.landscape.bulges, at);
    precise vec4 surface = heights - shape.elevation * recipe.landscape.rise_scale + bulges * shape.roughness;
    precise vec4 distances = dig_tunnels(at, surface, shape) * DISTANCE_PER_HEIGHT;

    return strip_samples(distances, lay_cover(at, surface, cover));
}
