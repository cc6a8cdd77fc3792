/* The patterns of ground, stone and water. The numbers here were chosen by eye. */

#include "render/material/recipes.h"

#include <math.h>

swatch_point stains_recipe(tile_point at)
{
    float blotches = tiling_octaves(at, (noise_grid){4, 4, 1}, 6, 0.62f);

    return (swatch_point){
        .shade = 1 + 0.16f * blotches, .accent = 0.5f + 0.42f * blotches, .height = 0.0006f * blotches};
}

/* A cell as a tilted face, which falls away at its border. */
static float facet_height(noise_cell cell, float bevel)
{
    float tilt = signed_byte(cell.bits, 2) * cell.offset.x + signed_byte(cell.bits, 3) * cell.offset.y;

    return smooth_ramp(0, bevel, cell.border) * (0.35f + 0.6f * tilt);
}

/* Slabs, broken into chips. Only some of their borders are open cracks. */
swatch_point rock_recipe(tile_point at)
{
    tile_point bent =
        tiling_warp(tiling_warp(at, (noise_grid){5, 5, 2}, 0.03f), (noise_grid){29, 29, 3}, 0.005f);
    noise_cell slab = tiling_cell(bent, (noise_grid){4, 7, 4});
    noise_cell chip = tiling_cell(bent, (noise_grid){13, 19, 5});
    float rough = tiling_octaves(at, (noise_grid){9, 13, 6}, 5, 0.6f);
    float patches = tiling_noise(at, (noise_grid){5, 5, 7});
    float openness = smooth_ramp(-0.35f, 0.45f, patches);
    float crack = smooth_ramp(0.07f, 0, slab.border) * openness;
    float hairline = smooth_ramp(0.09f, 0, chip.border) * (1 - openness);

    return (swatch_point){
        .shade = (1 + 0.15f * signed_byte(slab.bits, 1) + 0.1f * signed_byte(chip.bits, 1) + 0.22f * rough) *
                 (1 - 0.45f * crack - 0.14f * hairline),
        .accent = smooth_ramp(-0.3f, 1, 0.5f * signed_byte(slab.bits, 2) + 0.6f * rough),
        .height = 0.034f * facet_height(slab, 0.3f) * (0.4f + 0.6f * openness) +
                  0.009f * facet_height(chip, 0.35f) + 0.0042f * rough,
    };
}

/* Dark rock, with crystals in clusters. */
swatch_point ore_recipe(tile_point at)
{
    swatch_point stone = rock_recipe(at);
    noise_cell crystal = tiling_cell(at, (noise_grid){22, 22, 10});
    float richness = tiling_noise(at, (noise_grid){6, 6, 11}) + 0.5f * signed_byte(crystal.bits, 1);
    float inside = smooth_ramp(0.1f, 0.2f, richness) * smooth_ramp(0.06f, 0.16f, crystal.border);

    return (swatch_point){
        .shade = blend_of(0.8f * stone.shade, 1.35f + 0.3f * signed_byte(crystal.bits, 3), inside),
        .accent = inside,
        .height = stone.height + 0.009f * inside * facet_height(crystal, 0.4f),
    };
}

/* The height, from 0 to 1, of a stone that only `share` of the cells have. */
static float pebble_height(noise_cell cell, float share)
{
    float radius = 0.27f + 0.11f * signed_byte(cell.bits, 2);

    if (signed_byte(cell.bits, 3) > 2 * share - 1)
        return 0;

    return smooth_ramp(radius, 0.35f * radius, cell.distance) * smooth_ramp(0, 0.15f, cell.border);
}

swatch_point soil_recipe(tile_point at)
{
    tile_point bent = tiling_warp(at, (noise_grid){37, 37, 20}, 0.007f);
    noise_cell stone = tiling_cell(bent, (noise_grid){11, 14, 21});
    float large = pebble_height(stone, 0.25f);
    float small = pebble_height(tiling_cell(bent, (noise_grid){37, 41, 22}), 0.35f);
    float clods = tiling_octaves(at, (noise_grid){8, 8, 23}, 5, 0.72f);
    float bare = smooth_ramp(0.15f, 0.5f, large), bed = smooth_ramp(0, 0.15f, large) - bare;

    return (swatch_point){
        .shade = 1 + 0.18f * clods + 0.2f * small + bare * (0.15f + 0.2f * signed_byte(stone.bits, 1)) -
                 0.25f * bed,
        .accent = blend_of(0.45f * small, 0.8f, bare),
        .height = 0.0028f * clods + 0.008f * large + 0.002f * small,
    };
}

/* Tufts of blades that lean this way and that, with dry patches. */
swatch_point grass_recipe(tile_point at)
{
    tile_point bent = tiling_warp(at, (noise_grid){19, 19, 30}, 0.016f);
    float upright = tiling_noise(bent, (noise_grid){190, 37, 31});
    float flattened = tiling_noise(bent, (noise_grid){41, 180, 32});
    float blades = upright > flattened ? upright : flattened;
    float tufts = tiling_octaves(at, (noise_grid){13, 13, 33}, 3, 0.75f);
    float dryness = tiling_octaves(at, (noise_grid){4, 4, 34}, 4, 0.6f);

    return (swatch_point){
        .shade = 1 + 0.42f * blades + 0.15f * tufts,
        .accent = smooth_ramp(-0.5f, 0.9f, dryness + 0.35f * blades),
        .height = 0.0009f * blades + 0.0035f * tufts,
    };
}

swatch_point sand_recipe(tile_point at)
{
    float drift = tiling_octaves(at, (noise_grid){4, 5, 40}, 2, 0.4f);
    float strength = smooth_ramp(-0.7f, 0.5f, tiling_noise(at, (noise_grid){3, 3, 41}));
    float ripple = strength * soft_wave(14 * at.y + 3 * at.x + 0.7f * drift);
    float grains = tiling_noise(at, (noise_grid){230, 230, 42});

    return (swatch_point){
        .shade = 1 + 0.035f * ripple + 0.11f * grains + 0.04f * drift,
        .accent = smooth_ramp(-0.4f, 1, drift - 0.3f * ripple),
        .height = 0.0017f * ripple + 0.0002f * grains,
    };
}

swatch_point snow_recipe(tile_point at)
{
    float drifts =
        tiling_octaves(tiling_warp(at, (noise_grid){3, 3, 50}, 0.06f), (noise_grid){3, 6, 51}, 5, 0.42f);
    float crystals = tiling_noise(at, (noise_grid){200, 200, 52});

    return (swatch_point){
        .shade = 1 + 0.03f * drifts + 0.03f * crystals,
        .accent = smooth_ramp(0.2f, -0.8f, drifts),
        .height = 0.012f * drifts + 0.0002f * crystals,
    };
}

/* Veins lie where a turbulent wave passes through zero. */
swatch_point marble_recipe(tile_point at)
{
    float turbulence = tiling_octaves(at, (noise_grid){3, 3, 60}, 6, 0.52f);
    float clouds = tiling_octaves(at, (noise_grid){5, 4, 61}, 5, 0.55f);
    float to_vein = fabsf(soft_wave(at.x + at.y + 0.3f * turbulence));
    float boldness = smooth_ramp(-0.7f, 0.6f, clouds);
    float vein = 0.6f * smooth_ramp(0.1f, 0, to_vein) + 0.35f * smooth_ramp(0.7f, 0, to_vein);
    float thread = smooth_ramp(0.05f, 0, fabsf(clouds + 0.1f));

    return (swatch_point){.shade = 1 + 0.05f * clouds, .accent = vein * boldness + 0.25f * thread};
}

swatch_point water_recipe(tile_point at)
{
    float waves =
        tiling_octaves(tiling_warp(at, (noise_grid){4, 4, 70}, 0.04f), (noise_grid){4, 6, 71}, 4, 0.36f);

    return (swatch_point){.shade = 1 + 0.12f * waves, .height = 0.009f * waves};
}
