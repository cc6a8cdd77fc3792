/* The fracture scene: orbit an exhibit, drag it about, throw balls at it and break it where you click. */

#include "core/context.h"
#include "core/error.h"
#include "program/clock.h"
#include "sandbox/common/cameras.h"
#include "sandbox/fracture/balls.h"
#include "sandbox/fracture/blast.h"
#include "sandbox/fracture/fracture_script.h"
#include "sandbox/fracture/grip.h"
#include "sandbox/fracture/props.h"
#include "sandbox/fracture/specimen.h"

#define FIELD_OF_VIEW 0.68
#define FLOOR_REACH 400.0
#define SECONDS_A_THROW 0.25
#define RADIUS_STEP 1.25
#define SMALLEST_BLAST 0.1
#define LARGEST_BLAST 8.0

typedef struct fracture_sandbox {
    stage shared;
    exhibit show;
    material_set *prop_materials, *fixture_materials;
    debris loose;
    orbit_camera camera;

    ball_rack rack;
    double next_throw;
    grip hold;

    pattern_shelf shelf;
    double radius; /* of a partial blast */
    bool is_whole;
    blast aimed;

    bool is_untouched; /* a file's model stays as it is until then, even if it cannot stand */
    bool is_paused, has_wireframe, shows_pattern;
} fracture_sandbox;

static const key_help fracture_help[] = {
    ORBIT_HELP,
    {"Left drag", "pull a loose body"},
    {"F + click", "break there"},
    {"Space", "throw a ball"},
    {"1 to 6", "reset with a pattern"},
    {"X", "partial or whole"},
    {"[ ]", "radius"},
    {"D, W", "show pattern, wireframe"},
    {"P, R", "pause, reset"},
    {0},
};

/* From FITTING_PATTERN on, in the order of their keys. */
static const char *const pattern_titles[] = {"Fitting",  "Uniform", "Clustered", "Radial",
                                             "Splinter", "Brick",   "The file's"};

static const material_desc fixture_looks[FIXTURE_LOOK_COUNT] = {
    [FLOOR_LOOK] = {.color = 0xA39A8BFF, .gloss = 0.3F, .pattern = PATTERN_TILES, .repeats = 0.25F},
    [PLINTH_LOOK] = {.color = 0x5F626AFF, .gloss = 0.3F, .pattern = PATTERN_CONCRETE},
    [FRAME_LOOK] = {.color = 0x2A2D33FF, .gloss = 0.6F, .metallic = 0.5F},
    [BALL_LOOK] = {.color = 0x8A8F99FF, .gloss = 0.75F, .metallic = 1},
};

/* After a failure the stage is as it was. */
static scree_status reset_stage(fracture_sandbox *scene, int32_t choice, scree_error *error)
{
    const exhibit *show = &scene->show;
    pattern_shelf shelf = {.choice = choice, .given = choice == PATTERN_FROM_FILE ? show->pattern : NULL};
    debris fresh;
    bool is_made =
        debris_start(&fresh, show->context, NULL, STAGE_GRAVITY, error) == SCREE_OK &&
        pattern_shelf_fill(&shelf, show->context, show->needs, show->need_count, error) == SCREE_OK &&
        exhibit_set_up(show, &shelf, &fresh, error) == SCREE_OK;

    debris_stop(is_made ? &scene->loose : &fresh);
    pattern_shelf_clear(is_made ? &scene->shelf : &shelf);

    if (!is_made)
        return error->code;

    scene->shelf = shelf;
    scene->loose = fresh;
    scene->loose.lowest = -FLOOR_REACH;
    scene->hold = (grip){0};
    scene->is_untouched = scene->show.is_from_file;
    memset(scene->rack.thrown, 0, sizeof scene->rack.thrown);
    return SCREE_OK;
}

static view_camera stage_camera(const fracture_sandbox *scene)
{
    view_camera camera = orbit_camera_view(&scene->camera);

    camera.field_of_view = FIELD_OF_VIEW;
    return camera;
}

static void frame_exhibit(fracture_sandbox *scene)
{
    const exhibit *show = &scene->show;
    vec3 size = box_size(show->bounds);
    double width = greater(size.x, size.z), distance = greater(2.2 * size.y, 1.2 * width) + 0.6 * width;

    scene->radius = show->is_from_file ? length_of(size) / 5 : 1.1;
    scene->camera = show->is_from_file ? (orbit_camera){box_center(show->bounds), -0.08, -0.03, distance}
                                       : (orbit_camera){{0.5, 2.55, 0}, 0.012, -0.018, 13.2};
}

static scree_status build_stage(fracture_sandbox *scene, const char *path, scree_report *report,
                                scree_error *error)
{
    const scree_box floor_box = {{-FLOOR_REACH, -2, -FLOOR_REACH}, {FLOOR_REACH, 0, FLOOR_REACH}};
    renderer *painter = scene->shared.painter;
    exhibit *show = &scene->show;

    TRY(path ? exhibit_add_file(show, path, report, error) : exhibit_add_built_in(show, error));
    TRY(exhibit_add_fixture(show, floor_box, FLOOR_LOOK, error));
    TRY(ball_rack_fill(&scene->rack, show->context, error));

    scene->prop_materials = material_set_create(painter, show->looks.items, show->looks.count, error);
    scene->fixture_materials = material_set_create(painter, fixture_looks, FIXTURE_LOOK_COUNT, error);
    TRY(error->code);

    frame_exhibit(scene);
    return reset_stage(scene, show->pattern ? PATTERN_FROM_FILE : FITTING_PATTERN, error);
}

static void close_fracture(void *self)
{
    fracture_sandbox *scene = self;

    scree_fracture_destroy(scene->aimed.outline);
    debris_stop(&scene->loose);
    pattern_shelf_clear(&scene->shelf);
    ball_rack_free(&scene->rack);
    material_set_destroy(scene->prop_materials);
    material_set_destroy(scene->fixture_materials);
    exhibit_free(&scene->show);
    heap_free(scene);
}

static void *open_fracture(const stage *shared, const char *path, scree_report *report, scree_error *error)
{
    fracture_sandbox *scene = HEAP_NEW(shared->context->memory, fracture_sandbox);

    if (!scene) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    scene->shared = *shared;
    scene->show = (exhibit){.context = shared->context, .memory.memory = shared->context->memory};

    if (build_stage(scene, path, report, error) == SCREE_OK)
        return scene;

    close_fracture(scene);
    return NULL;
}

static scree_status follow_resets(fracture_sandbox *scene, const input *controls, scree_error *error)
{
    int32_t last = scene->show.pattern ? PATTERN_FROM_FILE : SCREE_PATTERN_BRICKS;

    for (int32_t choice = FITTING_PATTERN; choice <= last; choice++)
        if (controls->pressed['1' + choice - FITTING_PATTERN])
            return reset_stage(scene, choice, error);

    return controls->pressed['R'] ? reset_stage(scene, scene->shelf.choice, error) : SCREE_OK;
}

static void follow_switches(fracture_sandbox *scene, const input *controls)
{
    if (controls->pressed[KEY_RIGHT_BRACKET])
        scene->radius = lesser(scene->radius * RADIUS_STEP, LARGEST_BLAST);

    if (controls->pressed[KEY_LEFT_BRACKET])
        scene->radius = greater(scene->radius / RADIUS_STEP, SMALLEST_BLAST);

    scene->is_whole ^= controls->pressed['X'];
    scene->has_wireframe ^= controls->pressed['W'];
    scene->shows_pattern ^= controls->pressed['D'];
    scene->is_paused ^= controls->pressed['P'];
}

static void forget_blast(fracture_sandbox *scene)
{
    scree_fracture_destroy(scene->aimed.outline);
    scene->aimed = (blast){0};
}

static scree_status follow_blast(fracture_sandbox *scene, const body_hit *hit, vec3 direction,
                                 scene_frame *frame, scree_error *error)
{
    bool breaks = frame->controls.held['F'] && frame->controls.pressed[MOUSE_LEFT];

    if (!(breaks || scene->shows_pattern) || !aim_blast(&scene->aimed, scene->loose.pile, hit, direction))
        return SCREE_OK;

    scree_pattern *pattern =
        pattern_for_need(&scene->shelf, scene->show.props.items[scene->aimed.prop_index].need);

    TRY(size_blast(&scene->aimed, scene->shared.context, pattern, scene->is_whole ? INFINITY : scene->radius,
                   error));

    if (!breaks)
        return SCREE_OK;

    double start = milliseconds_now();

    TRY(set_off_blast(&scene->aimed, &scene->loose, error));
    frame->edit_milliseconds += milliseconds_now() - start;
    scene->is_untouched = false;
    forget_blast(scene);
    return SCREE_OK;
}

static scree_status follow_pointer(fracture_sandbox *scene, scene_frame *frame, scree_error *error)
{
    const input *controls = &frame->controls;
    simulation *sim = scene->loose.sim;
    view_camera camera = stage_camera(scene);
    scree_ray ray = pointer_ray(&camera, controls);
    vec3 path = scaled(ray.direction, FLOOR_REACH);
    body_hit hit;

    if (!simulation_cast_ray(sim, ray.from, path, NULL, &hit, error))
        hit = (body_hit){.point = plus(ray.from, path)};

    if (controls->pressed[MOUSE_LEFT] && !controls->held['F'])
        TRY(grip_take(&scene->hold, sim, &hit, ray.from, error));

    if (controls->pressed[KEY_SPACE] || (controls->held[KEY_SPACE] && frame->time >= scene->next_throw)) {
        TRY(throw_ball(&scene->rack, sim, ray.from, hit.point, error));
        scene->next_throw = frame->time + SECONDS_A_THROW;
    }

    scene->is_untouched &= !scene->hold.spring && !controls->held[KEY_SPACE];
    TRY(grip_follow(&scene->hold, sim, &ray, controls->held[MOUSE_LEFT], error));
    return hit.body ? follow_blast(scene, &hit, ray.direction, frame, error) : SCREE_OK;
}

static void describe_stage(const fracture_sandbox *scene, scene_frame *frame)
{
    uint32_t loose = rubble_get_info(scene->loose.pile).debris_count;
    char extent[40] = "whole";

    if (!scene->is_whole)
        SET_TEXT(extent, "partial, radius %.2f m", scene->radius);

    SET_TEXT(frame->status, "%s pattern, %s  ·  %u shard%s%s",
             pattern_titles[scene->shelf.choice - FITTING_PATTERN], extent, loose, loose == 1 ? "" : "s",
             scene->is_paused ? "  ·  paused" : "");
}

static scree_status update_fracture(void *self, scene_frame *frame, scree_error *error)
{
    fracture_sandbox *scene = self;

    forget_blast(scene);
    TRY(follow_resets(scene, &frame->controls, error));
    follow_switches(scene, &frame->controls);
    orbit_camera_steer(&scene->camera, frame);
    TRY(follow_pointer(scene, frame, error));

    if (!scene->is_paused && !scene->is_untouched)
        TRY(debris_advance(&scene->loose, frame, error));

    describe_stage(scene, frame);
    return SCREE_OK;
}

static view look_at_fracture(const void *self)
{
    const fracture_sandbox *scene = self;

    return (view){.camera = stage_camera(scene),
                  .light = {.to_sun = {-0.72, 0.55, 0.5},
                            .shadow_distance = 20 + 2 * scene->camera.distance,
                            .fog_distance = FLOOR_REACH / 3,
                            .occlusion_reach = 0.8}};
}

static void draw_fracture(void *self)
{
    fracture_sandbox *scene = self;
    renderer *painter = scene->shared.painter;

    for (uint32_t i = 0; i < scene->show.fixtures.count; i++) {
        scree_piece_data piece = {0};
        scree_mesh_data mesh = {0};

        scree_piece_get_data(scene->show.fixtures.items[i].piece, &piece, NULL);
        scree_mesh_get_data(piece.mesh, &mesh, NULL);
        draw_mesh(painter, piece.mesh, scene->fixture_materials, &(draw_style){.at = mesh.origin});
    }

    draw_debris(painter, &scene->loose, scene->prop_materials,
                &(draw_style){.has_wireframe = scene->has_wireframe});
    draw_balls(painter, &scene->rack, &scene->loose, scene->fixture_materials);
    draw_grip(painter, &scene->hold, scene->loose.sim);
    draw_blast(painter, &scene->aimed);
}

static void play_fracture(void *self, uint32_t frame_number, input *controls)
{
    fracture_sandbox *scene = self;
    view_camera camera = stage_camera(scene);

    play_fracture_script(&scene->show, &camera, frame_number, controls);
}

static scree_status write_fracture(void *self, const char *path, scree_error *error)
{
    fracture_sandbox *scene = self;
    return exhibit_write(&scene->show, &scene->loose, path, error);
}

const scene_kind fracture_scene = {
    .name = "fracture",
    .title = "Fracture",
    .help = fracture_help,
    .open = open_fracture,
    .close = close_fracture,
    .update = update_fracture,
    .look = look_at_fracture,
    .draw = draw_fracture,
    .play = play_fracture,
    .script_length = FRACTURE_SCRIPT_LENGTH,
    .write = write_fracture,
    .export_extension = ".glb",
};
