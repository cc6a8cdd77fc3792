/* Publishing a terrain's update: hidden nodes lose their chunks, and meshed ones get what their jobs made. */

#include "terrain/view/view.h"

#include "world/chunks.h"

static void keep_samples(terrain_view *view, node_chunk *chunk, packed_block *samples)
{
    view->packed_bytes -= chunk->samples ? chunk->samples->size : 0;
    view->packed_bytes += samples ? samples->size : 0;
    heap_free(chunk->samples);
    chunk->samples = samples;
}

static scree_box world_box(const terrain_world *terrain, const octree_node *node)
{
    cell_box box = node_box(node);

    return (scree_box){scaled((vec3){box.min[0], box.min[1], box.min[2]}, terrain->ground.cell_size),
                       scaled((vec3){box.max[0], box.max[1], box.max[2]}, terrain->ground.cell_size)};
}

/* Takes over the mesh, which may be NULL. */
static void set_mesh(terrain_world *terrain, octree_node *node, scree_mesh *mesh, chunk_use use)
{
    chunk_table *chunks = &terrain->world.chunks;
    node_chunk *chunk = &node->chunk;

    if (chunk->mesh && mesh) {
        chunks_replace(chunks, chunk->slot, mesh);
    } else if (chunk->mesh) {
        chunks_remove(chunks, chunk->slot);
        box_tree_remove(&terrain->view->boxes, chunk->handle);
    } else if (mesh) {
        scree_box bounds = world_box(terrain, node);

        chunk->slot = chunks_add(chunks, mesh, &bounds, node);
        chunk->handle = box_tree_insert(&terrain->view->boxes, aabb_of_box(bounds), node);
        chunks->slots[chunk->slot].use = use;
    }

    scree_mesh_release(chunk->mesh);
    chunk->mesh = mesh;
}

static void unload_hidden(terrain_world *terrain, const octree *tree)
{
    for (octree_node *node = tree->first_dirty; node; node = node->next_dirty) {
        if (!node->is_shown) {
            set_mesh(terrain, node, NULL, FOR_BOTH);
            keep_samples(terrain->view, &node->chunk, NULL);
            node->chunk = (node_chunk){0};
        }
    }
}

/* A twin's mesh has been published by now. */
static void publish_job(terrain_world *terrain, const chunk_job *job, chunk_use use)
{
    node_chunk *chunk = &job->node->chunk;

    set_mesh(terrain, job->node, job->twin ? scree_mesh_retain(job->twin->chunk.mesh) : job->mesh, use);
    chunk->is_meshed = true;
    chunk->finer = job->finer;

    if (job->samples)
        keep_samples(terrain->view, chunk, job->samples);
}

static scree_status reserve(terrain_world *terrain)
{
    const chunk_jobs *jobs = &terrain->view->update.jobs;
    uint32_t added = 0;

    for (uint32_t i = 0; i < jobs->count; i++)
        added += !jobs->items[i].node->chunk.mesh && (jobs->items[i].mesh || jobs->items[i].twin);

    TRY(chunks_reserve(&terrain->world.chunks, terrain->world.memory, added));
    return added > 0 ? box_tree_reserve(&terrain->view->boxes, terrain->world.memory, added) : SCREE_OK;
}

scree_status terrain_publish(scree_world *world)
{
    terrain_world *terrain = as_terrain(world);
    terrain_view *view = terrain->view;
    terrain_update *update = &view->update;

    TRY(reserve(terrain));

    unload_hidden(terrain, &view->drawn);
    unload_hidden(terrain, &view->collided);

    for (uint32_t i = 0; i < update->jobs.count; i++)
        publish_job(terrain, &update->jobs.items[i],
                    i < update->drawn_job_count ? FOR_DRAWING : FOR_COLLISION);

    octree_finish_update(&view->drawn);
    octree_finish_update(&view->collided);

    store_release(terrain->ground.edits);
    terrain->ground.edits = update->staged.edits;
    view->meshed_count += update->work.count;
    view->is_whole = view->covers_all;
    shared_store(&view->is_settled, view->fits_viewers);

    *update = (terrain_update){0};
    return SCREE_OK;
}

void terrain_abandon(scree_world *world)
{
    terrain_update *update = &as_terrain(world)->view->update;

    for (uint32_t i = 0; i < update->jobs.count; i++) {
        scree_mesh_release(update->jobs.items[i].mesh);
        heap_free(update->jobs.items[i].samples);
    }

    store_release(update->staged.edits);
    *update = (terrain_update){0};
}
