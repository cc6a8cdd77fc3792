/* Checking, scaling and bounding a formula of noise. */

#include "terrain/field/formula.h"
#include "terrain/field/ore.h"

#include <float.h>

#define PLAIN_WAVELENGTH 32

/* The usual length of an octave's gradient, at wavelength 1. */
#define NOISE_SLOPE 1.2

/* Values that saturate four cells from the surface, not eight, leave far more bricks uniform. Normals look
   only two cells deep. */
#define STEEPNESS 2

static scree_status check_formula(const scree_noise_desc *desc, scree_error *error)
{
    if (desc->kind != SCREE_NOISE_PLAIN && desc->kind != SCREE_NOISE_RIDGED)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "there is no noise of kind %d", (int)desc->kind);

    TRY(field_check_range(desc->octaves, 1, 16, "the noise's `octaves`", error));
    TRY(field_check_range(desc->wavelength, 1, 0x1p24, "the noise's `wavelength`", error));
    TRY(field_check_range(desc->gain, 0, 2, "the noise's `gain`", error));
    TRY(field_check_range(desc->warp, 0, 16 * desc->wavelength, "the noise's `warp`", error));
    TRY(field_check_range(desc->ground, -SCREE_TERRAIN_LIMIT, SCREE_TERRAIN_LIMIT, "the noise's `ground`",
                          error));
    TRY(field_check_range(desc->depth_limit, 0, FLT_MAX, "the noise's `depth_limit`", error));

    return desc->relief == 0
               ? SCREE_OK
               : field_check_range(desc->relief, 0x1p-10, 0x1p30, "the noise's `relief`", error);
}

/* The factor that makes the formula's gradient about STEEPNESS long. */
static double cells_per_unit(const scree_noise_desc *desc)
{
    double slope = (desc->kind == SCREE_NOISE_RIDGED ? 2 : 1) * NOISE_SLOPE / desc->wavelength;
    double squares = desc->relief > 0 ? 1 / (desc->relief * desc->relief) : 0;

    for (uint32_t k = 0; k < desc->octaves; k++) {
        squares += slope * slope;
        slope *= 2 * desc->gain;
    }

    return STEEPNESS / sqrt(squares);
}

/* To a multiple of 2^-30, which makes no denormal. */
static double without_dust(double value)
{
    return floor(value * 0x1p30) * 0x1p-30;
}

static void build_formula(formula_field *source)
{
    const scree_noise_desc *desc = &source->desc;
    double scale = cells_per_unit(desc);

    source->noise.random.state = source->seed;
    source->noise.simd = source->base.simd;
    source->sum =
        noise_add_layer(&source->noise, &(layer_desc){.wavelength = desc->wavelength,
                                                      .amplitude = scale,
                                                      .gain = desc->gain,
                                                      .octaves = desc->octaves,
                                                      .is_ridged = desc->kind == SCREE_NOISE_RIDGED});

    for (int axis = 0; axis < 3; axis++)
        source->warps[axis] = noise_add_layer(
            &source->noise,
            &(layer_desc){.wavelength = desc->wavelength, .amplitude = desc->warp, .octaves = 1});

    source->is_warped = source->warps[0].end > source->warps[0].first;
    source->has_ore = source->base.id == SCREE_FIELD_PLAIN;
    source->ground = without_dust(desc->ground);
    source->climb = desc->relief > 0 ? (float)(scale / desc->relief) : 0;
    source->lowest =
        desc->depth_limit > 0 ? (float)without_dust(greater(-desc->depth_limit * scale, -FLT_MAX)) : -FLT_MAX;

    if (source->has_ore) {
        source->ore = add_ore_layer(&source->noise);
        source->base.material_count = SCREE_GROUND_ORE + 1;
    }
}

static scree_status create_formula(field *made, const scree_terrain_desc *desc, arena *scratch,
                                   scree_error *error)
{
    formula_field *source = (formula_field *)made;
    scree_noise_desc *noise = &source->desc;

    (void)scratch;

    if (made->id == SCREE_FIELD_PLAIN)
        *noise = (scree_noise_desc){.octaves = 1, .wavelength = PLAIN_WAVELENGTH};
    else if (desc->noise)
        *noise = *desc->noise;

    noise->octaves = noise->octaves == 0 ? 4 : noise->octaves;
    noise->wavelength = noise->wavelength == 0 ? 64 : noise->wavelength;
    noise->gain = noise->gain == 0 ? 0.5 : noise->gain;
    source->seed = desc->seed;

    TRY(check_formula(noise, error));
    build_formula(source);
    return SCREE_OK;
}

static void save_formula(const field *base, save_writer *writer)
{
    const formula_field *source = (const formula_field *)base;
    const scree_noise_desc *desc = &source->desc;

    save_long(writer, source->seed);

    if (base->id == SCREE_FIELD_PLAIN)
        return;

    save_word(writer, (uint32_t)desc->kind);
    save_word(writer, desc->octaves);
    save_word(writer, desc->is_round);
    save_double(writer, desc->wavelength);
    save_double(writer, desc->gain);
    save_double(writer, desc->warp);
    save_double(writer, desc->ground);
    save_double(writer, desc->relief);
    save_double(writer, desc->depth_limit);
}

static scree_status load_noise_desc(save_reader *reader, scree_noise_desc *desc)
{
    desc->kind = (int32_t)load_word(reader);
    desc->octaves = load_word(reader);

    uint32_t is_round = load_word(reader);

    desc->is_round = is_round == 1;
    desc->wavelength = load_double(reader);
    desc->gain = load_double(reader);
    desc->warp = load_double(reader);
    desc->ground = load_double(reader);
    desc->relief = load_double(reader);
    desc->depth_limit = load_double(reader);

    EXPECT(is_round <= 1 && desc->gain != 0 && check_formula(desc, NULL) == SCREE_OK);
    return SCREE_OK;
}

static scree_status load_formula(field *made, save_reader *reader, const scree_terrain_desc *desc,
                                 scree_error *error)
{
    scree_noise_desc noise = {0};
    scree_terrain_desc saved = {.seed = load_long(reader), .noise = &noise};

    (void)desc;

    if (made->id != SCREE_FIELD_PLAIN)
        TRY(load_noise_desc(reader, &noise));

    return create_formula(made, &saved, NULL, error);
}

static contents classify_formula(const field *base, const cell_box *box)
{
    const formula_field *source = (const formula_field *)base;
    interval extremes = noise_extremes(&source->noise, &source->sum);
    interval height = interval_linear(interval_height(box, source->desc.is_round), 1, -source->ground);
    interval ground = interval_clamp(interval_linear(height, source->climb, 0), source->lowest, DBL_MAX);
    double rounding =
        0x1p-16 * (extremes.high - extremes.low +
                   source->climb * (source->desc.is_round ? 1 + greater(-source->ground, 0) : 1));
    contents found = contents_of(interval_sum(ground, extremes), rounding);

    if (found != MAYBE_BOTH)
        return found;

    interval points[3] = {interval_along(box, 0), interval_along(box, 1), interval_along(box, 2)}, moved[3];

    for (int axis = 0; axis < 3; axis++)
        moved[axis] =
            interval_sum(points[axis], noise_bounds(&source->noise, &source->warps[axis], points, false));

    return contents_of(interval_sum(ground, noise_bounds(&source->noise, &source->sum, moved, false)),
                       rounding);
}

static scree_status fill_with_formula(const field *source, sample_block *block, arena *scratch)
{
    return CHOOSE_KERNEL(fill_formula, source->simd)((const formula_field *)source, block, scratch);
}

const field_kind formula_kind = {.size = sizeof(formula_field),
                                 .is_costly = true,
                                 .create = create_formula,
                                 .load = load_formula,
                                 .save = save_formula,
                                 .classify = classify_formula,
                                 .fill = fill_with_formula};
