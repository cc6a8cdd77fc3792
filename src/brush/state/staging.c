/* The staged brushes are those of the published tree that are not redefined, and those of a second tree that
   holds the new ones. Queries go on reading the first. */

#include "brush/state/staging.h"

#include "mesh/mesh.h"

typedef struct forwarded_search {
    box_visitor *visit;
    void *user;
} forwarded_search;

static bool visit_unless_redefined(void *user, void *item)
{
    const forwarded_search *search = user;
    const level_entry *entry = item;

    return (entry->revision && is_redefined(entry->revision)) || search->visit(search->user, item);
}

bool level_search(const level_world *level, level_view view, aabb box, box_visitor *visit, void *user)
{
    if (view == PUBLISHED_BRUSHES)
        return box_tree_search(&level->tree, box, visit, user);

    return box_tree_search(&level->tree, box, visit_unless_redefined, &(forwarded_search){visit, user}) &&
           box_tree_search(&level->update.tree, box, visit, user);
}

typedef struct brush_search {
    level_view view;
    arena *scratch;
    brush_list *found;
} brush_search;

static bool add_found(void *user, void *item)
{
    const brush_search *search = user;
    return LIST_PUSH(search->scratch, search->found, entry_in_view(item, search->view)->brush) == SCREE_OK;
}

scree_status level_find_brushes(const level_world *level, level_view view, aabb box, arena *scratch,
                                brush_list *found)
{
    return level_search(level, view, box, add_found, &(brush_search){view, scratch, found})
               ? SCREE_OK
               : SCREE_OUT_OF_MEMORY;
}

uint32_t locate_entry(level_entry *const *entries, uint32_t count, uint64_t id)
{
    uint32_t low = 0;

    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;

        if (entries[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }

    return low;
}

uint32_t level_locate(const level_world *level, uint64_t id)
{
    return locate_entry(level->entries, level->entry_count, id);
}

static bool same_point(vec3 a, vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

tile *find_tile(const built_brush *built, const scree_box *cell, uint32_t *hint)
{
    for (uint32_t step = 0; step < built->tile_count; step++) {
        uint32_t index = (*hint + step) % built->tile_count;
        scree_box box = cell_box(built->tiles[index].patch);

        if (same_point(box.min, cell->min) && same_point(box.max, cell->max)) {
            *hint = index + 1;
            return &built->tiles[index];
        }
    }

    return NULL;
}

void staging_begin(level_world *level)
{
    if (!level->update.has_begun)
        level->update.state = level->state;

    level->update.has_begun = true;
}

/* With the brush that the entry has, and no tiles. */
static scree_status revise(level_world *level, level_entry *entry)
{
    arena *memory = &level->world.update.memory;
    revision *revised = ARENA_ARRAY(memory, revision, 1);

    TRY_MEMORY(revised);
    TRY(LIST_PUSH(memory, &level->update.revisions, revised));

    *revised = (revision){.entry = entry, .staged_handle = NO_INDEX};
    revised->built.brush = entry->built.brush ? brush_retain(entry->built.brush) : NULL;
    entry->revision = revised;
    return SCREE_OK;
}

static scree_status add_newcomer(level_world *level, const brush *first, level_entry **entry)
{
    TRY(LIST_RESERVE(&level->world.update.memory, &level->update.newcomers, 1));
    TRY_MEMORY(*entry = HEAP_NEW(level->world.memory, level_entry));

    (*entry)->id = first->id;
    (*entry)->part = first->part;
    level->update.newcomers.items[level->update.newcomers.count++] = *entry;
    return SCREE_OK;
}

scree_status stage_brush(level_world *level, level_entry *entry, brush *replacement, revision **staged)
{
    level_update *update = &level->update;

    if (!entry)
        TRY(add_newcomer(level, replacement, &entry));

    if (!entry->revision)
        TRY(revise(level, entry));

    revision *revised = entry->revision;

    if (!revised->is_waiting)
        TRY(LIST_PUSH(&level->world.update.memory, &update->waiting, revised));

    if (revised->staged_handle != NO_INDEX)
        box_tree_remove(&update->tree, revised->staged_handle);

    built_brush_release(&revised->built);
    revised->built.brush = replacement ? brush_retain(replacement) : NULL;
    revised->staged_handle = NO_INDEX;
    revised->is_waiting = revised->needs_carving = true;

    if (staged)
        *staged = revised;

    return SCREE_OK;
}

scree_status stage_for_carving(level_world *level, level_entry *entry)
{
    if (!entry->revision)
        TRY(revise(level, entry));

    entry->revision->needs_carving = true;
    return SCREE_OK;
}

scree_status stage_copy(level_world *level, level_entry *entry)
{
    if (entry->revision)
        return SCREE_OK;

    TRY(revise(level, entry));
    built_brush_release(&entry->revision->built);
    return built_brush_copy(&entry->built, level->world.memory, &entry->revision->built);
}

static scree_status build_staged_tree(level_world *level, arena *scratch)
{
    level_update *update = &level->update;
    aabb *boxes = ARENA_ARRAY(scratch, aabb, update->waiting.count);
    void **entries = ARENA_ARRAY(scratch, void *, update->waiting.count);

    TRY_MEMORY(boxes);
    TRY_MEMORY(entries);

    for (uint32_t i = 0; i < update->waiting.count; i++) {
        boxes[i] = update->waiting.items[i]->built.brush->shape->bounds;
        entries[i] = update->waiting.items[i]->entry;
        update->waiting.items[i]->staged_handle = i;
    }

    return box_tree_build(&update->tree, level->world.memory, boxes, entries, update->waiting.count);
}

scree_status staging_settle(level_world *level, arena *scratch)
{
    const uint32_t fewest_to_build = 16;
    level_update *update = &level->update;
    uint32_t count = 0;

    for (uint32_t i = 0; i < update->waiting.count; i++) {
        revision *revised = update->waiting.items[i];

        revised->is_waiting = false;
        update->waiting.items[count] = revised;
        count += revised->built.brush && is_redefined(revised);
    }

    update->waiting.count = count;

    if (update->tree.item_count == 0 && count >= fewest_to_build) {
        TRY(build_staged_tree(level, scratch));
    } else if (count > 0) {
        TRY(box_tree_reserve(&update->tree, level->world.memory, count));

        for (uint32_t i = 0; i < count; i++) {
            revision *revised = update->waiting.items[i];
            revised->staged_handle =
                box_tree_insert(&update->tree, revised->built.brush->shape->bounds, revised->entry);
        }
    }

    update->waiting.count = 0;
    return SCREE_OK;
}

scree_status built_brush_copy(const built_brush *source, heap *memory, built_brush *copy)
{
    *copy = (built_brush){0};
    TRY_MEMORY(copy->tiles = heap_allocate(memory, source->tile_count, sizeof(tile)));

    copy->brush = brush_retain(source->brush);
    copy->tile_count = source->tile_count;

    for (uint32_t i = 0; i < source->tile_count; i++) {
        copy->tiles[i] = source->tiles[i];
        patch_retain(copy->tiles[i].patch);
        scree_mesh_retain(copy->tiles[i].mesh);
    }

    return SCREE_OK;
}

void built_brush_release(built_brush *built)
{
    for (uint32_t i = 0; i < built->tile_count; i++) {
        patch_release(built->tiles[i].patch);
        scree_mesh_release(built->tiles[i].mesh);
    }

    heap_free(built->tiles);
    brush_release(built->brush);
    *built = (built_brush){0};
}
