/* Describes the brush level that a file holds. */

#include "cli/common/piece_figures.h"
#include "cli/csg/level_figures.h"
#include "cli/info/info.h"

#include <inttypes.h>
#include <stdio.h>

static void print_text(const scree_scene_data *scene, const level_figures *figures)
{
    print_bounds(figures->bounds);
    printf("  brushes       %" PRIu64 "\n", figures->brushes);
    printf("  entities      %u, %u of them with triangles\n", scene->entity_count, figures->objects);
    printf("  triangles     %" PRIu64 "\n", figures->triangles);
    printf("  area          %.10g\n", figures->area);
    printf("  volume        %.10g\n", figures->volume);
    printf("  hash          %016" PRIx64 "\n", figures->hash);

    for (uint32_t i = 0; i < scene->entity_count; i++) {
        scree_world_info info;

        if (scree_world_get_info(scene->entities[i]->level, &info, NULL) == SCREE_OK &&
            info.triangle_count > 0)
            printf("  entity %-7u`%s`, with %" PRIu64 " triangles\n", i,
                   printable(scene->entities[i]->name).text, info.triangle_count);
    }

    for (uint32_t i = 0; i < scene->material_count; i++)
        printf("  material %-5u`%s`\n", i, printable(scene->materials[i]->name).text);
}

scree_status describe_level(job *run, const scree_scene_read_desc *desc)
{
    scree_scene_data scene;
    level_figures figures;

    TRY(read_level_file(run, *desc, &scene));
    TRY(measure_scene(run, &scene, &figures));
    print_heading(run, "level", "a brush level");

    if (run->json) {
        print_json_level(run, &scene, &figures);
        printf("}\n");
    } else {
        print_text(&scene, &figures);
    }

    return SCREE_OK;
}
