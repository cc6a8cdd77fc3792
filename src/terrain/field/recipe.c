/* Writing down the fields of noise as plain data. */

#include "terrain/field/recipe.h"

#include "terrain/field/asteroid.h"
#include "terrain/field/formula.h"
#include "terrain/field/landscape.h"
#include "terrain/field/noise/stack.h"

static void split_long(uint32_t words[2], uint64_t number)
{
    words[0] = (uint32_t)number;
    words[1] = (uint32_t)(number >> 32);
}

static void write_octaves(field_recipe *recipe, const noise_set *set)
{
    for (uint32_t k = 0; k < set->count; k++) {
        const noise_octave *from = &set->octaves[k];
        octave_recipe *to = &recipe->octaves[k];

        split_long(to->frequency, from->frequency);

        for (int axis = 0; axis < 3; axis++)
            split_long(to->offset[axis], from->offset[axis]);

        to->float_frequency = from->float_frequency;
        to->amplitude = from->amplitude;
    }
}

static layer_recipe recipe_of_layer(noise_layer layer)
{
    return (layer_recipe){layer.first, layer.end, layer.bias, layer.is_ridged};
}

static void write_landscape(field_recipe *recipe, const landscape_field *source)
{
    *recipe = (field_recipe){
        .kind = source->is_round ? RECIPE_PLANET : RECIPE_HILLS,
        .ore = recipe_of_layer(source->ore),
        .ground = split_ground(source->radius, source->is_round),
        .landscape = {.warps = {recipe_of_layer(source->warps[0]), recipe_of_layer(source->warps[1])},
                      .bulges = recipe_of_layer(source->bulges),
                      .tunnels = {recipe_of_layer(source->tunnels[0]), recipe_of_layer(source->tunnels[1])},
                      .rise_scale = source->rise_scale,
                      .cave_scale = source->cave_scale,
                      .per_radius = source->per_radius,
                      .tunnel_fillet = fillet_factor(TUNNEL_BLEND * source->cave_scale)}};

    for (int i = 0; i < LAND_LAYER_COUNT; i++)
        recipe->landscape.land[i] = recipe_of_layer(source->land[i]);

    write_octaves(recipe, &source->noise);
}

static void write_asteroid(field_recipe *recipe, const asteroid_field *source)
{
    *recipe = (field_recipe){.kind = RECIPE_ASTEROID,
                             .ore = recipe_of_layer(source->ore),
                             .asteroid = {.lumps = recipe_of_layer(source->lumps),
                                          .ridges = recipe_of_layer(source->ridges),
                                          .radius = (float)source->radius,
                                          .per_radius = source->per_radius,
                                          .lobe_fillet = fillet_factor(LOBE_BLEND),
                                          .reach_fillet = fillet_factor(REACH_BLEND)}};

    memcpy(recipe->asteroid.lobes, source->lobes, sizeof source->lobes);
    memcpy(recipe->asteroid.craters, source->craters, sizeof source->craters);
    write_octaves(recipe, &source->noise);
}

static void write_formula(field_recipe *recipe, const formula_field *source)
{
    *recipe = (field_recipe){.kind = RECIPE_FORMULA,
                             .ore = recipe_of_layer(source->ore),
                             .ground = split_ground(source->ground, source->desc.is_round),
                             .formula = {.sum = recipe_of_layer(source->sum),
                                         .is_warped = source->is_warped,
                                         .is_round = source->desc.is_round,
                                         .has_ore = source->has_ore,
                                         .climb = source->climb,
                                         .lowest = source->lowest}};

    for (int axis = 0; axis < 3; axis++)
        recipe->formula.warps[axis] = recipe_of_layer(source->warps[axis]);

    write_octaves(recipe, &source->noise);
}

bool field_write_recipe(const field *source, field_recipe *recipe)
{
    if (source->kind == &landscape_kind)
        write_landscape(recipe, (const landscape_field *)source);
    else if (source->kind == &asteroid_kind)
        write_asteroid(recipe, (const asteroid_field *)source);
    else if (source->kind == &formula_kind)
        write_formula(recipe, (const formula_field *)source);
    else
        return false;

    return true;
}
