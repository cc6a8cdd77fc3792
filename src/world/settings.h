/* The state that every kind of world has beside its geometry: materials and anchors. */

#ifndef WORLD_SETTINGS_H
#define WORLD_SETTINGS_H

#include "core/error.h"
#include "core/save.h"
#include "world/box_table.h"

#include <scree/world.h>

typedef struct material_set {
    uint64_t bits[SCREE_MAX_MATERIALS / 64];
} material_set;

typedef struct world_settings {
    uint32_t material_count;
    material_set indestructible;
    uint32_t colors[SCREE_MAX_MATERIALS];
    box_table anchors;
} world_settings;

static inline bool material_set_has(const material_set *set, uint32_t material)
{
    return (set->bits[material / 64] >> (material % 64)) & 1;
}

static inline bool material_set_is_empty(const material_set *set)
{
    uint64_t any = 0;

    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        any |= set->bits[i];

    return any == 0;
}

static inline scree_status check_material(uint32_t material, scree_error *error)
{
    if (material < SCREE_MAX_MATERIALS)
        return SCREE_OK;

    return FAIL(error, SCREE_OUT_OF_RANGE, "material %u is not below the limit of %d", material,
                SCREE_MAX_MATERIALS);
}

static inline void settings_note_material(world_settings *settings, uint32_t material)
{
    if (material >= settings->material_count)
        settings->material_count = material + 1;
}

void settings_set_material(world_settings *settings, uint32_t index, const scree_material *material);

scree_status settings_copy(const world_settings *settings, heap *memory, world_settings *copy);
void settings_free(world_settings *settings);

void settings_save(const world_settings *settings, save_writer *writer);

/* Fills zeroed settings, which need freeing even on failure. Reports bad data as a bare status. */
scree_status settings_load(world_settings *settings, heap *memory, save_reader *reader);

#endif
