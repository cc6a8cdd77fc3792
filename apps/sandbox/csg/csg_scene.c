/* The csg scene: a level editor in which walls can also be blasted. */

#include "core/context.h"
#include "core/error.h"
#include "sandbox/csg/editor.h"
#include "sandbox/csg/torches.h"

typedef struct csg_state {
    renderer *painter;
    level_editor editor;
    world_batches *batches;
    flying_camera camera;
    view_light light;
    level_torches torches;
    bool has_wireframe;
} csg_state;

static const key_help help[] = {
    FLYING_HELP,
    {"1", "select, and drag"},
    {"2, 3, 4", "add solid, air, flood"},
    {"5", "blast"},
    {"Wheel", "size"},
    {"R, T", "rotate, tilt"},
    {"C, M", "shape, material"},
    {"Delete", "remove the brush"},
    HISTORY_HELP,
    {"F", "wireframe"},
    {0},
};

static void close_csg(void *scene)
{
    csg_state *state = scene;

    if (state->batches)
        world_batches_destroy(state->batches);

    torches_free(&state->torches);
    editor_close(&state->editor);
    heap_free(state);
}

static scree_status start_csg(csg_state *state, const stage *shared, const char *path, scree_report *report,
                              scree_error *error)
{
    const open_level *level = &state->editor.level;

    state->painter = shared->painter;
    TRY(editor_open(&state->editor, shared, path, report, error));
    TRY_MEMORY(state->batches = world_batches_create(shared->painter, level->world, level->looks, error));
    TRY(torches_find(&state->torches, level, error));
    state->camera = level_first_camera(level);
    state->light = level_light(level);
    return world_batches_update(state->batches, error);
}

static void *open_csg(const stage *shared, const char *path, scree_report *report, scree_error *error)
{
    csg_state *state = HEAP_NEW(shared->context->memory, csg_state);
    scree_status status = state ? start_csg(state, shared, path, report, error) : SCREE_OUT_OF_MEMORY;

    if (error_explain(error, status) == SCREE_OK)
        return state;

    if (state)
        close_csg(state);

    return NULL;
}

static view look_at_csg(const void *scene)
{
    const csg_state *state = scene;
    view seen = {.camera = flying_camera_view(&state->camera), .light = state->light};

    seen.camera.near = 0.05 * state->editor.level.metre;
    return seen;
}

static scree_status update_csg(void *scene, scene_frame *frame, scree_error *error)
{
    csg_state *state = scene;

    flying_camera_steer(&state->camera, frame);
    state->has_wireframe ^= frame->controls.pressed['F'];

    view seen = look_at_csg(state);
    scree_status edited = editor_update(&state->editor, &seen.camera, frame, error);

    describe_editor(&state->editor, frame);
    TRY(debris_advance(&state->editor.loose, frame, error));
    TRY(torches_burn(&state->torches, &state->editor.level, state->editor.loose.dust, frame->time, error));
    TRY(world_batches_update(state->batches, error));
    return edited;
}

static void draw_csg(void *scene)
{
    const csg_state *state = scene;
    const open_level *level = &state->editor.level;
    draw_style style = {.has_wireframe = state->has_wireframe};

    draw_world(state->painter, state->batches, &style);
    draw_debris(state->painter, &state->editor.loose, level->looks, &style);

    if (level->fixtures)
        draw_mesh(state->painter, level->fixtures, level->looks, &style);

    draw_torches(state->painter, &state->torches);
    draw_editor(state->painter, &state->editor);
}

/* The script. It aims at places in the picture, from its middle and in heights, so it suits any level. */

typedef struct script_step {
    uint32_t first_frame, last_frame;
    int key;
    scree_vec2 from, to;
    double wheel;
} script_step;

enum {
    SCRIPT_FRAMES = 100
};

/* In the palace: breach the arcade, bring down a tower, cut a window and slide it, and pick the porch. */
static const script_step script[] = {
    {0, 0, '5', {0, 0}, {0, 0}, 6},     {2, 2, MOUSE_LEFT, {-0.53, 0.0}, {-0.53, 0.0}, 0},
    {58, 58, '5', {0, 0}, {0, 0}, 17},  {60, 60, MOUSE_LEFT, {0.465, -0.14}, {0.465, -0.14}, 0},
    {70, 70, '3', {0, 0}, {0, 0}, -25}, {72, 72, 'C', {0, 0}, {0, 0}, 0},
    {74, 74, 'M', {0, 0}, {0, 0}, 0},   {76, 90, MOUSE_LEFT, {-0.17, -0.02}, {-0.2, -0.035}, 0},
    {94, 94, '1', {0, 0}, {0, 0}, 0},   {96, 96, MOUSE_LEFT, {-0.047, 0.055}, {-0.047, 0.055}, 0},
};

static void play_csg(void *scene, uint32_t frame_number, input *controls)
{
    const csg_state *state = scene;

    for (const script_step *step = script; step < script + COUNT_OF(script); step++) {
        if (frame_number < step->first_frame || frame_number > step->last_frame)
            continue;

        double share = (frame_number - step->first_frame) / greater(step->last_frame - step->first_frame, 1);
        double x = step->from.x + share * (step->to.x - step->from.x);
        double y = step->from.y + share * (step->to.y - step->from.y);

        controls->held[step->key] = true;
        controls->wheel = state->editor.level.is_palace ? step->wheel : 0;
        controls->mouse =
            (scree_vec2){controls->width / 2.0 + x * controls->height, (0.5 + y) * controls->height};
    }
}

static scree_status write_csg(void *scene, const char *path, scree_error *error)
{
    const csg_state *state = scene;
    return level_write(&state->editor.level, path, error);
}

const scene_kind csg_scene = {
    .name = "csg",
    .title = "Brush level",
    .help = help,
    .open = open_csg,
    .close = close_csg,
    .update = update_csg,
    .look = look_at_csg,
    .draw = draw_csg,
    .play = play_csg,
    .script_length = SCRIPT_FRAMES,
    .write = write_csg,
    .export_extension = ".glb",
};
