/* What each pattern looks like at a point of its tile. */

#ifndef RENDER_MATERIAL_RECIPES_H
#define RENDER_MATERIAL_RECIPES_H

#include "render/material/tiling_noise.h"

typedef struct swatch_point {
    float shade;  /* about 1 */
    float accent; /* from 0 to 1 */
    float height; /* in tile widths */
} swatch_point;

typedef swatch_point swatch_recipe(tile_point at);

/* natural_recipes.c */
swatch_recipe stains_recipe, rock_recipe, ore_recipe, soil_recipe, grass_recipe, sand_recipe, snow_recipe,
    marble_recipe, water_recipe;

/* built_recipes.c */
swatch_recipe brick_recipe, blocks_recipe, tiles_recipe, concrete_recipe, wood_recipe, panels_recipe,
    grid_recipe;

/* plating_recipe.c */
swatch_recipe plating_recipe;

/* A wave from -1 to 1 and back in each unit, close to a cosine. */
static inline float soft_wave(float phase)
{
    float within = phase - (float)whole_part(phase);

    return 2 * smooth_ramp(0, 0.5f, within < 0.5f ? within : 1 - within) - 1;
}

#endif
