/* Opens, dresses and writes a level. A Quake map is read in metres, which the physics is tuned for. */

#include "sandbox/csg/level.h"

#include "core/context.h"
#include "core/error.h"
#include "sandbox/csg/looks.h"
#include "sandbox/csg/palace.h"
#include "sandbox/csg/shapes.h"

#include <string.h>

#define PALACE_NAME "palace" /* of its entity, by which a save of it is known */
#define QUAKE_UNITS_PER_METRE 32.0
#define MOST_METRES_ACROSS 400.0

enum {
    MOST_HITS = 32
};

const char *entity_value(const scree_entity *entity, const char *key)
{
    for (uint32_t i = entity->key_count; i-- > 0;)
        if (strcmp(entity->keys[i], key) == 0)
            return entity->values[i];

    return "";
}

static scree_status make_palace(open_level *level, scree_error *error)
{
    level->is_palace = true;
    TRY_MEMORY(level->world = scree_level_create(level->context, NULL, error));
    build_palace(level->world, error);
    TRY(error->code);
    return scree_world_update(level->world, error);
}

static scree_status read_level(open_level *level, const char *path, scree_report *report, scree_error *error)
{
    scree_scene_read_desc desc = {.scale = 1 / QUAKE_UNITS_PER_METRE};

    level->file = scree_scene_read(level->context, &(scree_source){.path = path}, &desc, report, error);
    TRY(level->file ? scree_scene_get_data(level->file, &level->contents, error) : error->code);

    const scree_entity *world = level->contents.entities[0];

    level->world = world->level;
    level->is_quake_map = world->key_count > 0 || scree_path_get_format(path, NULL) == SCREE_FORMAT_QUAKE_MAP;
    level->is_palace =
        strcmp(world->name, PALACE_NAME) == 0 && level->contents.material_count == PALACE_MATERIAL_COUNT;
    return SCREE_OK;
}

/* The scale that a map was read with, if the brush still shows it, and otherwise 0. */
static double scale_of_brush(const scree_brush_desc *desc)
{
    brush_frame frame = frame_of_brush(desc);
    bool is_from_file = desc->user_data != 0;

    return is_from_file && frame.axes[0].x == frame.axes[1].y && frame.axes[1].y == frame.axes[2].z
               ? frame.axes[0].x
               : 0;
}

static double guess_metre(scree_box bounds)
{
    double metre = 1;

    while (largest_magnitude(box_size(bounds)) > MOST_METRES_ACROSS * metre)
        metre *= QUAKE_UNITS_PER_METRE;

    return metre;
}

/* Finds the latest time, and how long a metre is: a save may have any units. */
static scree_status survey_brushes(open_level *level, scree_error *error)
{
    uint32_t count = scree_level_get_brushes(level->world, NULL, 0, error);
    uint64_t *ids = heap_allocate(level->context->memory, count + 1, sizeof *ids);
    TRY_MEMORY(ids);

    scree_level_get_brushes(level->world, ids, count, error);

    for (uint32_t i = 0; i < count; i++) {
        scree_brush_desc desc;

        if (scree_brush_get_desc(level->world, ids[i], &desc, NULL) != SCREE_OK)
            continue;

        level->latest_time = desc.time > level->latest_time ? desc.time : level->latest_time;

        if (level->is_quake_map && level->metre <= 0)
            level->metre = QUAKE_UNITS_PER_METRE * scale_of_brush(&desc);
    }

    heap_free(ids);

    if (level->metre <= 0)
        level->metre = level->is_palace ? 1 : guess_metre(level->bounds);

    return SCREE_OK;
}

static bool is_water(const scree_model_material *material)
{
    return material->alpha_mode == SCREE_ALPHA_BLEND && material->name && strstr(material->name, "water");
}

/* A save of a bare level has only the numbers of its materials, and gets the palace's for them. */
static scree_status list_materials(open_level *level, uint32_t numbers_in_use)
{
    heap *memory = level->context->memory;
    uint32_t given = level->contents.material_count;
    uint32_t count = level->is_palace ? PALACE_MATERIAL_COUNT : given > 0 ? given : numbers_in_use;

    TRY_MEMORY(level->materials = heap_allocate(memory, count + 1, sizeof(void *)));
    TRY_MEMORY(level->own_materials = heap_allocate(memory, count + 1, sizeof *level->own_materials));
    level->water = count;

    for (uint32_t i = 0; i <= count; i++) {
        bool is_water_slot = i == count || (level->is_palace && i == PALACE_WATER);

        level->own_materials[i] = palace_file_material(is_water_slot ? PALACE_WATER : i % PALACE_WATER);
        level->materials[i] = i < given ? level->contents.materials[i] : &level->own_materials[i];

        if (i < level->water && is_water(level->materials[i]))
            level->water = i;
    }

    level->contents.materials = level->materials;
    level->contents.material_count = count + (level->water == count);
    return SCREE_OK;
}

static scree_status make_looks(open_level *level, renderer *painter, scree_error *error)
{
    uint32_t count = level->contents.material_count;
    material_desc *looks = heap_allocate(level->context->memory, count, sizeof *looks);
    TRY_MEMORY(looks);

    for (uint32_t i = 0; i < count; i++)
        looks[i] = level->is_palace ? palace_look(i)
                                    : guess_look(level->materials[i], !level->is_quake_map, level->metre);

    level->looks = material_set_create(painter, looks, count, error);
    heap_free(looks);
    return level->looks ? SCREE_OK : error->code;
}

typedef LIST_OF(scree_mesh *) mesh_list;

static scree_status gather_meshes(scree_world *world, arena *scratch, mesh_list *meshes, scree_error *error)
{
    scree_feed *feed = scree_feed_create(world, error);
    scree_status status = feed ? SCREE_OK : SCREE_OUT_OF_MEMORY;

    for (scree_change change; status == SCREE_OK && scree_feed_next(feed, &change);)
        status = LIST_PUSH(scratch, meshes, change.mesh);

    scree_feed_destroy(feed);
    return status;
}

/* They are many and small, so they are drawn as one mesh. */
static scree_status join_fixtures(open_level *level, scree_error *error)
{
    arena scratch = {.memory = level->context->memory};
    mesh_list meshes = {0};
    scree_status status = SCREE_OK;

    for (uint32_t i = 1; i < level->contents.entity_count && status == SCREE_OK; i++)
        if (level->contents.entities[i]->level)
            status = gather_meshes(level->contents.entities[i]->level, &scratch, &meshes, error);

    if (status == SCREE_OK && meshes.count > 0) {
        level->fixtures = scree_mesh_optimize(level->context, meshes.items, meshes.count, NULL, error);
        status = error->code;
    }

    arena_destroy(&scratch);
    return status;
}

scree_status level_open(open_level *level, const stage *shared, const char *path, scree_report *report,
                        scree_error *error)
{
    scree_world_info info;

    *level = (open_level){.context = shared->context};
    TRY(path ? read_level(level, path, report, error) : make_palace(level, error));
    TRY(scree_world_get_info(level->world, &info, error));
    level->bounds = info.bounds;

    TRY(survey_brushes(level, error));
    TRY(list_materials(level, info.material_count > 0 ? info.material_count : 1));
    TRY(make_looks(level, shared->painter, error));
    return join_fixtures(level, error);
}

void level_close(open_level *level)
{
    if (level->looks)
        material_set_destroy(level->looks);

    scree_mesh_release(level->fixtures);
    heap_free(level->materials);
    heap_free(level->own_materials);

    if (level->file)
        scree_scene_destroy(level->file);
    else
        scree_world_destroy(level->world);
}

scree_status level_write(const open_level *level, const char *path, scree_error *error)
{
    const scree_entity *palace = &(scree_entity){.name = PALACE_NAME, .level = level->world};
    scree_scene_data contents = level->contents;

    if (!level->file) {
        contents.entities = &palace;
        contents.entity_count = 1;
    }

    return scree_scene_write(level->context, &contents, path, NULL, NULL, error);
}

static const scree_model_material *material_at(const open_level *level, uint32_t material)
{
    return level->materials[material % level->contents.material_count];
}

const char *level_material_name(const open_level *level, uint32_t material)
{
    const char *name = material_at(level, material)->name;
    return name && *name ? name : "unnamed";
}

uint32_t level_next_material(const open_level *level, uint32_t material)
{
    uint32_t count = level->contents.material_count;

    for (uint32_t step = 1; step <= count; step++) {
        const scree_model_material *next = material_at(level, material + step);

        if (next->alpha_mode != SCREE_ALPHA_BLEND && !is_unseen_material(next))
            return (material + step) % count;
    }

    return 0;
}

bool level_pick(const open_level *level, const scree_ray *ray, bool sees_liquids, scree_level_hit *hit)
{
    scree_level_hit hits[MOST_HITS];
    scree_level_info info = {0};
    uint32_t count = scree_level_query_ray(level->world, ray, hits, MOST_HITS, NULL);

    scree_level_get_info(level->world, &info, NULL);

    for (uint32_t i = 0; i < count; i++) {
        bool leaves_solid = info.solid_volumes >> hits[i].volume_before & 1;
        bool enters_solid = info.solid_volumes >> hits[i].volume_after & 1;

        if (!leaves_solid && (enters_solid || sees_liquids) &&
            !is_unseen_material(material_at(level, hits[i].material))) {
            *hit = hits[i];
            return true;
        }
    }

    return false;
}
