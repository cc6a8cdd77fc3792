/* A first terrain: look at endless hills, dig where a ray lands, and read the meshes that changed. */

#include <scree/scree.h>

#include <stdio.h>

/* A renderer would upload each mesh here, or drop it if the chunk has gone. */
static void draw_changes(scree_feed *feed)
{
    unsigned chunks = 0, triangles = 0;

    for (scree_change change; scree_feed_next(feed, &change); chunks++) {
        scree_mesh_data mesh;

        if (change.mesh && scree_mesh_get_data(change.mesh, &mesh, NULL) == SCREE_OK)
            triangles += mesh.triangle_count;
    }

    printf("%u chunks changed, with %u triangles\n", chunks, triangles);
}

int main(void)
{
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_world *terrain = scree_terrain_create(context, &(scree_terrain_desc){.seed = 7}, &error);
    scree_feed *feed = scree_feed_create(terrain, &error);
    scree_hit hit = {0};

    scree_world_query_ray(terrain, &(scree_ray){.from = {0, 1000, 0}, .direction = {0, -1, 0}}, &hit, &error);
    scree_terrain_set_viewer(terrain, 0, &(scree_viewer){.at = hit.point, .radius = 200}, &error);
    scree_world_update(terrain, &error);
    draw_changes(feed);

    scree_world_edit(terrain, &(scree_edit){.op = SCREE_SUBTRACT, .at = hit.point, .radius = 3}, &error);
    scree_world_update(terrain, &error);
    draw_changes(feed);

    for (scree_edit_result result; scree_world_next_result(terrain, &result);)
        for (uint32_t i = 0; i < result.amount_count; i++)
            printf("removed %.2f of material %u\n", result.amounts[i].removed, result.amounts[i].material);

    /* The error keeps the first failure, so one check covers every call above. */
    if (error.code != SCREE_OK)
        puts(error.message);

    scree_world_destroy(terrain);
    scree_context_destroy(context);
    return error.code;
}
