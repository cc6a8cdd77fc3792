/* What each kind of field provides. */

#ifndef TERRAIN_FIELD_KIND_H
#define TERRAIN_FIELD_KIND_H

#include "terrain/field/field.h"

/* A load whose data is wrong. It gets its words further up. */
#define EXPECT(condition) TRY((condition) ? SCREE_OK : SCREE_BAD_DATA)

typedef struct field_kind {
    size_t size; /* of its struct, which begins with a field and starts out zeroed */
    bool is_costly;

    /* After a failure of either of these, `release` is called. */
    scree_status (*create)(field *made, const scree_terrain_desc *desc, arena *scratch, scree_error *error);
    scree_status (*load)(field *made, save_reader *reader, const scree_terrain_desc *desc,
                         scree_error *error);

    void (*save)(const field *source, save_writer *writer);
    void (*release)(field *source); /* frees what it points to; may be NULL */

    contents (*classify)(const field *source, const cell_box *box);
    scree_status (*fill)(const field *source, sample_block *block, arena *scratch);
} field_kind;

struct field {
    const field_kind *kind;
    int32_t id; /* SCREE_FIELD_* */
    int32_t simd;
    heap *memory;

    /* The kind sets these. */
    bool is_bounded;
    cell_box bounds;
    uint32_t material_count;
    uint64_t bytes;
};

extern const field_kind landscape_kind, asteroid_kind, formula_kind, heights_kind, volume_kind, function_kind;

/* Fails unless `value`, which `name` names, is from `low` to `high`. */
scree_status field_check_range(double value, double low, double high, const char *name, scree_error *error);

/* Checks the sizes of heights or a volume, and gives their product. */
scree_status field_check_size(const uint32_t size[3], uint64_t *count, scree_error *error);

/* Makes the field bounded, by a cube in which all its solid lies within `reach` of the origin. */
void field_set_reach(field *made, double reach);

/* For a block whose materials were all written: notes whether they are several or one. */
void field_survey_materials(sample_block *block);

/* For a kind whose whole recipe is a seed and a radius. */
void field_save_preset(save_writer *writer, uint64_t seed, double radius);
scree_status field_load_preset(field *made, save_reader *reader, const scree_terrain_desc *desc,
                               scree_error *error);

/* Bytes, four to a word. */
void field_save_bytes(save_writer *writer, const uint8_t *bytes, uint64_t count);
void field_load_bytes(save_reader *reader, uint8_t *bytes, uint64_t count);

/* The factor from a distance in cells to a sample's value: a power of two, so it rounds nothing. */
static inline float samples_per_cell(uint32_t level)
{
    return (float)SAMPLE_UNIT / (float)(1U << level);
}

/* Rounds down and saturates. NaN is air. */
static inline int16_t sample_from(double value)
{
    if (!(value < OPEN_AIR))
        return OPEN_AIR;

    if (value < DEEP_SOLID)
        return DEEP_SOLID;

    int32_t whole = (int32_t)value;
    return (int16_t)(whole - (value < whole));
}

/* Where a block's samples of this index lie. */
static inline int32_t sample_coordinate(const sample_block *block, int axis, uint32_t index)
{
    return (int32_t)(block->origin[axis] + ((int64_t)index << block->level));
}

#endif
