/* A level's figures, and the lists of its brushes. */

#include "brush/state/kind.h"
#include "mesh/mesh.h"

static vec3 corner_of(const scree_mesh *mesh, size_t corner)
{
    const float *position = mesh->positions + 3 * (size_t)mesh->indices[corner];
    return (vec3){position[0], position[1], position[2]};
}

typedef struct measurement {
    scree_box bounds;
    vec3 apex; /* the first vertex, so that a level far from the origin loses no precision */
    double volume;
} measurement;

static void measure_tile(const tile *part, measurement *total)
{
    for (size_t i = 0; i < part->solid_triangles; i++) {
        vec3 a = corner_of(part->mesh, 3 * i), b = corner_of(part->mesh, 3 * i + 1),
             c = corner_of(part->mesh, 3 * i + 2);

        if (total->bounds.min.x > total->bounds.max.x)
            total->apex = a;

        total->bounds = box_with_point(box_with_point(box_with_point(total->bounds, a), b), c);
        total->volume += dot(minus(a, total->apex), area_vector(a, b, c));
    }
}

void level_measure(const scree_world *world, scree_world_info *info)
{
    const level_world *level = as_const_level(world);
    measurement total = {.bounds = EMPTY_BOX};

    for (uint32_t i = 0; i < level->entry_count; i++)
        for (uint32_t k = 0; k < level->entries[i]->built.tile_count; k++)
            measure_tile(&level->entries[i]->built.tiles[k], &total);

    info->amount = total.volume / 6;

    if (total.bounds.min.x <= total.bounds.max.x)
        info->bounds = total.bounds;
}

/* The parts of an edit count once. */
static uint32_t list_ids(level_entry *const *entries, uint32_t entry_count, uint64_t *ids, uint32_t capacity)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < entry_count; i++) {
        if (i > 0 && entries[i]->id == entries[i - 1]->id)
            continue;

        if (count < capacity)
            ids[count] = entries[i]->id;

        count++;
    }

    return count;
}

scree_status scree_level_get_info(const scree_world *level, scree_level_info *info, scree_error *error)
{
    TRY(require_level(level, error));
    TRY(REQUIRE(error, info));

    const level_world *own = as_const_level(level);

    *info = (scree_level_info){.void_volume = own->state.void_volume,
                               .solid_volumes = own->rules.solid,
                               .hidden_volumes = own->rules.hidden,
                               .brush_count = list_ids(own->entries, own->entry_count, NULL, 0)};

    for (uint32_t i = 0; i < own->entry_count; i++)
        for (uint32_t k = 0; k < own->entries[i]->built.tile_count; k++)
            info->fragment_count += own->entries[i]->built.tiles[k].patch->fragment_count;

    return SCREE_OK;
}

uint32_t scree_level_get_brushes(const scree_world *level, uint64_t *brushes, uint32_t capacity,
                                 scree_error *error)
{
    if (require_level(level, error) != SCREE_OK || (capacity > 0 && REQUIRE(error, brushes) != SCREE_OK))
        return 0;

    return list_ids(as_const_level(level)->entries, as_const_level(level)->entry_count, brushes, capacity);
}

uint32_t scree_level_get_rebuilt(const scree_world *level, uint64_t *brushes, uint32_t capacity,
                                 scree_error *error)
{
    if (require_level(level, error) != SCREE_OK || (capacity > 0 && REQUIRE(error, brushes) != SCREE_OK))
        return 0;

    return list_ids(as_const_level(level)->rebuilt, as_const_level(level)->rebuilt_count, brushes, capacity);
}
