/* Saving a level. */

#include "brush/save_format.h"
#include "brush/state/kind.h"
#include "mesh/save_parts.h"

static uint32_t word_count(const big *value)
{
    return (big_bits(value) + 31) / 32;
}

static void save_plane(const exact_plane *plane, save_writer *writer)
{
    plane_integers integers;
    const big *parts[] = {&integers.normal.x, &integers.normal.y, &integers.normal.z, &integers.offset};
    uint8_t sizes[4];

    plane_get_integers(plane, &integers);

    for (int i = 0; i < 4; i++)
        sizes[i] = (uint8_t)(word_count(parts[i]) | (parts[i]->sign < 0 ? FLAG_NEGATIVE : 0U));

    save_bytes(writer, sizes);

    for (int i = 0; i < 4; i++)
        for (uint32_t word = 0; word < word_count(parts[i]); word++)
            save_word(writer, (uint32_t)(parts[i]->limbs[word / 2] >> (32 * (word % 2))));
}

static void save_style(const scree_face_style *style, save_writer *writer)
{
    bool is_mapped = has_mapping(style);

    save_word(writer, style->material | (is_mapped ? FLAG_HAS_MAPPING : 0U));

    for (int i = 0; is_mapped && i < 8; i++)
        save_float(writer, i < 4 ? style->u[i] : style->v[i - 4]);
}

static void save_shape(const convex *shape, save_writer *writer)
{
    save_word(writer, shape->face_count);

    for (uint32_t face = 0; face < shape->face_count; face++) {
        save_plane(&shape->planes[face], writer);
        save_style(&shape->styles[face], writer);
    }
}

static void save_operation(const brush *saved, save_writer *writer)
{
    save_bytes(writer,
               (const uint8_t[]){saved->operation, saved->material, saved->volume, saved->from_volume});

    if (!saved->is_edit && saved->operation == SCREE_BRUSH_TABLE)
        for (int i = 0; i < SCREE_MAX_VOLUMES; i += 4)
            save_bytes(writer, &saved->table[i]);
}

static void save_brush(const brush *saved, save_writer *writer)
{
    const brush_placement *placement = saved->placement;

    save_long(writer, saved->id);
    save_word(writer, saved->part);
    save_word(writer, (uint32_t)saved->time);
    save_word(writer, (saved->is_edit ? FLAG_IS_EDIT : 0U) | (saved->lock_uvs ? FLAG_LOCK_UVS : 0U) |
                          (placement ? FLAG_HAS_TRANSFORM : 0U) | (saved->shield ? FLAG_HAS_SHIELD : 0U) |
                          (saved->user_data ? FLAG_HAS_USER_DATA : 0U));
    save_operation(saved, writer);

    for (size_t i = 0; placement && i < COUNT_OF(placement->transform); i++)
        save_double(writer, placement->transform[i]);

    for (size_t i = 0; saved->shield && i < COUNT_OF(saved->shield->bits); i++)
        save_long(writer, saved->shield->bits[i]);

    if (saved->user_data)
        save_long(writer, saved->user_data);

    save_shape(placement ? placement->original : saved->shape, writer);
}

void level_save(const scree_world *world, save_writer *writer)
{
    const level_world *level = as_const_level(world);

    save_word(writer, level->state.void_volume);
    save_word(writer, level->rules.solid);
    save_word(writer, level->rules.hidden);
    save_double(writer, level->uv_scale);
    save_double(writer, level->void_thickness);
    save_word(writer, (uint32_t)level->state.latest_time);
    save_long(writer, level->state.last_id);
    save_word(writer, level->entry_count);

    for (uint32_t i = 0; i < level->entry_count; i++)
        save_brush(level->entries[i]->built.brush, writer);
}
