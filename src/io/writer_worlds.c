/* What a writer takes from a world: its meshes, or its save. */

#include "io/writer.h"

#include <scree/feed.h>

scree_status writer_gather_chunks(writer *to, scree_world *world, export_object *object)
{
    LIST_OF(scree_mesh_data) meshes = {0};
    scree_status status = SCREE_OK;
    scree_feed *feed = scree_feed_create(world, &to->error);

    if (!feed)
        return to->error.code;

    for (scree_change change; status == SCREE_OK && scree_feed_next(feed, &change);) {
        scree_mesh_data mesh;

        status = scree_mesh_get_data(change.mesh, &mesh, &to->error);

        if (status == SCREE_OK)
            status = LIST_PUSH(&to->scratch, &meshes, mesh);
    }

    scree_feed_destroy(feed);
    object->meshes = meshes.items;
    object->mesh_count = meshes.count;
    return status;
}

scree_status writer_save_world(writer *to, const scree_world *world, byte_span *save)
{
    size_t size = scree_world_save(world, NULL, 0, &to->error);
    uint8_t *bytes = arena_take(&to->scratch, size, 1);
    TRY_MEMORY(bytes);

    *save = (byte_span){bytes, size};
    return size > 0 && scree_world_save(world, bytes, size, &to->error) ? SCREE_OK : to->error.code;
}
