/* Publishing a level's update: reserve all that it needs, and then swap each revision with its entry. */

#include "brush/state/kind.h"
#include "brush/state/staging.h"
#include "core/sort.h"
#include "world/chunks.h"

typedef level_entry *entry_pointer;

static bool comes_first(const entry_pointer *a, const entry_pointer *b)
{
    return (*a)->id != (*b)->id ? (*a)->id < (*b)->id : (*a)->part < (*b)->part;
}

DEFINE_SORT(sort_entries, entry_pointer, comes_first)

typedef LIST_OF(level_entry *) entry_list;

static scree_status list_rebuilt(level_world *level, entry_list *rebuilt)
{
    const level_update *update = &level->update;

    TRY(LIST_RESERVE(&level->world.update.memory, rebuilt, update->revisions.count));

    for (uint32_t i = 0; i < update->revisions.count; i++)
        if (update->revisions.items[i]->is_rebuilt && update->revisions.items[i]->built.brush)
            rebuilt->items[rebuilt->count++] = update->revisions.items[i]->entry;

    return sort_entries(rebuilt->items, rebuilt->count, &level->world.scratch);
}

static scree_status reserve(level_world *level)
{
    level_update *update = &level->update;
    heap *memory = level->world.memory;
    uint64_t entry_count = (uint64_t)level->entry_count + update->newcomers.count, tile_count = 0;

    for (uint32_t i = 0; i < update->revisions.count; i++)
        tile_count += update->revisions.items[i]->built.tile_count;

    if (entry_count > INT32_MAX || tile_count > INT32_MAX)
        return SCREE_OUT_OF_MEMORY;

    if (entry_count > level->entry_capacity) {
        uint64_t capacity = entry_count + entry_count / 2;
        level_entry **entries =
            heap_enlarge(memory, level->entries, level->entry_count, capacity, sizeof(entry_pointer));

        TRY_MEMORY(entries);
        level->entries = entries;
        level->entry_capacity = (uint32_t)capacity;
    }

    if (level->tree.item_count > 0)
        TRY(box_tree_reserve(&level->tree, memory, update->tree.item_count));

    TRY(sort_entries(update->newcomers.items, update->newcomers.count, &level->world.scratch));
    return chunks_reserve(&level->world.chunks, memory, (uint32_t)tile_count);
}

static scree_box brush_reach(const level_world *level, const brush *source)
{
    const aabb *bounds = &source->shape->bounds;
    double reach = collider_reach(level, level->state);

    return (scree_box){{bounds->min[0] - reach, bounds->min[1] - reach, bounds->min[2] - reach},
                       {bounds->max[0] + reach, bounds->max[1] + reach, bounds->max[2] + reach}};
}

static scree_box chunk_bounds(const level_world *level, const brush *source, const scree_box *cell)
{
    scree_box box = brush_reach(level, source);

    return (scree_box){
        {greater(box.min.x, cell->min.x), greater(box.min.y, cell->min.y), greater(box.min.z, cell->min.z)},
        {lesser(box.max.x, cell->max.x), lesser(box.max.y, cell->max.y), lesser(box.max.z, cell->max.z)}};
}

/* A tile keeps the chunk of the one that had its cell. */
static void publish_tiles(level_world *level, const revision *revised)
{
    chunk_table *chunks = &level->world.chunks;
    const built_brush *before = &revised->entry->built;
    uint32_t hint = 0;

    for (uint32_t i = 0; i < revised->built.tile_count; i++) {
        tile *next = &revised->built.tiles[i];
        scree_box cell = cell_box(next->patch), bounds = chunk_bounds(level, revised->built.brush, &cell);
        tile *old = find_tile(before, &cell, &hint);

        if (!old) {
            next->slot = chunks_add(chunks, next->mesh, &bounds, revised->entry);
            continue;
        }

        next->slot = old->slot;
        old->slot = NO_INDEX;
        chunks_move(chunks, next->slot, &bounds);

        if (next->mesh != old->mesh)
            chunks_replace(chunks, next->slot, next->mesh);
    }

    for (uint32_t i = 0; i < before->tile_count; i++)
        if (before->tiles[i].slot != NO_INDEX)
            chunks_remove(chunks, before->tiles[i].slot);
}

static void publish_bounds(level_world *level)
{
    level_update *update = &level->update;
    bool adopts_tree = level->tree.item_count == 0;

    if (adopts_tree) {
        box_tree_free(&level->tree);
        level->tree = update->tree;
        update->tree = (box_tree){0};
    }

    for (uint32_t i = 0; i < update->revisions.count; i++) {
        const revision *revised = update->revisions.items[i];
        level_entry *entry = revised->entry;

        if (is_redefined(revised) && entry->built.brush)
            box_tree_remove(&level->tree, entry->handle);

        if (is_redefined(revised) && revised->built.brush)
            entry->handle = adopts_tree
                                ? revised->staged_handle
                                : box_tree_insert(&level->tree, revised->built.brush->shape->bounds, entry);
    }
}

static void swap_with_entry(revision *revised)
{
    level_entry *entry = revised->entry;
    built_brush next = revised->built;

    revised->built = entry->built;
    entry->built = next;

    if (next.brush) {
        entry->shape = next.brush->shape;
        entry->first_patch = next.tiles[0].patch;
    }
}

/* Frees the entries that have no brush, and returns how many are left. */
static uint32_t drop_empty_entries(level_entry **entries, uint32_t count)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < count; i++) {
        if (entries[i]->built.brush)
            entries[kept++] = entries[i];
        else
            heap_free(entries[i]);
    }

    return kept;
}

static void admit_newcomers(level_world *level)
{
    level_entry **newcomers = level->update.newcomers.items;
    uint32_t new_count = drop_empty_entries(newcomers, level->update.newcomers.count),
             old_count = level->entry_count;

    level->entry_count += new_count;

    for (uint32_t place = level->entry_count; new_count > 0;) {
        bool old_is_last =
            old_count > 0 && comes_first(&newcomers[new_count - 1], &level->entries[old_count - 1]);
        level->entries[--place] = old_is_last ? level->entries[--old_count] : newcomers[--new_count];
    }
}

static void notify_colliders(void *user, uint32_t slot)
{
    feeds_notify(user, slot, COLLISION_FEEDS);
}

/* A collider can change under a mesh that does not. */
static void notify_around(level_world *level, const brush *changed)
{
    if (changed && level->world.chunks.collision_feed_count > 0) {
        scree_box box = brush_reach(level, changed);
        level_visit_chunks(&level->world, &box, notify_colliders, &level->world.chunks);
    }
}

static void end_update(level_world *level)
{
    level_update *update = &level->update;

    for (uint32_t i = 0; i < update->revisions.count; i++) {
        revision *revised = update->revisions.items[i];

        built_brush_release(&revised->built);
        heap_free(revised->moved_points);
        revised->entry->revision = NULL;
    }

    box_tree_free(&update->tree);
}

scree_status level_publish(scree_world *world)
{
    level_world *level = as_level(world);
    level_update *update = &level->update;
    entry_list rebuilt = {0};
    bool removes = false;

    TRY(staging_settle(level, &world->scratch));
    TRY(list_rebuilt(level, &rebuilt));
    TRY(reserve(level));

    bool changes_void = level->state.void_volume != update->state.void_volume;

    level->state = update->state;
    level->rebuilt = rebuilt.items;
    level->rebuilt_count = rebuilt.count;
    level->outlook.is_current = false;
    publish_bounds(level);

    for (uint32_t i = 0; i < update->revisions.count; i++) {
        revision *revised = update->revisions.items[i];

        publish_tiles(level, revised);
        removes |= !revised->built.brush;
        swap_with_entry(revised);
    }

    for (uint32_t i = 0; i < update->revisions.count; i++) {
        const revision *revised = update->revisions.items[i];

        if (is_redefined(revised) || changes_void) {
            notify_around(level, revised->built.brush);
            notify_around(level, revised->entry->built.brush);
        }
    }

    end_update(level);

    if (removes)
        level->entry_count = drop_empty_entries(level->entries, level->entry_count);

    admit_newcomers(level);
    *update = (level_update){0};
    return SCREE_OK;
}

void level_abandon(scree_world *world)
{
    level_world *level = as_level(world);

    end_update(level);
    drop_empty_entries(level->update.newcomers.items, level->update.newcomers.count);
    level->update = (level_update){0};
}
