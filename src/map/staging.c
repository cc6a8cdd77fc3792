/* Making stagings, and moving them into the published tree. */

#include "map/staging.h"

#include "map/kind.h"
#include "world/chunks.h"

scree_status stage_node(map_world *map, map_node *original, staging **result)
{
    arena *memory = &map->world.update.memory;
    staging *stage = ARENA_ARRAY(memory, staging, 1);

    TRY_MEMORY(stage);
    TRY(LIST_PUSH(memory, &map->update.stagings, stage));

    *stage = (staging){
        .replacement = {.parent = original->parent,
                        .corner = original->corner,
                        .level = original->level,
                        .is_private = true},
        .original = original,
    };

    original->staged = &stage->replacement;
    *result = stage;
    return SCREE_OK;
}

scree_status stage_leaf(map_world *map, map_node *leaf, map_node **result)
{
    staging *stage;

    *result = leaf;

    if (leaf->is_private)
        return SCREE_OK;

    TRY(stage_node(map, leaf, &stage));
    stage->replacement.chunk = chunk_retain(leaf->chunk);
    stage->changed = true;
    *result = &stage->replacement;
    return SCREE_OK;
}

static void drop_staging(staging *stage)
{
    node_clear(&stage->replacement);
    stage->original->staged = NULL;
}

void drop_unchanged_stagings(map_world *map)
{
    staging **stagings = map->update.stagings.items;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < map->update.stagings.count; i++) {
        if (stagings[i]->changed)
            stagings[kept++] = stagings[i];
        else
            drop_staging(stagings[i]);
    }

    map->update.stagings.count = kept;
}

void map_abandon(scree_world *world)
{
    map_update *update = &as_map(world)->update;

    for (uint32_t i = 0; i < update->stagings.count; i++)
        drop_staging(update->stagings.items[i]);

    heap_free(update->cloud.points);
    *update = (map_update){0};
}

static uint32_t count_meshes(const map_node *node)
{
    uint32_t count = node->mesh != NULL;

    for (int i = 0; node->children && i < 4; i++)
        count += count_meshes(&node->children[i]);

    return count;
}

static void withdraw_chunks(map_world *map, const map_node *node)
{
    if (node->mesh)
        chunks_remove(&map->world.chunks, node->slot);

    for (int i = 0; node->children && i < 4; i++)
        withdraw_chunks(map, &node->children[i]);
}

static void publish_subtree(map_world *map, map_node *node)
{
    node->is_private = false;

    if (node->mesh) {
        scree_box bounds = world_box(map, node_cell(node));
        node->slot = chunks_add(&map->world.chunks, node->mesh, &bounds, node);
    }

    for (int i = 0; node->children && i < 4; i++) {
        node->children[i].parent = node;
        publish_subtree(map, &node->children[i]);
    }

    node_refresh_mergeable(node, most_edges_to_merge(map));
}

/* A cell that has solid before and after keeps its id. */
static bool keeps_id(const staging *stage)
{
    return stage->original->mesh && stage->replacement.mesh;
}

static scree_status notify_collision_feeds(void *user, map_node *leaf)
{
    if (leaf->mesh)
        feeds_notify(user, leaf->slot, COLLISION_FEEDS);

    return SCREE_OK;
}

/* A collider depends on the outline a little beyond its own cell. */
static void notify_nearby_colliders(map_world *map, const staging *stage)
{
    grid_box changed = node_cell(stage->original);

    if (keeps_id(stage))
        changed = region_difference_bounds(chunk_region(stage->original->chunk),
                                           chunk_region(stage->replacement.chunk));

    if (!box_is_empty(changed))
        tree_visit(map->root, PUBLISHED, box_grown(changed, collider_reach(map)), notify_collision_feeds,
                   &map->world.chunks);
}

static void publish_staging(map_world *map, staging *stage)
{
    map_node *node = stage->original;
    bool same_id = keeps_id(stage);

    if (map->world.chunks.collision_feed_count > 0)
        notify_nearby_colliders(map, stage);

    if (!same_id)
        withdraw_chunks(map, node);

    node_clear(node);
    node->staged = NULL;
    node->children = stage->replacement.children;
    node->chunk = stage->replacement.chunk;
    node->mesh = stage->replacement.mesh;

    if (same_id)
        chunks_replace(&map->world.chunks, node->slot, node->mesh);
    else
        publish_subtree(map, node);

    /* Further up, nothing changes unless the flag beneath it did. */
    for (node = node->parent; node && node_refresh_mergeable(node, most_edges_to_merge(map));)
        node = node->parent;
}

/* Publishing a large edit is the one part that threads cannot share, and it mostly waits for memory. */
enum {
    PREFETCH_DISTANCE = 8
};

static void prefetch_staging(const map_world *map, const staging *stage)
{
    PREFETCH(stage->original->chunk);
    PREFETCH(stage->replacement.chunk);

    if (stage->original->mesh) {
        PREFETCH(stage->original->mesh);
        PREFETCH(&map->world.chunks.slots[stage->original->slot]);
    }
}

scree_status map_publish(scree_world *world)
{
    map_world *map = as_map(world);
    map_update *update = &map->update;
    uint32_t added_count = 0;

    for (uint32_t i = 0; i < update->stagings.count; i++)
        if (!keeps_id(update->stagings.items[i]))
            added_count += count_meshes(&update->stagings.items[i]->replacement);

    TRY(chunks_reserve(&world->chunks, world->memory, added_count));

    for (uint32_t i = 0; i < update->stagings.count; i++) {
        if (i + PREFETCH_DISTANCE < update->stagings.count)
            prefetch_staging(map, update->stagings.items[i + PREFETCH_DISTANCE]);

        publish_staging(map, update->stagings.items[i]);
    }

    if (update->replaces_cloud) {
        heap_free(map->cloud.points);
        map->cloud = update->cloud;
    }

    map->first_split_done = update->first_split_done;
    *update = (map_update){0};
    return SCREE_OK;
}
