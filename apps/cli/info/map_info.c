/* Describes the map that a file holds. */

#include "cli/common/job_report.h"
#include "cli/info/info.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct material_figures {
    scree_material settings;
    double area;
} material_figures;

typedef struct map_figures {
    const char *format;
    scree_world_info world;
    scree_map_info map;
    uint32_t polygons, holes;
    material_figures materials[SCREE_MAX_MATERIALS];
} map_figures;

/* Negative for a hole. */
static double ring_area(const scree_vec2 *points, uint32_t count)
{
    scree_vec2 first = points[0];
    double twice = 0;

    for (uint32_t i = 2; i < count; i++)
        twice += (points[i - 1].x - first.x) * (points[i].y - first.y) -
                 (points[i].x - first.x) * (points[i - 1].y - first.y);

    return twice / 2;
}

static void measure_polygons(const scree_outline_data *outline, map_figures *figures)
{
    figures->polygons = outline->polygon_count;
    figures->holes = outline->ring_count - outline->polygon_count;

    for (uint32_t i = 0; i < outline->polygon_count; i++) {
        const scree_polygon *polygon = &outline->polygons[i];
        const scree_vec2 *points = &outline->points[polygon->first_point];

        for (uint32_t ring = polygon->first_ring; ring < polygon->first_ring + polygon->ring_count; ring++) {
            figures->materials[polygon->material].area += ring_area(points, outline->ring_sizes[ring]);
            points += outline->ring_sizes[ring];
        }
    }
}

static scree_status measure_map(job *run, map_figures *figures)
{
    job_begin_step(run, "measuring", 0);
    figures->format = format_name(run->source.format);
    scree_world_get_info(run->world, &figures->world, &run->error);
    scree_map_get_info(run->world, &figures->map, &run->error);

    for (uint32_t i = 0; i < figures->world.material_count; i++)
        scree_world_get_material(run->world, i, &figures->materials[i].settings, &run->error);

    scree_outline *outline = scree_outline_create(run->world, true, &run->error);
    scree_outline_data data;

    if (scree_outline_get_data(outline, &data, &run->error) == SCREE_OK)
        measure_polygons(&data, figures);

    scree_outline_destroy(outline);
    return job_end_step(run, WORKING);
}

static bool is_worth_listing(const material_figures *material)
{
    return material->area > 0 || material->settings.indestructible || material->settings.color != 0;
}

static scree_status print_json(job *run, const map_figures *figures)
{
    const char *separator = "";

    printf("{\"kind\": \"map\", \"format\": \"%s\", \"resolution\": %.17g, \"polygons\": %u, \"holes\": %u, ",
           figures->format, figures->map.resolution, figures->polygons, figures->holes);
    TRY(job_print_json_members(run));
    printf(", \"materials\": [");

    for (uint32_t i = 0; i < figures->world.material_count; i++) {
        const material_figures *material = &figures->materials[i];

        if (!is_worth_listing(material))
            continue;

        printf("%s{\"index\": %u, \"area\": %.17g, \"indestructible\": %s", separator, i, material->area,
               material->settings.indestructible ? "true" : "false");

        if (material->settings.color != 0)
            printf(", \"color\": \"#%06x\"", material->settings.color >> 8);

        printf("}");
        separator = ", ";
    }

    printf("]}\n");
    return SCREE_OK;
}

static void print_box(const char *label, scree_box box)
{
    if (box.min.x < box.max.x)
        printf("  %-14s(%.10g, %.10g) to (%.10g, %.10g)\n", label, box.min.x, box.min.y, box.max.x,
               box.max.y);
}

static scree_status print_text(job *run, const map_figures *figures)
{
    printf("%s: a map, in %s format\n", printable(run->file).text, figures->format);
    print_box("page", run->source.page);
    print_box("bounds", figures->world.bounds);
    printf("  area          %.10g\n", figures->world.amount);
    printf("  resolution    %.10g\n", figures->map.resolution);
    printf("  polygons      %u\n", figures->polygons);
    printf("  holes         %u\n", figures->holes);
    printf("  vertices      %" PRIu64 "\n", figures->world.vertex_count);
    printf("  triangles     %" PRIu64 "\n", figures->world.triangle_count);
    printf("  chunks        %" PRIu64 "\n", figures->world.chunk_count);
    printf("  hash          %016" PRIx64 "\n", scree_world_hash(run->world, &run->error));

    for (uint32_t i = 0; i < figures->world.material_count; i++) {
        const material_figures *material = &figures->materials[i];

        if (!is_worth_listing(material))
            continue;

        printf("  material %-5uarea %.10g", i, material->area);

        if (material->settings.color != 0)
            printf(", #%06x", material->settings.color >> 8);

        printf("%s\n", material->settings.indestructible ? ", indestructible" : "");
    }

    return run->error.code;
}

scree_status describe_map(job *run, const map_input *input)
{
    map_figures figures = {0};

    TRY(read_map_file(run, input));
    TRY(measure_map(run, &figures));
    return run->json ? print_json(run, &figures) : print_text(run, &figures);
}
