/* Copying, saving and loading a world's settings. */

#include "world/settings.h"

#include "core/error.h"

void settings_set_material(world_settings *settings, uint32_t index, const scree_material *material)
{
    uint64_t *bits = &settings->indestructible.bits[index / 64];
    uint64_t bit = (uint64_t)1 << (index % 64);

    *bits = material->indestructible ? *bits | bit : *bits & ~bit;
    settings->colors[index] = material->color;
    settings_note_material(settings, index);
}

scree_status settings_copy(const world_settings *settings, heap *memory, world_settings *copy)
{
    *copy = *settings;
    return box_table_copy(&settings->anchors, memory, &copy->anchors);
}

void settings_free(world_settings *settings)
{
    box_table_free(&settings->anchors);
}

void settings_save(const world_settings *settings, save_writer *writer)
{
    save_word(writer, settings->material_count);

    for (uint32_t i = 0; i < settings->material_count; i++) {
        save_word(writer, material_set_has(&settings->indestructible, i));
        save_word(writer, settings->colors[i]);
    }

    save_word(writer, settings->anchors.count);

    for (uint32_t i = 0; i < settings->anchors.count; i++) {
        const box_entry *anchor = &settings->anchors.entries[i];

        save_word(writer, anchor->used);

        if (anchor->used) {
            save_vec3(writer, anchor->box.min);
            save_vec3(writer, anchor->box.max);
        }
    }
}

static scree_status load_anchors(box_table *anchors, heap *memory, save_reader *reader)
{
    uint32_t count = load_word(reader);

    if (count > SCREE_MAX_ANCHORS)
        return SCREE_BAD_DATA;

    for (uint32_t i = 0; i < count; i++) {
        scree_box box;

        if (!load_word(reader))
            continue;

        box.min = load_vec3(reader);
        box.max = load_vec3(reader);

        scree_status status = box_table_set(anchors, memory, i, SCREE_MAX_ANCHORS, &box, NULL);
        if (status != SCREE_OK)
            return status == SCREE_OUT_OF_MEMORY ? status : SCREE_BAD_DATA;
    }

    return SCREE_OK;
}

scree_status settings_load(world_settings *settings, heap *memory, save_reader *reader)
{
    uint32_t material_count = load_word(reader);

    if (material_count > SCREE_MAX_MATERIALS)
        return SCREE_BAD_DATA;

    for (uint32_t i = 0; i < material_count; i++) {
        scree_material material;

        material.indestructible = load_word(reader) != 0;
        material.color = load_word(reader);
        settings_set_material(settings, i, &material);
    }

    return load_anchors(&settings->anchors, memory, reader);
}
