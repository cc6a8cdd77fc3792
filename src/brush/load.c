/* Loading a level. Its brushes are made anew, with the checks that any brush gets, and then carved. */

#include "brush/save_format.h"
#include "brush/shape/source.h"
#include "brush/state/staging.h"
#include "mesh/save_parts.h"

/* No level comes near it, and ids that count on from it cannot wrap. */
#define ID_LIMIT ((uint64_t)1 << 62)

typedef struct saved_brush {
    uint64_t id;
    uint32_t part, flags;
    scree_brush_desc desc;
    material_set shield;

    exact_plane *planes;
    scree_face_style *styles;
    uint32_t face_count;
} saved_brush;

static scree_status load_plane(save_reader *reader, arena *scratch, exact_plane *plane)
{
    plane_integers integers;
    big *parts[] = {&integers.normal.x, &integers.normal.y, &integers.normal.z, &integers.offset};
    uint8_t sizes[4];

    load_bytes(reader, sizes);

    for (int i = 0; i < 4; i++) {
        uint32_t word_count = sizes[i] & (FLAG_NEGATIVE - 1);
        uint64_t limbs[MOST_PLANE_LIMBS] = {0};

        if (word_count > 2 * MOST_PLANE_LIMBS)
            return SCREE_BAD_DATA;

        for (uint32_t word = 0; word < word_count; word++)
            limbs[word / 2] |= (uint64_t)load_word(reader) << (32 * (word % 2));

        *parts[i] = big_from_limbs(sizes[i] & FLAG_NEGATIVE ? -1 : 1, limbs, MOST_PLANE_LIMBS);
    }

    return plane_from_integers(&integers, scratch, plane);
}

static scree_face_style load_style(save_reader *reader)
{
    uint32_t word = load_word(reader);
    scree_face_style style = {.material = word & ~(uint32_t)FLAG_HAS_MAPPING};

    for (int i = 0; (word & FLAG_HAS_MAPPING) && i < 8; i++)
        *(i < 4 ? &style.u[i] : &style.v[i - 4]) = load_float(reader);

    return style;
}

static scree_status load_shape(save_reader *reader, arena *scratch, saved_brush *saved)
{
    saved->face_count = load_word(reader);

    if (saved->face_count > SCREE_MAX_BRUSH_FACES)
        return SCREE_BAD_DATA;

    TRY_MEMORY(saved->planes = ARENA_ARRAY(scratch, exact_plane, saved->face_count));
    TRY_MEMORY(saved->styles = ARENA_ARRAY(scratch, scree_face_style, saved->face_count));

    for (uint32_t face = 0; face < saved->face_count; face++) {
        TRY(load_plane(reader, scratch, &saved->planes[face]));
        saved->styles[face] = load_style(reader);
    }

    return SCREE_OK;
}

static void load_operation(save_reader *reader, bool is_edit, scree_brush_desc *desc)
{
    uint8_t bytes[4];

    load_bytes(reader, bytes);
    desc->action = bytes[0];
    desc->material = bytes[1];
    desc->volume = bytes[2];
    desc->from_volume = bytes[3];

    if (!is_edit && desc->action == SCREE_BRUSH_TABLE)
        for (int i = 0; i < SCREE_MAX_VOLUMES; i += 4)
            load_bytes(reader, &desc->table[i]);
}

static scree_status load_brush(save_reader *reader, arena *scratch, saved_brush *saved)
{
    scree_brush_desc *desc = &saved->desc;

    saved->id = load_long(reader);
    saved->part = load_word(reader);
    desc->time = (int32_t)load_word(reader);
    saved->flags = load_word(reader);
    desc->lock_uvs = saved->flags & FLAG_LOCK_UVS;
    load_operation(reader, saved->flags & FLAG_IS_EDIT, desc);

    for (size_t i = 0; (saved->flags & FLAG_HAS_TRANSFORM) && i < COUNT_OF(desc->transform); i++)
        desc->transform[i] = load_double(reader);

    for (size_t i = 0; (saved->flags & FLAG_HAS_SHIELD) && i < COUNT_OF(saved->shield.bits); i++)
        saved->shield.bits[i] = load_long(reader);

    if (saved->flags & FLAG_HAS_USER_DATA)
        desc->user_data = load_long(reader);

    return load_shape(reader, scratch, saved);
}

static scree_status make_edit_brush(level_world *level, const saved_brush *saved, brush **made)
{
    heap *memory = level->world.memory;
    int32_t op = saved->desc.action;
    convex *shape;

    if ((saved->flags & ~(uint32_t)(FLAG_IS_EDIT | FLAG_HAS_SHIELD)) || op == SCREE_INTERSECT ||
        op > SCREE_PAINT)
        return SCREE_BAD_DATA;

    TRY(check_styles(saved->styles, saved->face_count, NULL));
    TRY(convex_create(memory, saved->planes, saved->styles, saved->face_count, &level->world.scratch, &shape,
                      NULL));

    *made = brush_from_edit(memory, shape, op, saved->desc.material, &saved->shield, level->rules);
    convex_release(shape);
    return *made ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}

static scree_status make_brush(level_world *level, const saved_brush *saved, brush **made)
{
    if (saved->flags & FLAG_IS_EDIT)
        return make_edit_brush(level, saved, made);

    if ((saved->flags & ~(uint32_t)(FLAG_LOCK_UVS | FLAG_HAS_TRANSFORM | FLAG_HAS_USER_DATA)) ||
        saved->part > 0)
        return SCREE_BAD_DATA;

    return brush_from_planes(level->world.memory, &saved->desc, saved->planes, saved->styles,
                             saved->face_count, level->uv_scale, &level->world.scratch, made, NULL);
}

/* Ids ascend, and only the parts of an edit share one. Before the first, `previous` is zero. */
static bool is_in_order(const saved_brush *previous, const saved_brush *next)
{
    if (next->id != previous->id)
        return next->id > previous->id;

    return (previous->flags & next->flags & FLAG_IS_EDIT) && next->part > previous->part;
}

static scree_status stage_saved_brush(level_world *level, const saved_brush *saved)
{
    level_state state = level->update.state;
    brush *made;

    if (saved->id > state.last_id || saved->desc.time > state.latest_time)
        return SCREE_BAD_DATA;

    TRY(make_brush(level, saved, &made));
    made->id = saved->id;
    made->part = saved->part;
    made->time = saved->desc.time;

    scree_status status = stage_brush(level, NULL, made, NULL);
    brush_release(made);
    return status;
}

static scree_status stage_saved_state(level_world *level, save_reader *reader)
{
    level_state *state = &level->update.state;
    saved_brush previous = {0};

    staging_begin(level);
    state->latest_time = (int32_t)load_word(reader);
    state->last_id = load_long(reader);

    if (state->latest_time < 0 || state->last_id > ID_LIMIT)
        return SCREE_BAD_DATA;

    for (uint32_t left = load_word(reader); left > 0; left--) {
        saved_brush saved = {0};

        TRY(load_brush(reader, &level->world.scratch, &saved));

        if (!is_in_order(&previous, &saved))
            return SCREE_BAD_DATA;

        TRY(stage_saved_brush(level, &saved));
        arena_reset(&level->world.scratch);
        previous = saved;
    }

    return reader->overrun || reader->words_left > 0 ? SCREE_BAD_DATA : SCREE_OK;
}

static scree_status create_empty_level(scree_context *context, save_reader *reader, scree_world **world)
{
    scree_level_desc options = {0};
    scree_error error = {0};

    options.void_volume = load_word(reader);
    options.solid_volumes = load_word(reader);
    options.hidden_volumes = load_word(reader);
    options.uv_scale = load_double(reader);
    options.void_thickness = load_double(reader);

    *world = scree_level_create(context, &options, &error);
    return error.code;
}

/* May leave a level to destroy, even on failure. */
static scree_status load_level(scree_context *context, save_reader *reader, scree_world **world)
{
    world_settings settings = {0};
    scree_status status = settings_load(&settings, context->memory, reader);

    if (status == SCREE_OK)
        status = create_empty_level(context, reader, world);

    if (!*world) {
        settings_free(&settings);
        return status;
    }

    (*world)->settings = settings;
    status = stage_saved_state(as_level(*world), reader);
    return status == SCREE_OK ? scree_world_update(*world, NULL) : world_close_update(*world, status);
}

scree_world *scree_level_load(scree_context *context, const void *save, size_t size, scree_error *error)
{
    save_reader reader;
    scree_world *world = NULL;

    if (REQUIRE(error, context) != SCREE_OK ||
        load_begin_kind(save, size, SCREE_KIND_LEVEL, "a brush level", &reader, error) != SCREE_OK)
        return NULL;

    if (error_explain(error, load_level(context, &reader, &world)) == SCREE_OK)
        return world;

    error_record(error, SCREE_BAD_DATA, NO_ELEMENT,
                 "the save's checksum matches, but it does not hold a sound level");
    scree_world_destroy(world);
    return NULL;
}
