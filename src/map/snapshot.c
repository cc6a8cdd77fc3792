/* A map's snapshot is its tree, flattened from the top down, with a reference to each chunk and mesh.
   Restoring walks it beside the published tree and stages only the nodes that differ. */

#include "map/kind.h"
#include "map/staging.h"

typedef struct frozen_node {
    map_chunk *chunk;
    scree_mesh *mesh;
    bool has_children; /* which follow it */
} frozen_node;

typedef struct map_snapshot {
    bool first_split_done;
    size_t node_count;
    frozen_node nodes[];
} map_snapshot;

static size_t count_nodes(const map_node *node)
{
    size_t count = 1;

    for (int i = 0; node->children && i < 4; i++)
        count += count_nodes(&node->children[i]);

    return count;
}

static void freeze(const map_node *node, map_snapshot *snapshot)
{
    snapshot->nodes[snapshot->node_count++] =
        (frozen_node){chunk_retain(node->chunk), scree_mesh_retain(node->mesh), node->children != NULL};

    for (int i = 0; node->children && i < 4; i++)
        freeze(&node->children[i], snapshot);
}

void *map_take_snapshot(const scree_world *world)
{
    const map_world *map = as_const_map(world);
    map_snapshot *snapshot = heap_allocate(
        world->memory, 1, sizeof(map_snapshot) + (uint64_t)count_nodes(map->root) * sizeof(frozen_node));

    if (snapshot) {
        snapshot->first_split_done = map->first_split_done;
        snapshot->node_count = 0;
        freeze(map->root, snapshot);
    }

    return snapshot;
}

void map_free_snapshot(void *snapshot)
{
    const map_snapshot *frozen = snapshot;

    for (size_t i = 0; i < frozen->node_count; i++) {
        chunk_release(frozen->nodes[i].chunk);
        scree_mesh_release(frozen->nodes[i].mesh);
    }

    heap_free(snapshot);
}

static scree_status thaw(map_node *node, const frozen_node **next, heap *memory)
{
    const frozen_node *frozen = (*next)++;

    node->chunk = chunk_retain(frozen->chunk);
    node->mesh = scree_mesh_retain(frozen->mesh);

    if (frozen->has_children)
        TRY(node_add_children(node, memory));

    for (int i = 0; node->children && i < 4; i++)
        TRY(thaw(&node->children[i], next, memory));

    return SCREE_OK;
}

static scree_status stage_differences(map_world *map, map_node *node, const frozen_node **next)
{
    const frozen_node *frozen = *next;
    staging *stage;

    if (frozen->has_children != (node->children != NULL) || frozen->mesh != node->mesh) {
        TRY(stage_node(map, node, &stage));
        return thaw(&stage->replacement, next, map->world.memory);
    }

    (*next)++;

    for (int i = 0; node->children && i < 4; i++)
        TRY(stage_differences(map, &node->children[i], next));

    return SCREE_OK;
}

scree_status map_stage_snapshot(scree_world *world, const void *snapshot)
{
    map_world *map = as_map(world);
    const map_snapshot *frozen = snapshot;
    const frozen_node *next = frozen->nodes;

    map->update.first_split_done = frozen->first_split_done;
    map->update.replaces_cloud = !frozen->first_split_done;
    return stage_differences(map, map->root, &next);
}
