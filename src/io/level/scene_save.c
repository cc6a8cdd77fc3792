/* The words of a scene's save:

       materials   entity count   entities...

   An entity is its name, its count of keys, each key with its value, and the bytes of its level's own save,
   of which there are none if it has no level. */

#include "io/level/scene.h"
#include "io/level/write_scene.h"
#include "io/saved_materials.h"

typedef struct saved_scene {
    const writer *to;
    const scree_scene_data *data;
    const byte_span *levels; /* for each entity */
} saved_scene;

static void save_scene(const void *source, save_writer *out)
{
    const saved_scene *scene = source;

    save_materials(scene->to, scene->data->material_count, out);
    save_word(out, scene->data->entity_count);

    for (uint32_t i = 0; i < scene->data->entity_count; i++) {
        const scree_entity *entity = scene->data->entities[i];

        save_text(out, entity->name ? entity->name : "");
        save_word(out, entity->key_count);

        for (uint32_t k = 0; k < entity->key_count; k++) {
            save_text(out, entity->keys[k]);
            save_text(out, entity->values[k]);
        }

        save_bytes(out, scene->levels[i].bytes, scene->levels[i].size);
    }
}

scree_status write_scene_save(writer *to, const scree_scene_data *scene)
{
    if (scene->entity_count > MOST_ENTITIES)
        return FAIL(&to->error, SCREE_OUT_OF_RANGE, "there are more than the limit of %d entities",
                    MOST_ENTITIES);

    byte_span *levels = ARENA_ZEROED(&to->scratch, byte_span, scene->entity_count);
    TRY_MEMORY(levels);

    for (uint32_t i = 0; i < scene->entity_count; i++)
        if (scene->entities[i]->level)
            TRY(writer_save_world(to, scene->entities[i]->level, &levels[i]));

    saved_scene source = {to, scene, levels};
    size_t size = save_to_buffer(SCREE_KIND_SCENE, save_scene, &source, NULL, 0, NULL);
    void *bytes = arena_take(&to->scratch, size, 1);
    TRY_MEMORY(bytes);

    output_bytes(&to->out, bytes, save_to_buffer(SCREE_KIND_SCENE, save_scene, &source, bytes, size, NULL));
    return SCREE_OK;
}

static scree_status load_keys(save_reader *words, arena *memory, scree_entity *entity)
{
    entity->key_count = load_word(words);

    if (entity->key_count > words->words_left)
        return SCREE_BAD_DATA;

    const char **keys = ARENA_ARRAY(memory, const char *, entity->key_count);
    const char **values = ARENA_ARRAY(memory, const char *, entity->key_count);

    TRY_MEMORY(entity->keys = keys);
    TRY_MEMORY(entity->values = values);

    for (uint32_t i = 0; i < entity->key_count; i++) {
        TRY(load_text(words, memory, &keys[i]));
        TRY(load_text(words, memory, &values[i]));
    }

    return SCREE_OK;
}

static scree_status load_level(input *in, scree_scene *scene, byte_span save, scree_entity *entity)
{
    entity->level = scree_level_load(scene->context, save.bytes, save.size, &in->error);

    /* The elements of a level's errors are not lines. */
    in->error.element = NO_ELEMENT;
    return in->error.code;
}

static scree_status load_entities(input *in, save_reader *words, bool world_only, scree_scene *scene)
{
    TRY(load_materials(words, &scene->memory, &scene->materials));

    uint32_t count = load_word(words);

    if (count == 0 || count > MOST_ENTITIES)
        return SCREE_BAD_DATA;

    for (uint32_t i = 0; i < (world_only ? 1 : count); i++) {
        scree_entity *entity;
        byte_span level;

        TRY(scene_add_entity(scene, &entity));
        TRY(load_text(words, &scene->memory, &entity->name));
        TRY(load_keys(words, &scene->memory, entity));
        TRY(load_bytes(words, &level));

        if (i == 0 || level.size > 0)
            TRY(load_level(in, scene, level, entity));
    }

    return world_only || words->words_left == 0 ? SCREE_OK : SCREE_BAD_DATA;
}

scree_status load_scene(input *in, bool world_only, scree_scene *scene)
{
    save_reader words;

    TRY(load_begin(in->bytes, in->size, &words, &in->error));
    scene->is_built = true;

    if (in->report)
        in->report->save_kind = (int32_t)words.kind;

    if (words.kind == SCREE_KIND_LEVEL) {
        scree_entity *world;

        TRY(scene_add_entity(scene, &world));
        world->name = LONE_LEVEL_NAME;
        return load_level(in, scene, (byte_span){in->bytes, in->size}, world);
    }

    if (words.kind != SCREE_KIND_SCENE)
        return FAIL(&in->error, SCREE_UNSUPPORTED, "the save does not hold a brush level");

    scree_status status = load_entities(in, &words, world_only, scene);

    return status == SCREE_BAD_DATA
               ? FAIL(&in->error, status, "the save's entities or materials are malformed")
               : status;
}
