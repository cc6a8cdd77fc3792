/* From a parsed Quake map to a scene: which entities there are, and what each brush does. */

#include "io/level/map_materials.h"
#include "io/level/projection.h"

#include <stdio.h>

/* The times of brushes, so that the order of the file does not matter. */
enum {
    TIME_OF_CAULK = -1, /* so that a texture which lies flush with it shows */
    TIME_OF_SOLIDS = 0,
    TIME_OF_LIQUIDS = 1,
    TIME_OF_HIDDEN = 2,
};

enum {
    ENTITY_NAME_SIZE = 2 * LONGEST_QUOTE + 16
};

typedef LIST_OF(const scree_brush_desc *) desc_list;

typedef struct assembly {
    const quake_map *map;
    const scree_scene_read_desc *desc;
    scree_scene *scene;
    map_materials materials;
} assembly;

/* The last, if there are several. Empty if there is none. */
static text_span value_of_key(const map_entity *entity, const char *key)
{
    for (uint32_t i = entity->pairs.count; i-- > 0;)
        if (span_is(span_trim(entity->pairs.items[i].key), key))
            return span_trim(entity->pairs.items[i].value);

    return span_of("");
}

/* The compilers take the first entity for the world, whatever it says. */
static bool is_worldspawn(const quake_map *map, uint32_t index)
{
    text_span class_name = value_of_key(&map->entities.items[index], "classname");

    return span_is(class_name, "worldspawn") || (index == 0 && class_name.length == 0);
}

static bool joins_world(const quake_map *map, uint32_t index)
{
    text_span class_name = value_of_key(&map->entities.items[index], "classname");

    return is_worldspawn(map, index) || span_is(class_name, "func_group") ||
           span_starts_with(class_name, "func_detail");
}

static void set_operation(scree_brush_desc *desc, contents held, bool digs)
{
    static const uint32_t volumes[] = {
        [CONTENTS_TRIGGER] = SCREE_VOLUME_TRIGGER, [CONTENTS_CLIP] = SCREE_VOLUME_CLIP,
        [CONTENTS_WATER] = SCREE_VOLUME_WATER,     [CONTENTS_SLIME] = SCREE_VOLUME_SLIME,
        [CONTENTS_LAVA] = SCREE_VOLUME_LAVA,
    };

    if (held == CONTENTS_SOLID || held == CONTENTS_CAULK) {
        desc->volume = digs ? SCREE_VOLUME_AIR : SCREE_VOLUME_SOLID;
        desc->time = held == CONTENTS_CAULK ? TIME_OF_CAULK : TIME_OF_SOLIDS;
    } else {
        desc->action = SCREE_BRUSH_CONVERT;
        desc->from_volume = SCREE_VOLUME_AIR;
        desc->volume = volumes[held];
        desc->time = is_liquid(held) ? TIME_OF_LIQUIDS : TIME_OF_HIDDEN;
    }
}

/* Doom 3 gives an entity's planes from its origin. */
static vec3 origin_of(const map_entity *entity)
{
    const char *at = value_of_key(entity, "origin").start;
    vec3 origin;

    if (scan_number(&at, &origin.x) && scan_number(&at, &origin.y) && scan_number(&at, &origin.z))
        return turn_y_up(origin);

    return (vec3){0};
}

static void place_brush(scree_brush_desc *desc, vec3 origin, double scale)
{
    desc->lock_uvs = true;

    for (int axis = 0; axis < 3 && (scale != 1 || taxicab_norm(origin) > 0); axis++) {
        desc->transform[4 * axis + axis] = scale;
        desc->transform[4 * axis + 3] = scale * component(origin, axis);
    }
}

static bool is_sound(const map_brush *brush, scree_report *report)
{
    if (brush->desc.count == 0)
        warn_of_skipped_brush(report, brush->line, "it has no faces");
    else if (brush->has_bad_point)
        warn_of_skipped_brush(report, brush->line, "a coordinate is not a number, or is far too large");
    else if (brush->has_bad_mapping)
        report_warning(report, brush->line,
                       "a brush has a face whose texture is placed by numbers out of range");

    return brush->desc.count > 0 && !brush->has_bad_point;
}

static scree_status take_brushes(assembly *work, uint32_t index, desc_list *descs)
{
    const map_entity *source = &work->map->entities.items[index];
    scree_report *report = work->map->in->report;
    text_span class_name = value_of_key(source, "classname");
    vec3 origin = is_worldspawn(work->map, index) ? (vec3){0} : origin_of(source);
    bool digs = work->desc->solid_void && joins_world(work->map, index);

    for (uint32_t i = 0; i < source->patch_lines.count; i++)
        report_warning(report, source->patch_lines.items[i], "a patch is skipped, as only brushes are read");

    for (uint32_t i = 0; i < source->brushes.count; i++) {
        map_brush *brush = source->brushes.items[i];

        brush->held = work->desc->all_solid ? CONTENTS_SOLID : contents_in_entity(brush->held, class_name);

        if (!is_sound(brush, report) || brush->held == CONTENTS_NONE || brush->held == CONTENTS_MARKER)
            continue;

        brush->desc.user_data = descs->count + 1;
        set_operation(&brush->desc, brush->held, digs);
        place_brush(&brush->desc, brush->desc.planes ? origin : (vec3){0},
                    work->desc->scale > 0 ? work->desc->scale : 1);
        TRY(dress_brush(&work->materials, brush));
        TRY(LIST_PUSH(&work->scene->brush_memory, descs, &brush->desc));
    }

    return SCREE_OK;
}

static scree_status copy_keys(arena *memory, const map_entity *source, scree_entity *entity)
{
    const char **keys = ARENA_ARRAY(memory, const char *, 2 * (uint64_t)source->pairs.count);
    TRY_MEMORY(keys);

    const char **values = keys + source->pairs.count;

    for (uint32_t i = 0; i < source->pairs.count; i++) {
        map_pair pair = source->pairs.items[i];

        TRY_MEMORY(keys[i] = copy_bytes(memory, pair.key.start, pair.key.length));
        TRY_MEMORY(values[i] = copy_bytes(memory, pair.value.start, pair.value.length));
    }

    entity->keys = keys;
    entity->values = values;
    entity->key_count = source->pairs.count;
    return SCREE_OK;
}

static scree_status add_world(assembly *work)
{
    const quake_map *map = work->map;
    desc_list descs = {0};
    scree_entity *world;

    TRY(scene_add_entity(work->scene, &world));

    for (uint32_t i = 0; i < map->entities.count; i++) {
        if (is_worldspawn(map, i) && !world->keys)
            TRY(copy_keys(&work->scene->memory, &map->entities.items[i], world));

        if (joins_world(map, i))
            TRY(take_brushes(work, i, &descs));
    }

    if (descs.count == 0)
        report_warning(map->in->report, NO_ELEMENT, "the world has no brushes");

    world->name = "worldspawn";
    world->brushes = descs.items;
    world->brush_count = descs.count;
    return SCREE_OK;
}

/* Its class, its place in the file, and the name by which other entities know it. */
static const char *name_entity(arena *memory, const map_entity *source, uint32_t index)
{
    text_span class_name = value_of_key(source, "classname");
    text_span own_name = value_of_key(source, "targetname");
    char name[ENTITY_NAME_SIZE];

    class_name = class_name.length > 0 ? class_name : span_of("entity");
    own_name = own_name.length > 0 ? own_name : value_of_key(source, "name");
    (void)snprintf(name, sizeof name, "%.*s_%u%s%.*s", QUOTE(class_name), index,
                   own_name.length > 0 ? "_" : "", QUOTE(own_name));
    return copy_bytes(memory, name, strlen(name));
}

static scree_status add_entity(assembly *work, uint32_t index)
{
    const map_entity *source = &work->map->entities.items[index];
    desc_list descs = {0};
    scree_entity *entity;

    TRY(scene_add_entity(work->scene, &entity));
    TRY_MEMORY(entity->name = name_entity(&work->scene->memory, source, index));
    TRY(copy_keys(&work->scene->memory, source, entity));
    TRY(take_brushes(work, index, &descs));

    entity->brushes = descs.items;
    entity->brush_count = descs.count;
    return SCREE_OK;
}

scree_status assemble_scene(const quake_map *map, const scree_scene_read_desc *desc, scree_scene *scene)
{
    assembly work = {.map = map, .desc = desc, .scene = scene};

    TRY(map_materials_open(&work.materials, map, desc->textures, scene));
    TRY(add_world(&work));

    for (uint32_t i = 0; i < map->entities.count && !desc->world_only; i++)
        if (!joins_world(map, i))
            TRY(add_entity(&work, i));

    warn_of_missing_images(&work.materials);
    return SCREE_OK;
}
