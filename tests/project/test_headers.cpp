/* A C++ program links with libscree. It calls into each header that declares functions. */

#include <scree/scree.h>

int main()
{
    scree_error error{};
    scree_edit edit{};
    scree_change change{};
    scree_mesh_data mesh{};

    scree_context *context = scree_context_create(SCREE_API_VERSION, nullptr, &error);
    scree_world *map = scree_map_create(context, nullptr, &error);
    scree_feed *feed = scree_feed_create(map, &error);

    edit.radius = 1;
    scree_world_edit(map, &edit, &error);
    scree_world_update(map, &error);

    if (scree_feed_next(feed, &change)) {
        scree_mesh_get_data(change.mesh, &mesh, &error);
        scree_collider_destroy(scree_collider_create(map, change.chunk, &error));
    }

    scree_world_destroy(map);
    scree_context_destroy(context);
    return error.code == SCREE_OK && mesh.triangle_count > 0 ? 0 : 1;
}
