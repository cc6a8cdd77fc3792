/* The figures on bytes come from a second feed and from the renderer's own count. */

#include "render/screening.h"

#include "harness.h"

enum {
    WIDTH = 32,
    HEIGHT = 18,
    MATERIAL_COUNT = 8,
};

screening screening_create(scree_context *context, scree_world *world)
{
    static const material_desc plain[MATERIAL_COUNT];
    screening show = {0};

    show.painter = renderer_create(context, &(renderer_desc){.width = WIDTH, .height = HEIGHT, .samples = 1},
                                   &show.error);
    show.materials = material_set_create(show.painter, plain, MATERIAL_COUNT, &show.error);
    show.batches = world_batches_create(show.painter, world, show.materials, &show.error);
    show.witness = scree_feed_create(world, &show.error);

    /* The font and the materials go up with the first frame. */
    renderer_begin(show.painter, &(view){.camera = {.forward = {0, 0, -1}}});
    screening_end_frame(&show);
    show.bytes.uploaded = 0;
    return show;
}

void screening_destroy(screening *show)
{
    bench_check(&show->error);
    scree_feed_destroy(show->witness);
    world_batches_destroy(show->batches);
    material_set_destroy(show->materials);
    renderer_destroy(show->painter);
}

void screening_count_changes(screening *show)
{
    scree_mesh_data mesh;

    for (scree_change change; scree_feed_next(show->witness, &change);) {
        if (!change.mesh || scree_mesh_get_data(change.mesh, &mesh, &show->error) != SCREE_OK)
            continue;

        uint64_t vertex_size = (mesh.normals ? 8U : 5U) * sizeof(float) + (mesh.colors ? 4U : 0);
        uint64_t triangle_size = 3 * sizeof *mesh.indices + sizeof *mesh.materials;

        show->bytes.changed += mesh.vertex_count * vertex_size + mesh.triangle_count * triangle_size;
    }
}

renderer_stats screening_end_frame(screening *show)
{
    uint8_t pixels[WIDTH * HEIGHT * 4];

    renderer_end_and_read(show->painter, pixels, &show->error);
    bench_check(&show->error);

    renderer_stats stats = renderer_get_stats(show->painter);

    show->bytes.uploaded += stats.uploaded_bytes;
    return stats;
}

renderer_stats screening_draw(screening *show, const view *seen)
{
    renderer_begin(show->painter, seen);
    draw_world(show->painter, show->batches, NULL);
    return screening_end_frame(show);
}
