/* Break a crate that is made from plain arrays, and walk the pieces that a game would turn into bodies. */

#include <scree/scree.h>

#include <stdio.h>

static const float corners[8][3] = {{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {2, 1, 0},
                                    {0, 0, 1}, {2, 0, 1}, {0, 1, 1}, {2, 1, 1}};

static const uint32_t triangles[12][3] = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
                                          {2, 6, 7}, {2, 7, 3}, {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};

int main(void)
{
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);

    /* Once, when the level loads. Decomposing gives the pieces colliders. */
    scree_mesh_desc arrays = {
        .positions = corners, .vertex_count = 8, .indices = triangles, .triangle_count = 12};
    scree_mesh *mesh = scree_mesh_create(context, &arrays, &error);
    scree_solid *crate = scree_solid_create(context, mesh, NULL, &error);
    scree_solid_decompose(crate, NULL, &error);

    scree_pattern_desc cells = {.kind = SCREE_PATTERN_CLUSTERED, .count = 20};
    scree_pattern *pattern = scree_pattern_create(context, &cells, &error);

    /* In the frame of the hit. */
    scree_fracture_desc hit = {.at = {1, 0.5, 1}, .inside_material = 1};
    scree_fracture *fracture = scree_fracture_create(crate, pattern, &hit, &error);
    scree_fracture_result shards = {0};
    double volume = 0;

    scree_fracture_get_result(fracture, &shards, &error);

    for (uint32_t i = 0; i < shards.piece_count; i++) {
        scree_piece_data piece = {0};
        scree_mesh_data shape = {0};
        scree_collider_data collider = {0};

        scree_piece_get_data(shards.pieces[i], &piece, &error);
        scree_mesh_get_data(piece.mesh, &shape, &error);
        scree_collider_get_data(piece.collider, &collider, &error);

        printf("piece %u: volume %.4f, triangles %u, hulls %u, neighbours %u\n", i, piece.volume,
               shape.triangle_count, collider.hull_count, piece.bond_count);
        volume += piece.volume;
    }

    if (error.code == SCREE_OK)
        printf("%u pieces, with a volume of %.4f\n", shards.piece_count, volume);
    else
        puts(error.message);

    scree_fracture_destroy(fracture);
    scree_pattern_destroy(pattern);
    scree_solid_destroy(crate);
    scree_mesh_release(mesh);
    scree_context_destroy(context);
    return error.code;
}
