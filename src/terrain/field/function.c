/* A field that the user's function gives. */

#include "terrain/field/kind.h"

#include <float.h>
#include <math.h>

typedef struct function_field {
    field base;
    scree_field_function *function;
    void *user;
    double max_slope; /* 0 if unknown */
} function_field;

static scree_status create_function(field *made, const scree_terrain_desc *desc, arena *scratch,
                                    scree_error *error)
{
    function_field *source = (function_field *)made;

    (void)scratch;

    if (!desc->function)
        return FAIL(error, SCREE_INVALID_ARGUMENT,
                    "the terrain's field is a function, and `function` is NULL");

    TRY(field_check_range(desc->max_slope, 0, FLT_MAX, "`max_slope`", error));

    source->function = desc->function;
    source->user = desc->user;
    source->max_slope = fabs(desc->max_slope);
    return SCREE_OK;
}

static scree_status load_function(field *made, save_reader *reader, const scree_terrain_desc *desc,
                                  scree_error *error)
{
    scree_terrain_desc saved = {
        .function = desc->function, .user = desc->user, .max_slope = load_double(reader)};

    EXPECT(!reader->overrun);

    if (!desc->function)
        return FAIL(error, SCREE_INVALID_ARGUMENT,
                    "the saved terrain's field is a function, which must be given again to load it");

    EXPECT(create_function(made, &saved, NULL, NULL) == SCREE_OK);
    return SCREE_OK;
}

static void save_function_field(const field *source, save_writer *writer)
{
    save_double(writer, ((const function_field *)source)->max_slope);
}

static contents classify_function(const field *base, const cell_box *box)
{
    /* Room for the rounding in the user's floats. */
    const double margin = 1.001;

    const function_field *source = (const function_field *)base;
    float distance = 0;
    uint8_t material = 0;
    scree_sample_block center = {
        .size = {1, 1, 1}, .step = 1, .distances = &distance, .materials = &material};
    double squared_reach = 0;

    if (source->max_slope == 0)
        return MAYBE_BOTH;

    for (int axis = 0; axis < 3; axis++) {
        center.origin[axis] = (int32_t)floor_shift((int64_t)box->min[axis] + box->max[axis], 1);

        double reach = (double)box->max[axis] - center.origin[axis];
        squared_reach += reach * reach;
    }

    source->function(source->user, &center);

    if (!isfinite(distance) || fabsf(distance) <= margin * source->max_slope * sqrt(squared_reach))
        return MAYBE_BOTH;

    return distance < 0 ? ALL_SOLID : ALL_AIR;
}

static scree_status fill_function(const field *base, sample_block *block, arena *scratch)
{
    const function_field *source = (const function_field *)base;
    uint64_t count = (uint64_t)block->size[0] * block->size[1] * block->size[2];
    float *distances = ARENA_ZEROED(scratch, float, count);
    uint8_t *materials = ARENA_ZEROED(scratch, uint8_t, count);
    double scale = samples_per_cell(block->level);

    TRY_MEMORY(distances);
    TRY_MEMORY(materials);

    source->function(source->user,
                     &(scree_sample_block){.origin = {block->origin[0], block->origin[1], block->origin[2]},
                                           .size = {block->size[0], block->size[1], block->size[2]},
                                           .step = 1U << block->level,
                                           .distances = distances,
                                           .materials = materials});

    for (uint32_t z = 0; z < block->size[2]; z++) {
        for (uint32_t y = 0; y < block->size[1]; y++) {
            size_t row = sample_index(block, 0, y, z);

            for (uint32_t x = 0; x < block->size[0]; x++)
                block->values[row + x] = sample_from(distances[x] * scale);

            memcpy(block->materials + row, materials, block->size[0]);
            distances += block->size[0];
            materials += block->size[0];
        }
    }

    field_survey_materials(block);
    return SCREE_OK;
}

const field_kind function_kind = {.size = sizeof(function_field),
                                  .is_costly = true,
                                  .create = create_function,
                                  .load = load_function,
                                  .save = save_function_field,
                                  .classify = classify_function,
                                  .fill = fill_function};
