/* A first program: make a map, blow a hole in it, and read the meshes that a renderer would upload. */

#include <scree/scree.h>

#include <stdio.h>

int main(void)
{
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_world *map = scree_map_create(context, NULL, &error);
    scree_feed *feed = scree_feed_create(map, &error);

    scree_world_edit(map, &(scree_edit){.op = SCREE_ADD, .shape = SCREE_RECT, .to = {100, 40, 0}}, &error);
    scree_world_edit(map, &(scree_edit){.op = SCREE_SUBTRACT, .at = {50, 40, 0}, .radius = 15}, &error);
    scree_world_update(map, &error);

    for (scree_change change; scree_feed_next(feed, &change);) {
        scree_mesh_data mesh;

        if (change.mesh && scree_mesh_get_data(change.mesh, &mesh, &error) == SCREE_OK)
            printf("chunk %u: %u triangles\n", (unsigned)change.chunk, mesh.triangle_count);
    }

    /* The error keeps the first failure, so one check covers every call above. */
    if (error.code != SCREE_OK)
        puts(error.message);

    scree_world_destroy(map);
    scree_context_destroy(context);
    return error.code;
}
