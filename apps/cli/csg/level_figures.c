/* Measures levels from the meshes that would be written. */

#include "cli/csg/level_figures.h"

#include "cli/common/job_report.h"
#include "cli/common/piece_figures.h"
#include "core/random.h"
#include "core/vector.h"

#include <scree/feed.h>

#include <inttypes.h>
#include <stdio.h>

static scree_status add_level(scree_world *level, level_figures *figures, scree_error *error)
{
    scree_world_info world;
    scree_level_info info;

    TRY(scree_world_get_info(level, &world, error));
    TRY(scree_level_get_info(level, &info, error));

    uint64_t hash = scree_world_hash(level, error);
    scree_feed *feed = scree_feed_create(level, error);

    for (scree_change change; feed && scree_feed_next(feed, &change);) {
        scree_mesh_data mesh;

        if (scree_mesh_get_data(change.mesh, &mesh, error) == SCREE_OK)
            figures->area += measure_mesh(&mesh, &figures->bounds);
    }

    scree_feed_destroy(feed);
    figures->objects += world.triangle_count > 0;
    figures->brushes += info.brush_count;
    figures->triangles += world.triangle_count;
    figures->vertices += world.vertex_count;
    figures->volume += world.amount;
    figures->hash = figures->hash ? scramble(figures->hash) ^ hash : hash;
    return error->code;
}

scree_status measure_scene(job *run, const scree_scene_data *scene, level_figures *figures)
{
    *figures = (level_figures){.bounds = EMPTY_BOX};

    for (uint32_t i = 0; i < scene->entity_count; i++)
        if (scene->entities[i]->level)
            TRY(add_level(scene->entities[i]->level, figures, &run->error));

    if (figures->triangles == 0)
        figures->bounds = (scree_box){0};

    return SCREE_OK;
}

void print_json_level(const job *run, const scree_scene_data *scene, const level_figures *figures)
{
    printf("\"brushes\": %" PRIu64 ", \"entities\": %u, \"objects\": %u, \"materials\": %u, ",
           figures->brushes, scene->entity_count, figures->objects, scene->material_count);
    printf("\"triangles\": %" PRIu64 ", \"vertices\": %" PRIu64 ", \"area\": %.17g, \"volume\": %.17g, ",
           figures->triangles, figures->vertices, figures->area, figures->volume);
    print_json_bounds(figures->bounds);
    printf("\"hash\": \"%016" PRIx64 "\", ", figures->hash);
    job_print_json_times(run);
}
