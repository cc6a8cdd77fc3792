/* A level's snapshot is a list of its entries' contents, with a reference to each brush, patch and mesh.
   Restoring walks it beside the published list, and stages only the entries that differ. */

#include "brush/state/kind.h"
#include "brush/state/staging.h"

typedef struct level_snapshot {
    level_state state;
    uint32_t count;
    built_brush brushes[];
} level_snapshot;

void *level_take_snapshot(const scree_world *world)
{
    const level_world *level = as_const_level(world);
    level_snapshot *snapshot = heap_allocate(
        world->memory, 1, sizeof *snapshot + (uint64_t)level->entry_count * sizeof(built_brush));

    if (!snapshot)
        return NULL;

    snapshot->state = level->state;

    for (snapshot->count = 0; snapshot->count < level->entry_count; snapshot->count++) {
        const built_brush *built = &level->entries[snapshot->count]->built;

        if (built_brush_copy(built, world->memory, &snapshot->brushes[snapshot->count]) != SCREE_OK) {
            level_free_snapshot(snapshot);
            return NULL;
        }
    }

    return snapshot;
}

void level_free_snapshot(void *snapshot)
{
    level_snapshot *frozen = snapshot;

    for (uint32_t i = 0; i < frozen->count; i++)
        built_brush_release(&frozen->brushes[i]);

    heap_free(frozen);
}

static bool is_listed_before(const brush *a, const brush *b)
{
    return a->id != b->id ? a->id < b->id : a->part < b->part;
}

static bool is_unchanged(const built_brush *now, const built_brush *then)
{
    if (now->brush != then->brush || now->tile_count != then->tile_count)
        return false;

    for (uint32_t i = 0; i < now->tile_count; i++)
        if (now->tiles[i].patch != then->tiles[i].patch || now->tiles[i].mesh != then->tiles[i].mesh)
            return false;

    return true;
}

/* `entry` is NULL if the brush has gone since. */
static scree_status stage_frozen(level_world *level, level_entry *entry, const built_brush *frozen)
{
    revision *staged;
    built_brush copy;

    if (entry && entry->built.brush == frozen->brush) {
        TRY(stage_copy(level, entry));
        staged = entry->revision;
    } else {
        TRY(stage_brush(level, entry, frozen->brush, &staged));
    }

    TRY(built_brush_copy(frozen, level->world.memory, &copy));
    built_brush_release(&staged->built);
    staged->built = copy;
    staged->is_rebuilt = true;
    return SCREE_OK;
}

scree_status level_stage_snapshot(scree_world *world, const void *snapshot)
{
    level_world *level = as_level(world);
    const level_snapshot *frozen = snapshot;
    const built_brush *next = frozen->brushes, *end = next + frozen->count;

    staging_begin(level);
    level->update.state = frozen->state;

    for (uint32_t i = 0; i < level->entry_count; i++) {
        level_entry *entry = level->entries[i];

        for (; next < end && is_listed_before(next->brush, entry->built.brush); next++)
            TRY(stage_frozen(level, NULL, next));

        if (next == end || is_listed_before(entry->built.brush, next->brush)) {
            TRY(stage_brush(level, entry, NULL, NULL));
            continue;
        }

        if (!is_unchanged(&entry->built, next))
            TRY(stage_frozen(level, entry, next));

        next++;
    }

    for (; next < end; next++)
        TRY(stage_frozen(level, NULL, next));

    return SCREE_OK;
}
