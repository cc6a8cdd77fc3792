/* Setting up hills and planets, and bounding them. */

#include "terrain/field/landscape.h"
#include "terrain/field/ore.h"

#define SHORTEST_WAVELENGTH 6

/* A planet's elevation varies upwards as well, so slopes as steep as the hills' would lean over. */
#define ROUND_FLATTENING 0.5F

/* The centered layers put the ground near y = 0 at the origin, and a cliff close by. */
static const layer_desc hill_layers[LAND_LAYER_COUNT] = {
    [LAND_REGION] = {.wavelength = 1500, .amplitude = 1, .gain = 0.5, .octaves = 2, .is_centered = true},
    [LAND_HILLS] = {.wavelength = 250, .amplitude = 38, .gain = 0.45, .octaves = 4, .is_centered = true},
    [LAND_PEAKS] = {.wavelength = 640, .amplitude = 0.62, .gain = 0.45, .octaves = 2, .is_ridged = true},
    [LAND_CRAGS] = {.wavelength = 150, .amplitude = 36, .gain = 0.46, .octaves = 4, .is_ridged = true},
    [LAND_SCARP] = {.wavelength = 340, .amplitude = 1, .gain = 0.4, .octaves = 3, .is_centered = true},
};

static const layer_desc planet_layers[LAND_LAYER_COUNT] = {
    [LAND_REGION] = {.wavelength = 1500, .amplitude = 1, .gain = 0.45, .octaves = 2},
    [LAND_HILLS] = {.wavelength = 270, .amplitude = 52, .gain = 0.5, .octaves = 4},
    [LAND_PEAKS] = {.wavelength = 900, .amplitude = 0.62, .gain = 0.45, .octaves = 2, .is_ridged = true},
    [LAND_CRAGS] = {.wavelength = 170, .amplitude = 22, .gain = 0.46, .octaves = 3, .is_ridged = true},
    [LAND_SCARP] = {.wavelength = 520, .amplitude = 1, .gain = 0.4, .octaves = 3},
};

static noise_layer add_scaled_layer(landscape_field *source, layer_desc desc, double length_scale,
                                    double amplitude_scale)
{
    desc.wavelength *= length_scale;
    desc.amplitude *= amplitude_scale;
    desc.shortest = SHORTEST_WAVELENGTH;
    return noise_add_layer(&source->noise, &desc);
}

static void add_layers(landscape_field *source)
{
    const layer_desc warp = {
        .wavelength = 170, .amplitude = 42, .gain = 0.4, .octaves = 2, .is_centered = true};
    const layer_desc bulges = {.wavelength = 28, .amplitude = 22, .gain = 0.36, .octaves = 3};
    const layer_desc tunnel = {.wavelength = 80, .amplitude = 46, .gain = 0.4, .octaves = 2};

    const layer_desc *land = source->is_round ? planet_layers : hill_layers;

    for (int i = 0; i < LAND_LAYER_COUNT; i++)
        source->land[i] = add_scaled_layer(source, land[i], source->scale, 1);

    /* Without a bias, a crest is at zero. */
    source->land[LAND_PEAKS].bias = 0;

    for (int i = 0; i < 2; i++) {
        source->tunnels[i] = add_scaled_layer(source, tunnel, source->cave_scale, source->cave_scale);

        if (!source->is_round)
            source->warps[i] = add_scaled_layer(source, warp, 1, 1);
    }

    source->bulges = add_scaled_layer(source, bulges, source->scale, source->rise_scale);
    source->ore = add_ore_layer(&source->noise);
}

static interval smooth_step_bounds(interval a)
{
    interval t = interval_clamp(a, 0, 1);

    return (interval){t.low * t.low * (3 - 2 * t.low), t.high * t.high * (3 - 2 * t.high)};
}

/* The surface less the height, given bounds of the layers. It follows shape_land step by step. */
static interval surface_bounds(const landscape_field *source, const interval land[LAND_LAYER_COUNT],
                               interval bulges)
{
    interval mountain = smooth_step_bounds(interval_linear(land[LAND_REGION], MOUNTAIN_ONSET, 0));
    interval peak = interval_clamp(interval_linear(land[LAND_PEAKS], -1, 1), 0, 1);
    interval peak_rise =
        interval_sum(interval_linear(peak, PEAK_RISE, 0), interval_linear(land[LAND_CRAGS], -1, 0));
    interval upland = interval_product(mountain, peak);

    interval has_cliffs = smooth_step_bounds(interval_linear(land[LAND_HILLS], CLIFF_FADE, CLIFF_SHARE));
    interval cliff = interval_linear(smooth_step_bounds(interval_linear(land[LAND_SCARP], CLIFF_ONSET, 0.5)),
                                     CLIFF_RISE, -CLIFF_RISE / 2);
    interval near_cliff =
        smooth_step_bounds(interval_linear(interval_abs(land[LAND_SCARP]), -BULGE_REACH, 1));

    interval elevation = interval_sum(interval_linear(land[LAND_REGION], REGION_RISE, 0), land[LAND_HILLS]);
    elevation = interval_sum(elevation, interval_product(upland, peak_rise));
    elevation = interval_sum(elevation, interval_product(has_cliffs, cliff));

    interval roughness = interval_max(interval_product(near_cliff, has_cliffs),
                                      interval_linear(upland, MOUNTAIN_BULGE, LEAST_BULGE));

    return interval_sum(interval_linear(elevation, -source->rise_scale, 0),
                        interval_product(bulges, roughness));
}

static interval surface_extremes(const landscape_field *source)
{
    interval land[LAND_LAYER_COUNT];

    for (int i = 0; i < LAND_LAYER_COUNT; i++)
        land[i] = noise_extremes(&source->noise, &source->land[i]);

    return surface_bounds(source, land, noise_extremes(&source->noise, &source->bulges));
}

static scree_status create_landscape(field *made, const scree_terrain_desc *desc, arena *scratch,
                                     scree_error *error)
{
    landscape_field *source = (landscape_field *)made;

    (void)scratch;

    source->seed = desc->seed;
    source->is_round = made->id == SCREE_FIELD_PLANET;
    source->scale = source->rise_scale = source->cave_scale = 1;

    if (source->is_round) {
        double radius = desc->radius == 0 ? 1000 : desc->radius;

        TRY(field_check_range(radius, 2, 0x1p29, "a planet's `radius`", error));

        /* A small planet's features are smaller, though not in proportion. */
        source->radius = radius;
        source->per_radius = (float)(1 / radius);
        source->scale = (float)lesser(1, lesser(sqrt(radius) / 70, radius / 900));
        source->rise_scale = source->scale * ROUND_FLATTENING;
        source->cave_scale = (float)lesser(1, radius / 256);
    }

    source->noise.random.state = desc->seed;
    source->noise.simd = made->simd;
    add_layers(source);
    made->material_count = SCREE_GROUND_SNOW + 1;

    if (source->is_round)
        field_set_reach(made, source->radius - surface_extremes(source).low);

    return SCREE_OK;
}

static void save_landscape(const field *base, save_writer *writer)
{
    const landscape_field *source = (const landscape_field *)base;

    field_save_preset(writer, source->seed, source->radius);
}

/* Whether no tunnel runs through a box whose surface has these bounds. */
static bool is_clear_of_tunnels(const landscape_field *source, const interval points[3], interval surface,
                                double rounding)
{
    double lip = TUNNEL_BLEND / 4 * source->cave_scale + rounding;
    double radius = TUNNEL_RADIUS * source->cave_scale + lip;

    if (surface.high > -lip)
        return false;

    if (surface.high + TUNNEL_DEPTH * source->cave_scale < -radius / 2)
        return true;

    for (int i = 0; i < 2; i++)
        if (interval_abs(noise_bounds(&source->noise, &source->tunnels[i], points, false)).low > radius)
            return true;

    return false;
}

static contents classify_landscape(const field *base, const cell_box *box)
{
    const landscape_field *source = (const landscape_field *)base;
    const noise_set *noise = &source->noise;
    const double rounding = 0x1p-6;

    interval points[3] = {interval_along(box, 0), interval_along(box, 1), interval_along(box, 2)};
    interval moved[3] = {points[0], points[1], points[2]};
    interval land[LAND_LAYER_COUNT];

    moved[0] = interval_sum(points[0], noise_bounds(noise, &source->warps[0], points, true));
    moved[2] = interval_sum(points[2], noise_bounds(noise, &source->warps[1], points, true));

    for (int i = 0; i < LAND_LAYER_COUNT; i++)
        land[i] = noise_bounds(noise, &source->land[i], moved, !source->is_round);

    interval height = interval_linear(interval_height(box, source->is_round), 1, -source->radius);
    interval surface = interval_sum(
        height, surface_bounds(source, land, noise_bounds(noise, &source->bulges, points, false)));
    contents found = contents_of(surface, rounding);

    return found == ALL_SOLID && !is_clear_of_tunnels(source, points, surface, rounding) ? MAYBE_BOTH : found;
}

static scree_status fill_with_landscape(const field *source, sample_block *block, arena *scratch)
{
    return CHOOSE_KERNEL(fill_landscape, source->simd)((const landscape_field *)source, block, scratch);
}

const field_kind landscape_kind = {.size = sizeof(landscape_field),
                                   .is_costly = true,
                                   .create = create_landscape,
                                   .load = field_load_preset,
                                   .save = save_landscape,
                                   .classify = classify_landscape,
                                   .fill = fill_with_landscape};
