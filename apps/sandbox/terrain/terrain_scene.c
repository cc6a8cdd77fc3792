/* The terrain scene: fly over endless ground or around a file's, sculpt it, and watch rocks fall. */

#include "core/context.h"
#include "core/error.h"
#include "sandbox/terrain/sculpting.h"
#include "sandbox/terrain/terrain_script.h"

#define BACKDROP 0x141A26FF /* behind a terrain that has no horizon */
#define FIELD_OF_VIEW 0.9
#define CAVE_CELLS 150.0  /* how far off rock still shuts out the sky */
#define LAMP_SECONDS 0.4  /* that it takes to come on */
#define WARNING_SECONDS 3 /* within which a second press discards the edits */

typedef struct terrain_sandbox {
    stage shared;
    tract land;
    sculptor hand;
    flying_camera camera;
    vec3 viewer_at; /* the camera's place, unless it is frozen */

    const terrain_preset *preset; /* NULL for a file */
    uint64_t seed;
    double warned_until;

    double time;
    double shelter; /* from 0 under the open sky to 1 in a cave */
    bool shows_chunks, has_wireframe, is_frozen;
} terrain_sandbox;

static const key_help terrain_help[] = {
    FLYING_HELP,
    {"Left drag", "use the brush"},
    {"1 2 3 4", "dig, build, paint, smooth"},
    {"Wheel, [ ]", "brush size"},
    {"M", "material"},
    HISTORY_HELP,
    {"C, X", "chunks, wireframe"},
    {"V", "freeze levels of detail"},
    {"N, R", "next preset, next seed"},
    {0},
};

/* Takes over the source's world. After a failure the old terrain is still there. */
static scree_status enter_terrain(terrain_sandbox *scene, const terrain_source *source, scree_status found,
                                  scree_error *error)
{
    tract land = {.source = *source};
    scree_status status = found == SCREE_OK ? tract_open(&land, &scene->shared, source, error) : found;

    if (status != SCREE_OK) {
        tract_close(&land);
        return status;
    }

    tract_close(&scene->land);
    scene->land = land;
    scene->hand = sculptor_for(source);
    scene->camera = source->camera;
    scene->is_frozen = false;
    scene->warned_until = 0;
    return SCREE_OK;
}

static scree_status enter_preset(terrain_sandbox *scene, const terrain_preset *preset, uint64_t seed,
                                 scree_error *error)
{
    terrain_source source;

    TRY(enter_terrain(scene, &source, source_from_preset(&source, scene->shared.context, preset, seed, error),
                      error));
    scene->preset = preset;
    scene->seed = seed;
    return SCREE_OK;
}

static void close_terrain(void *self)
{
    terrain_sandbox *scene = self;

    tract_close(&scene->land);
    heap_free(scene);
}

static void *open_terrain(const stage *shared, const char *path, scree_report *report, scree_error *error)
{
    terrain_sandbox *scene = HEAP_NEW(shared->context->memory, terrain_sandbox);
    terrain_source source;

    if (!scene) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    scene->shared = *shared;

    scree_status status =
        path ? enter_terrain(scene, &source, source_from_file(&source, shared->context, path, report, error),
                             error)
             : enter_preset(scene, terrain_presets, terrain_presets->first_seed, error);

    if (status == SCREE_OK)
        return scene;

    close_terrain(scene);
    return NULL;
}

static view_camera terrain_camera(const terrain_sandbox *scene)
{
    view_camera camera = flying_camera_view(&scene->camera);

    camera.field_of_view = FIELD_OF_VIEW;
    camera.near = 0.1 * scene->land.source.cell;
    camera.far = tract_reach(&scene->land, camera.at);
    return camera;
}

static scree_status follow_preset_keys(terrain_sandbox *scene, scene_frame *frame, scree_error *error)
{
    const input *controls = &frame->controls;

    if (!controls->pressed['N'] && !controls->pressed['R'])
        return SCREE_OK;

    if (controls->pressed['R'] && !scene->preset) {
        SET_TEXT(frame->notice, "Only a preset has seeds; N leaves this file for one");
        return SCREE_OK;
    }

    if (scene->land.steps.past.count > 0 && frame->time >= scene->warned_until) {
        scene->warned_until = frame->time + WARNING_SECONDS;
        SET_TEXT(frame->notice, "Press it again to discard your edits");
        return SCREE_OK;
    }

    if (controls->pressed['R'])
        return enter_preset(scene, scene->preset,
                            controls->held[KEY_SHIFT] ? scene->seed - 1 : scene->seed + 1, error);

    const terrain_preset *next =
        &terrain_presets[scene->preset ? (scene->preset - terrain_presets + 1) % TERRAIN_PRESET_COUNT : 0];

    return enter_preset(scene, next, next->first_seed, error);
}

/* By the share of a few upward rays that meet rock. */
static scree_status adapt_lamp(terrain_sandbox *scene, double seconds, scree_error *error)
{
    static const vec3 ways[] = {{0, 1, 0}, {1, 1, 0}, {-1, 1, 0}, {0, 1, 1}, {0, 1, -1}};
    const terrain_source *source = &scene->land.source;
    const uint32_t count = COUNT_OF(ways);
    double shelter = 0;

    for (const vec3 *way = ways; way < ways + count; way++) {
        scree_hit hit;

        TRY(scree_world_query_ray(
            source->world, &(scree_ray){scene->camera.at, *way, CAVE_CELLS * source->cell}, &hit, error));
        shelter += hit.is_found;
    }

    scene->shelter += (shelter / count - scene->shelter) * lesser(1, seconds / LAMP_SECONDS);
    return SCREE_OK;
}

static void describe_terrain(const terrain_sandbox *scene, scene_frame *frame)
{
    uint32_t rocks = rubble_get_info(scene->land.loose.pile).debris_count;
    char brush[56], place[48] = "";

    sculptor_describe(&scene->hand, &scene->land, brush, sizeof brush);

    if (scene->preset)
        SET_TEXT(place, "  ·  %s, seed %llu", scene->preset->name, (unsigned long long)scene->seed);

    SET_TEXT(frame->status, "%s%s  ·  %u loose rock%s%s", brush, place, rocks, rocks == 1 ? "" : "s",
             scene->is_frozen ? "  ·  frozen" : "");
}

static scree_status update_terrain(void *self, scene_frame *frame, scree_error *error)
{
    terrain_sandbox *scene = self;
    tract *land = &scene->land;
    const input *controls = &frame->controls;
    bool is_idle = !controls->held[MOUSE_LEFT] && !controls->held[KEY_CONTROL] && !scene->hand.is_stroking;
    bool went_back;

    scene->time = frame->time;
    scene->shows_chunks ^= controls->pressed['C'];
    scene->has_wireframe ^= controls->pressed['X'];
    scene->is_frozen ^= controls->pressed['V'];

    if (!is_idle)
        TRY(tract_catch_up(land, error));

    TRY(follow_preset_keys(scene, frame, error));
    flying_camera_steer(&scene->camera, frame);
    TRY(history_follow_keys(&land->steps, land->source.world, frame, &went_back, error));

    if (went_back)
        debris_clear(&land->loose);

    if (!scene->is_frozen)
        scene->viewer_at = scene->camera.at;

    view_camera camera = terrain_camera(scene);

    TRY(sculptor_update(&scene->hand, land, &camera, frame, error));
    TRY(tract_update(land, scene->viewer_at, is_idle, frame, error));
    describe_terrain(scene, frame);
    return adapt_lamp(scene, frame->seconds, error);
}

static view look_at_terrain(const void *self)
{
    const terrain_sandbox *scene = self;
    const terrain_source *source = &scene->land.source;
    float lamp = (float)(1.5 * scene->shelter * scene->shelter);
    view seen = {.camera = terrain_camera(scene),
                 .light = {.to_sun = {-0.1, 0.55, 0.85},
                           .shadow_distance = source->span > 0 ? 2 * source->span : 600 * source->cell,
                           .lamp = {lamp, 0.85F * lamp, 0.6F * lamp},
                           .lamp_reach = 20 * source->cell,
                           .occlusion_reach = 4 * source->cell},
                 .background = source->span > 0 ? BACKDROP : 0,
                 .time = scene->time};

    if (source->span == 0)
        seen.light.fog_distance = seen.camera.far;

    return seen;
}

static void draw_terrain(void *self)
{
    terrain_sandbox *scene = self;
    const tract *land = &scene->land;
    renderer *painter = scene->shared.painter;
    draw_style style = {.has_wireframe = scene->has_wireframe, .shows_chunks = scene->shows_chunks};

    draw_world(painter, land->batches, &style);
    draw_debris(painter, &land->loose, land->materials, &style);
    draw_sculptor(painter, &scene->hand, land);
}

static void play_terrain(void *self, uint32_t frame_number, input *controls)
{
    const terrain_sandbox *scene = self;

    play_terrain_script(scene->land.source.span == 0, frame_number, controls);
}

static scree_status write_terrain(void *self, const char *path, scree_error *error)
{
    terrain_sandbox *scene = self;
    return tract_write(&scene->land, scene->shared.context, scene->camera.at, path, error);
}

const scene_kind terrain_scene = {
    .name = "terrain",
    .title = "Terrain",
    .help = terrain_help,
    .open = open_terrain,
    .close = close_terrain,
    .update = update_terrain,
    .look = look_at_terrain,
    .draw = draw_terrain,
    .play = play_terrain,
    .script_length = TERRAIN_SCRIPT_LENGTH,
    .write = write_terrain,
    .export_extension = ".glb",
};
