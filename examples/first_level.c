/* A first level: build a room, blast a hole in its wall, and read the meshes that a renderer would upload. */

#include <scree/scree.h>

#include <stdio.h>

int main(void)
{
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_world *level = scree_level_create(context, NULL, &error);
    scree_feed *feed = scree_feed_create(level, &error);

    /* Brushes act in turn: a solid block, and then the air that hollows it out. */
    scree_brush_desc block = {.box = {{-5, -1, -5}, {5, 4, 5}}, .volume = SCREE_VOLUME_SOLID};
    scree_brush_desc room = {.box = {{-4, 0, -4}, {4, 3, 4}}, .volume = SCREE_VOLUME_AIR};

    scree_brush_add(level, &block, &error);
    scree_brush_add(level, &room, &error);
    scree_world_edit(level, &(scree_edit){.op = SCREE_SUBTRACT, .at = {4.5, 1.5, 0}, .radius = 1.25}, &error);
    scree_world_update(level, &error);

    for (scree_edit_result result; scree_world_next_result(level, &result);)
        for (uint32_t i = 0; i < result.amount_count; i++)
            printf("removed %.2f of material %u\n", result.amounts[i].removed, result.amounts[i].material);

    for (scree_change change; scree_feed_next(feed, &change);) {
        scree_mesh_data mesh;

        if (change.mesh && scree_mesh_get_data(change.mesh, &mesh, &error) == SCREE_OK)
            printf("chunk %u: %u triangles\n", (unsigned)change.chunk, mesh.triangle_count);
    }

    /* The error keeps the first failure, so one check covers every call above. */
    if (error.code != SCREE_OK)
        puts(error.message);

    scree_world_destroy(level);
    scree_context_destroy(context);
    return error.code;
}
