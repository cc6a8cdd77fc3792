#include "csg/workload.h"

#include "brush/state/level.h"
#include "harness.h"

#include <stdlib.h>

enum {
    COPY_SPACING = 8192,
    COPIES_IN_A_ROW = 4,
};

static scree_decimal shifted(scree_decimal number, int64_t shift)
{
    for (uint32_t i = 0; i < number.places; i++)
        shift *= 10;

    return (scree_decimal){number.digits + shift, number.places};
}

/* Returns the end of what it wrote. */
static scree_decimal *copy_points(const scree_brush_desc *source, uint32_t copy, scree_decimal *next)
{
    const uint32_t places[3] = {copy % COPIES_IN_A_ROW, 0, copy / COPIES_IN_A_ROW};

    for (uint32_t i = 0; i < 3 * source->count; i++)
        *next++ = shifted(source->decimals[i], (int64_t)places[i % 3] * COPY_SPACING);

    return next;
}

parsed_level parsed_level_create(const char *file, uint32_t copy_count)
{
    bench_path path = bench_data_path("levels", file);
    scree_scene_read_desc desc = {.world_only = true, .all_solid = true, .no_build = true};
    scree_context *context = bench_context(1);
    scree_error error = {0};
    scree_scene *scene = scree_scene_read(context, &(scree_source){.path = path.text}, &desc, NULL, &error);
    scree_scene_data data = {0};

    scree_scene_get_data(scene, &data, &error);
    scree_context_destroy(context);
    bench_check(&error);

    const scree_entity *world = data.entities[0];
    parsed_level parsed = {scene, .brush_count = copy_count * world->brush_count, .copy_count = copy_count};
    size_t point_count = 0;

    if (parsed.brush_count == 0)
        bench_fail("the level has no brushes");

    for (uint32_t i = 0; i < world->brush_count; i++)
        point_count += world->brushes[i]->count;

    parsed.brushes = bench_allocate(parsed.brush_count, sizeof(void *));
    parsed.descs = bench_allocate(parsed.brush_count, sizeof(scree_brush_desc));
    parsed.decimals = bench_allocate(copy_count * point_count, sizeof(scree_decimal[3]));

    scree_decimal *next = parsed.decimals;

    for (uint32_t i = 0; i < parsed.brush_count; i++) {
        const scree_brush_desc *source = world->brushes[i % world->brush_count];

        parsed.brushes[i] = &parsed.descs[i];
        parsed.descs[i] = *source;
        parsed.descs[i].decimals = next;
        next = copy_points(source, i / world->brush_count, next);
    }

    return parsed;
}

void parsed_level_destroy(parsed_level *parsed)
{
    scree_scene_destroy(parsed->scene);
    free(parsed->brushes);
    free(parsed->descs);
    free(parsed->decimals);
}

/* The peer gets each corner once, in the doubles that the level placed it at. */
peer_process start_union(const scree_world *level)
{
    const level_world *inside = as_const_level(level);
    peer_process peer = manifold_start("union.js");

    peer_send(&peer, &inside->entry_count, sizeof(uint32_t), 1);

    for (uint32_t i = 0; i < inside->entry_count; i++) {
        const convex *shape = inside->entries[i]->built.brush->shape;

        peer_send(&peer, &shape->corner_count, sizeof(uint32_t), 1);

        for (uint32_t corner = 0; corner < shape->corner_count; corner++)
            peer_send(&peer, &shape->corners[corner].position, sizeof(scree_vec3), 1);
    }

    return peer;
}
