/* Writing a scene: each entity that has triangles is an object. */

#include "io/level/write_scene.h"

typedef LIST_OF(export_object) object_list;

static scree_status check_entity(writer *to, const scree_entity *entity, uint32_t index)
{
    scree_level_info info;
    bool is_whole = entity && (entity->key_count == 0 || (entity->keys && entity->values));

    for (uint32_t i = 0; is_whole && i < entity->key_count; i++)
        is_whole = entity->keys[i] && entity->values[i];

    if (!is_whole)
        return FAIL(&to->error, SCREE_INVALID_ARGUMENT, "entity %u, or one of its keys or values, is NULL",
                    index);

    if (!entity->level && (index == 0 || entity->brush_count > 0))
        return FAIL(&to->error, SCREE_BAD_STATE, "entity %u has no level, so the scene is not built", index);

    return entity->level ? scree_level_get_info(entity->level, &info, &to->error) : SCREE_OK;
}

static scree_status check_scene(writer *to, const scree_scene_data *scene)
{
    if (!scene->entities || scene->entity_count == 0)
        return FAIL(&to->error, SCREE_INVALID_ARGUMENT, "a scene needs an entity for its world");

    for (uint32_t i = 0; i < scene->entity_count; i++)
        TRY(check_entity(to, scene->entities[i], i));

    return SCREE_OK;
}

static void name_object(export_object *object, const char *name, uint32_t index)
{
    if (name && *name)
        (void)snprintf(object->name, sizeof object->name, "%s", name);
    else
        (void)snprintf(object->name, sizeof object->name, "entity_%u", index);

    for (char *at = object->name; *at; at++)
        if (!is_letter(*at) && !is_digit(*at))
            *at = '_';
}

static scree_status gather_objects(writer *to, const scree_scene_data *scene, object_list *objects)
{
    for (uint32_t i = 0; i < scene->entity_count; i++) {
        export_object object = {0};

        if (scene->entities[i]->level)
            TRY(writer_gather_chunks(to, scene->entities[i]->level, &object));

        name_object(&object, scene->entities[i]->name, i);

        if (object.mesh_count > 0)
            TRY(LIST_PUSH(&to->scratch, objects, object));
    }

    return SCREE_OK;
}

/* One more than the highest. */
static uint32_t count_materials(const object_list *objects)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < objects->count; i++) {
        const export_object *object = &objects->items[i];

        for (const scree_mesh_data *mesh = object->meshes; mesh < object->meshes + object->mesh_count; mesh++)
            for (uint32_t k = 0; k < mesh->triangle_count; k++)
                count = mesh->materials[k] >= count ? mesh->materials[k] + 1U : count;
    }

    return count;
}

static scree_status write_scene(writer *to, const scree_scene_data *scene)
{
    object_writer *write = object_writer_of(to);
    object_list objects = {0};

    if (!write && to->format != SCREE_FORMAT_SAVE)
        return FAIL(&to->error, SCREE_UNSUPPORTED, "a level can be written as OBJ, STL, GLB or .scree");

    TRY(check_scene(to, scene));
    to->world = scene->entities[0]->level;

    if (write)
        TRY(gather_objects(to, scene, &objects));

    TRY(writer_set_level_materials(to, scene->materials, scene->material_count, count_materials(&objects)));
    return write ? write(to, objects.items, objects.count) : write_scene_save(to, scene);
}

scree_status write_lone_level(writer *to, scree_world *level)
{
    const scree_entity *world = &(scree_entity){.name = LONE_LEVEL_NAME, .level = level};

    return write_scene(to, &(scree_scene_data){.entities = &world, .entity_count = 1});
}

scree_status scree_scene_write(scree_context *context, const scree_scene_data *data, const char *path,
                               const scree_world_write_desc *desc, scree_report *report, scree_error *error)
{
    if (report)
        *report = (scree_report){0};

    TRY(REQUIRE(error, context));
    TRY(REQUIRE(error, data));
    TRY(REQUIRE(error, path));

    writer to;
    scree_status status = writer_open(&to, context, path, desc ? desc->format : 0, report);

    return writer_close(&to, status == SCREE_OK ? write_scene(&to, data) : status, error);
}
