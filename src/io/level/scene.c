/* What a scene holds, the making of its levels, and its end. */

#include "io/level/scene.h"

#include "io/level/quake_map.h"

#include <stdio.h>

enum {
    MOST_LISTED_BRUSHES = SCREE_MAX_WARNINGS - 8 /* leaves room for warnings of other kinds */
};

scree_status scene_add_entity(scree_scene *scene, scree_entity **entity)
{
    TRY_MEMORY(*entity = ARENA_ZEROED(&scene->memory, scree_entity, 1));
    return LIST_PUSH(&scene->memory, &scene->entities, *entity);
}

void warn_of_skipped_brush(scree_report *report, int64_t line, const char *cause)
{
    if (!report || report->warning_count >= MOST_LISTED_BRUSHES) {
        report_warning(report, line, "a further brush is skipped, as it has no sound shape");
        return;
    }

    scree_warning *warning = &report->warnings[report->warning_count++];

    *warning = (scree_warning){.count = 1, .line = line};
    (void)snprintf(warning->message, sizeof warning->message, "a brush is skipped: %.200s", cause);
}

/* Only the first refusal comes with its cause, so each refused brush is offered again alone. */
static scree_status warn_of_refusals(const scree_entity *entity, const uint64_t *ids, scree_report *report)
{
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        scree_error cause = {0};

        if (ids[i] != 0 || scree_brush_add(entity->level, entity->brushes[i], &cause) != 0)
            continue;

        if (cause.code == SCREE_OUT_OF_MEMORY)
            return cause.code;

        warn_of_skipped_brush(report, line_of_brush(entity->brushes[i]), cause.message);
    }

    return SCREE_OK;
}

static scree_status add_brushes(scree_scene *scene, const scree_entity *entity, scree_report *report)
{
    uint64_t *ids = ARENA_ZEROED(&scene->brush_memory, uint64_t, entity->brush_count);
    TRY_MEMORY(ids);

    scree_status status = scree_brushes_add(entity->level, entity->brushes, entity->brush_count, ids, NULL);

    return status == SCREE_OK || status == SCREE_OUT_OF_MEMORY ? status
                                                               : warn_of_refusals(entity, ids, report);
}

static scree_status build_level(scree_scene *scene, uint32_t index, scree_report *report, scree_error *error)
{
    scree_entity *entity = scene->entities.items[index];
    scree_level_desc desc = {
        .void_volume = index == 0 && scene->solid_void ? SCREE_VOLUME_SOLID : SCREE_VOLUME_AIR,
        .hidden_volumes = 1U << SCREE_VOLUME_CLIP | 1U << SCREE_VOLUME_TRIGGER,
    };

    TRY_MEMORY(entity->level = scree_level_create(scene->context, &desc, NULL));

    if (entity->brush_count > 0)
        TRY(add_brushes(scene, entity, report));

    return scree_world_update(entity->level, error);
}

static void destroy_levels(scree_scene *scene)
{
    for (uint32_t i = 0; i < scene->entities.count; i++) {
        scree_world_destroy(scene->entities.items[i]->level);
        scene->entities.items[i]->level = NULL;
    }
}

scree_status scene_build(scree_scene *scene, scree_report *report, scree_error *error)
{
    scree_status status = SCREE_OK;

    if (scene->is_built)
        return SCREE_OK;

    for (uint32_t i = 0; i < scene->entities.count && status == SCREE_OK; i++)
        if (i == 0 || scene->entities.items[i]->brush_count > 0)
            status = build_level(scene, i, report, error);

    if (status != SCREE_OK) {
        destroy_levels(scene);
        return error_explain(error, status);
    }

    for (uint32_t i = 0; i < scene->entities.count; i++) {
        scene->entities.items[i]->brushes = NULL;
        scene->entities.items[i]->brush_count = 0;
    }

    arena_destroy(&scene->brush_memory);
    scene->is_built = true;
    return SCREE_OK;
}

scree_status scree_scene_build(scree_scene *scene, scree_report *report, scree_error *error)
{
    if (report)
        *report = (scree_report){0};

    TRY(REQUIRE(error, scene));
    return scene_build(scene, report, error);
}

scree_status scree_scene_get_data(const scree_scene *scene, scree_scene_data *data, scree_error *error)
{
    TRY(REQUIRE(error, scene));
    TRY(REQUIRE(error, data));

    *data = (scree_scene_data){
        .entities = (const scree_entity *const *)scene->entities.items,
        .materials = scene->materials.items,
        .entity_count = scene->entities.count,
        .material_count = scene->materials.count,
    };

    return SCREE_OK;
}

void scree_scene_destroy(scree_scene *scene)
{
    if (!scene)
        return;

    scree_context *context = scene->context;

    destroy_levels(scene);
    arena_destroy(&scene->brush_memory);
    arena_destroy(&scene->memory);
    heap_free(scene);
    scree_context_destroy(context);
}
