/* The public API with its errors turned into failures of the running test. */

#include "support/map/maps.h"

#include <stdlib.h>

static scree_context *new_context(uint32_t threads)
{
    scree_error error = {0};
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = threads}, &error);

    assert_no_error(&error);
    return context;
}

scree_world *new_map_on_threads(const scree_map_desc *desc, uint32_t threads)
{
    scree_error error = {0};
    scree_context *context = new_context(threads);
    scree_world *map = scree_map_create(context, desc, &error);

    scree_context_destroy(context);
    assert_no_error(&error);
    return map;
}

scree_world *new_map(const scree_map_desc *desc)
{
    return new_map_on_threads(desc, 1);
}

edit_source landscape_edits(uint64_t seed)
{
    return (edit_source){.random = {seed}, .spread = 100, .size = 15, .material_count = 3};
}

void queue_landscape(scree_world *map, uint64_t seed)
{
    edit_source source = landscape_edits(scramble(seed));

    queue_edit(map, circle_edit(SCREE_ADD, 0, 0, 90));
    queue_random_edits(map, &source, 120);
}

scree_world *new_landscape(uint64_t seed)
{
    scree_world *map = new_map(NULL);

    queue_landscape(map, seed);
    update_world(map);
    return map;
}

scree_edit circle_edit(int32_t op, double x, double y, double radius)
{
    return (scree_edit){.op = op, .shape = SCREE_CIRCLE, .at = {x, y, 0}, .radius = radius};
}

scree_edit rect_edit(int32_t op, double x0, double y0, double x1, double y1)
{
    return (scree_edit){.op = op, .shape = SCREE_RECT, .at = {x0, y0, 0}, .to = {x1, y1, 0}};
}

scree_edit polygon_edit(int32_t op, const scree_vec2 *points, uint32_t point_count)
{
    return (scree_edit){.op = op, .shape = SCREE_POLYGON, .points = points, .point_count = point_count};
}

static scree_vec2 point_near(random_stream *random, scree_vec2 center, double reach)
{
    double x = random_between(random, -reach, reach);
    double y = random_between(random, -reach, reach);
    return (scree_vec2){center.x + x, center.y + y};
}

scree_vec2 next_point(edit_source *source)
{
    return point_near(&source->random, source->center, source->spread);
}

scree_edit next_edit(edit_source *source)
{
    static const int32_t ops[] = {SCREE_ADD,      SCREE_ADD, SCREE_SUBTRACT,
                                  SCREE_SUBTRACT, SCREE_XOR, SCREE_PAINT};

    random_stream *random = &source->random;
    scree_vec2 at = next_point(source);
    scree_vec2 to = point_near(random, at, source->size);
    scree_edit edit = {.at = {at.x, at.y, 0}, .to = {to.x, to.y, 0}};

    edit.op = ops[random_below(random, COUNT_OF(ops))];
    edit.shape = (int32_t)random_below(random, SCREE_POLYGON + 1);
    edit.material = random_below(random, source->material_count);
    edit.radius = random_between(random, source->size / 20, source->size);
    edit.segments = 4 + 2 * random_below(random, 15);

    if (edit.shape == SCREE_POLYGON) {
        edit.fill_rule = (int32_t)random_below(random, SCREE_NEGATIVE + 1);
        edit.point_count = 3 + random_below(random, 8);
        edit.points = source->polygon.points;

        for (uint32_t i = 0; i < edit.point_count; i++)
            source->polygon.points[i] = point_near(random, at, 2 * source->size);
    }

    return edit;
}

void queue_random_edits(scree_world *map, edit_source *source, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        queue_edit(map, next_edit(source));
}

void apply_random_edits(scree_world *map, edit_source *source, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        apply_edit(map, next_edit(source));
}

void settle_map(scree_world *map)
{
    /* Each update merges at least once, and each merge removes cells. */
    for (uint64_t updates_left = map_info_of(map).cell_count; map_info_of(map).has_pending_merges;) {
        assert_that(updates_left > 0);
        updates_left--;
        update_world(map);
    }
}

scree_map_info map_info_of(const scree_world *map)
{
    scree_map_info info;
    assert_ok(scree_map_get_info(map, &info, NULL));
    return info;
}

double area_of(const scree_world *map)
{
    return world_info_of(map).amount;
}

int32_t material_at(const scree_world *map, double x, double y)
{
    scree_sample sample;
    assert_ok(scree_world_query_point(map, &(scree_vec3){x, y, 0}, &sample, NULL));
    return sample.is_solid ? (int32_t)sample.material : EMPTY;
}

map_outline outline_of(const scree_world *map, bool by_material)
{
    scree_error error = {0};
    map_outline outline = {.handle = scree_outline_create(map, by_material, &error)};

    scree_outline_get_data(outline.handle, &outline.data, &error);
    assert_no_error(&error);
    return outline;
}

scree_world *copy_through_save(const scree_world *map)
{
    scree_error error = {0};
    saved_world save = save_of(map);
    scree_context *context = new_context(1);
    scree_world *copy = scree_map_load(context, save.bytes, save.size, &error);

    free(save.bytes);
    scree_context_destroy(context);
    assert_no_error(&error);
    return copy;
}

static scree_vec2 world_point(scree_vec3 origin, const float *position)
{
    assert_that(origin.z == 0 && position[2] == 0);
    return (scree_vec2){origin.x + position[0], origin.y + position[1]};
}

scree_vec2 mesh_vertex(const scree_mesh_data *mesh, size_t index)
{
    assert_that(index < mesh->vertex_count);
    return world_point(mesh->origin, &mesh->positions[3 * index]);
}

scree_vec2 collider_point(const scree_collider_data *collider, size_t index)
{
    assert_that(index < collider->point_count);
    return world_point(collider->origin, &collider->points[3 * index]);
}

double mesh_area(const scree_mesh *mesh)
{
    scree_mesh_data data = mesh_data_of(mesh);
    double twice_area = 0;

    for (size_t i = 0; i < data.triangle_count; i++) {
        const uint32_t *corners = &data.indices[3 * i];

        twice_area += twice_triangle_area(mesh_vertex(&data, corners[0]), mesh_vertex(&data, corners[1]),
                                          mesh_vertex(&data, corners[2]));
    }

    return twice_area / 2;
}
