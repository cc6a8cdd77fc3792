/* Helpers for the kinds of field. */

#include "terrain/field/kind.h"

#include <math.h>

scree_status field_check_range(double value, double low, double high, const char *name, scree_error *error)
{
    if (!isfinite(value))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "%s is not a finite number", name);

    if (value < low || value > high)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%s is %.10g, and must be from %.10g to %.10g", name, value,
                    low, high);

    return SCREE_OK;
}

scree_status field_check_size(const uint32_t size[3], uint64_t *count, scree_error *error)
{
    static const char *const names[] = {"the number of samples along X", "the number of samples along Y",
                                        "the number of samples along Z"};

    for (int axis = 0; axis < 3; axis++)
        TRY(field_check_range(size[axis], 1, SCREE_MAX_FIELD_SIDE, names[axis], error));

    *count = (uint64_t)size[0] * size[1] * size[2];
    return field_check_range((double)*count, 1, SCREE_MAX_FIELD_SAMPLES, "the number of samples", error);
}

void field_set_reach(field *made, double reach)
{
    int32_t side = (int32_t)reach + 1;

    made->is_bounded = true;
    made->bounds = (cell_box){{-side, -side, -side}, {side, side, side}};
}

void field_survey_materials(sample_block *block)
{
    uint8_t first = block->materials[0], differences = 0;

    for (uint32_t z = 0; z < block->size[2] && differences == 0; z++) {
        for (uint32_t y = 0; y < block->size[1]; y++) {
            const uint8_t *row = block->materials + sample_index(block, 0, y, z);

            for (uint32_t x = 0; x < block->size[0]; x++)
                differences |= row[x] ^ first;
        }
    }

    block->has_several_materials = differences != 0;
    block->material = first;
}

void field_save_preset(save_writer *writer, uint64_t seed, double radius)
{
    save_long(writer, seed);
    save_double(writer, radius);
}

scree_status field_load_preset(field *made, save_reader *reader, const scree_terrain_desc *desc,
                               scree_error *error)
{
    scree_terrain_desc saved = {0};

    (void)desc;
    (void)error;

    saved.seed = load_long(reader);
    saved.radius = load_double(reader);

    EXPECT((saved.radius == 0) == (made->id == SCREE_FIELD_HILLS));
    EXPECT(made->kind->create(made, &saved, NULL, NULL) == SCREE_OK);
    return SCREE_OK;
}

void field_save_bytes(save_writer *writer, const uint8_t *bytes, uint64_t count)
{
    for (uint64_t first = 0; first < count; first += 4) {
        uint32_t word = 0;

        for (uint32_t i = 0; i < 4 && first + i < count; i++)
            word |= (uint32_t)bytes[first + i] << (8 * i);

        save_word(writer, word);
    }
}

void field_load_bytes(save_reader *reader, uint8_t *bytes, uint64_t count)
{
    for (uint64_t first = 0; first < count; first += 4) {
        uint32_t word = load_word(reader);

        for (uint32_t i = 0; i < 4 && first + i < count; i++)
            bytes[first + i] = (uint8_t)(word >> (8 * i));
    }
}
