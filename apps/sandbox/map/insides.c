/* A map has a cloud only if it was built with one, and then only of its first state. So the cloud that is
   shown is that of a copy, built from the map's outline. */

#include "sandbox/map/insides.h"

#include "core/error.h"
#include "sandbox/map/land/edits.h"

#include <stdlib.h>

enum {
    CLOUD_POINTS = 20000
};

scree_status insides_find_cells(map_insides *insides, const scree_world *map, scree_error *error)
{
    uint32_t count = scree_map_get_cells(map, NULL, 0, error);

    free(insides->cells);
    insides->cell_count = 0;
    TRY_MEMORY(insides->cells = calloc((size_t)count + 1, sizeof(scree_box)));
    insides->cell_count = scree_map_get_cells(map, insides->cells, count, error);
    insides->has_cells = true;
    return SCREE_OK;
}

scree_status insides_scatter_cloud(map_insides *insides, scree_context *context, const scree_world *map,
                                   scree_error *error)
{
    scree_map_info info;

    TRY(scree_map_get_info(map, &info, error));

    if (!insides->cloud)
        TRY_MEMORY(insides->cloud = calloc(CLOUD_POINTS, sizeof(scree_vec2)));

    scree_map_desc desc = {.resolution = info.resolution, .cloud_points = CLOUD_POINTS};
    scree_world *copy = scree_map_create(context, &desc, error);
    scree_status status = copy ? edit_with_stencil(copy, SCREE_ADD, 0, map, error) : error->code;
    uint32_t count = scree_map_get_cloud(copy, insides->cloud, CLOUD_POINTS, error);

    insides->cloud_count = count < CLOUD_POINTS ? count : CLOUD_POINTS;
    insides->has_cloud = true;
    scree_world_destroy(copy);
    return status;
}

void draw_quadtree(renderer *painter, const map_insides *insides)
{
    const line_style style = {.color = 0xFF2E88C0, .width = 1.25F, .on_top = true};

    /* A cell's other two sides are its neighbours'. */
    for (uint32_t i = 0; i < insides->cell_count; i++) {
        scree_box cell = insides->cells[i];
        vec3 corner = {cell.min.x, cell.min.y, 0};

        draw_line(painter, corner, (vec3){cell.max.x, cell.min.y, 0}, &style);
        draw_line(painter, corner, (vec3){cell.min.x, cell.max.y, 0}, &style);
    }
}

void draw_cloud(renderer *painter, const map_insides *insides)
{
    const line_style style = {.color = 0xFFFFFFD0, .width = 1.75F, .on_top = true};

    for (uint32_t i = 0; i < insides->cloud_count; i++)
        draw_dot(painter, (vec3){insides->cloud[i].x, insides->cloud[i].y, 0}, &style);
}

void insides_free(map_insides *insides)
{
    free(insides->cells);
    free(insides->cloud);
}
