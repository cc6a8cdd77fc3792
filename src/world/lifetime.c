/* A world's life, and its settings. */

#include "world/world.h"

#include "mesh/mesh.h"
#include "world/chunks.h"

scree_world *world_create(scree_context *context, const world_kind *kind, size_t size)
{
    heap *memory = context->memory;
    scree_world *world = heap_allocate_zeroed(memory, 1, size);
    world_identity *identity = world ? HEAP_NEW(memory, world_identity) : NULL;

    if (!identity) {
        heap_free(world);
        return NULL;
    }

    shared_store(&identity->references, 1);
    world->identity = identity;
    world->kind = kind;
    world->context = context_retain(context);
    world->memory = memory;
    world->update.memory = world->results.memory = world->scratch = (arena){.memory = memory};
    return world;
}

void world_identity_release(world_identity *identity)
{
    if (shared_drop(&identity->references))
        heap_free(identity);
}

void scree_world_destroy(scree_world *world)
{
    if (!world)
        return;

    scree_context *context = world->context;

    scree_world_abandon(world, NULL);
    edit_queue_truncate(world, &world->queue, NULL, 0);
    world->kind->destroy(world);
    release_pieces(world->results.items, world->results.count);
    chunks_free(&world->chunks);
    settings_free(&world->settings);

    arena_destroy(&world->update.memory);
    arena_destroy(&world->results.memory);
    arena_destroy(&world->scratch);

    world_identity_release(world->identity);
    heap_free(world);
    scree_context_destroy(context);
}

scree_status scree_world_get_info(const scree_world *world, scree_world_info *info, scree_error *error)
{
    TRY(REQUIRE(error, world));
    TRY(REQUIRE(error, info));

    *info = (scree_world_info){.kind = world->kind->id, .material_count = world->settings.material_count};

    for (uint32_t slot = 0; slot < world->chunks.used_count; slot++) {
        const scree_mesh *mesh = world->chunks.slots[slot].mesh;

        if (is_drawn(&world->chunks.slots[slot])) {
            info->chunk_count++;
            info->vertex_count += mesh->vertex_count;
            info->triangle_count += mesh->triangle_count;
        }
    }

    world->kind->measure(world, info);
    return SCREE_OK;
}

void scree_world_set_user_data(scree_world *world, void *user_data)
{
    if (world)
        world->user_data = user_data;
}

void *scree_world_get_user_data(const scree_world *world)
{
    return world ? world->user_data : NULL;
}

scree_status scree_world_set_material(scree_world *world, uint32_t index, const scree_material *material,
                                      scree_error *error)
{
    TRY(REQUIRE(error, world));
    TRY(REQUIRE(error, material));
    TRY(check_material(index, error));

    settings_set_material(&world->settings, index, material);
    return SCREE_OK;
}

scree_status scree_world_get_material(const scree_world *world, uint32_t index, scree_material *material,
                                      scree_error *error)
{
    TRY(REQUIRE(error, world));
    TRY(REQUIRE(error, material));
    TRY(check_material(index, error));

    *material = (scree_material){
        .indestructible = material_set_has(&world->settings.indestructible, index),
        .color = world->settings.colors[index],
    };

    return SCREE_OK;
}

scree_status scree_world_set_anchor(scree_world *world, uint32_t index, const scree_box *box,
                                    scree_error *error)
{
    TRY(REQUIRE(error, world));
    TRY(world_require_idle(world, error));

    return box_table_set(&world->settings.anchors, world->memory, index, SCREE_MAX_ANCHORS, box, error);
}
