/* Each change is applied at once, so that the mesh follows the mouse. A stroke is one step of undo. */

#include "sandbox/csg/editor.h"

#include "core/error.h"
#include "program/clock.h"
#include "sandbox/csg/blast.h"

#define GRAVITY 9.81
#define GRID 0.125 /* metres, as are the next four */
#define LEAST_SIZE 0.5
#define MOST_SIZE 16.0
#define SIZE_STEP 0.25
#define EMPTY_REACH 10.0 /* at which a brush is added where the pointer meets nothing */
#define KEY_TURN (1.0 / 24)
#define GROWTH_PER_NOTCH 0.1
#define RELOAD_SECONDS 0.25
#define STEEP_VIEW 0.35 /* the sine from which a floor is seen well enough to slide along */

scree_status editor_open(level_editor *editor, const stage *shared, const char *path, scree_report *report,
                         scree_error *error)
{
    const open_level *level = &editor->level;

    *editor = (level_editor){.size = 2};
    TRY(level_open(&editor->level, shared, path, report, error));
    TRY(debris_start(&editor->loose, shared->context, level->world, GRAVITY * level->metre, error));

    editor->loose.lowest = level->bounds.min.y - 100 * level->metre;
    editor->material = level_next_material(level, level->contents.material_count - 1);
    return SCREE_OK;
}

void editor_close(level_editor *editor)
{
    scree_faces_destroy(editor->chosen.faces);
    history_free(&editor->steps);
    debris_stop(&editor->loose);
    level_close(&editor->level);
}

static scree_status remember_stroke(level_editor *editor, scree_error *error)
{
    if (!editor->is_remembered)
        TRY(history_remember(&editor->steps, editor->level.world, error));

    editor->is_remembered = true;
    return SCREE_OK;
}

/* Updates the level with the change that is queued, and selects a brush as it is then. */
static scree_status apply(level_editor *editor, uint64_t brush, scene_frame *frame, scree_error *error)
{
    scree_world *world = editor->level.world;

    TRY(remember_stroke(editor, error));

    double start = milliseconds_now();

    TRY(scree_world_update(world, error));
    frame->edit_milliseconds += milliseconds_now() - start;
    select_brush(&editor->chosen, world, brush);

    /* This wakes the rubble that lay on what has changed. */
    return world_collider_take_changes(editor->loose.ground, error);
}

static scree_status place_chosen(level_editor *editor, brush_frame placed, scene_frame *frame,
                                 scree_error *error)
{
    TRY(selection_place(&editor->chosen, editor->level.world, &placed, error));
    return apply(editor, editor->chosen.brush, frame, error);
}

/* The axis of the world that is nearest to a direction. */
static vec3 nearest_axis(vec3 v)
{
    if (fabs(v.y) >= largest_magnitude(v))
        return (vec3){0, 1, 0};

    return fabs(v.x) > fabs(v.z) ? (vec3){1, 0, 0} : (vec3){0, 0, 1};
}

static vec3 nearest_level_axis(vec3 v)
{
    return nearest_axis((vec3){v.x, 0, v.z + (v.x == 0 && v.z == 0)});
}

static double on_grid(double value, double grid)
{
    return grid * floor(value / grid + 0.5);
}

/* A solid stands on the surface or against it, air is centred on it, and water lies over it. */
brush_plan editor_plan(const level_editor *editor)
{
    const open_level *level = &editor->level;
    double side = editor->size * level->metre, grid = GRID * level->metre;
    vec3 normal = editor->points_at_level ? editor->under_pointer.normal : (vec3){0};
    vec3 center =
        editor->points_at_level
            ? editor->under_pointer.point
            : plus(editor->pointer.from, scaled(editor->pointer.direction, EMPTY_REACH * level->metre));
    vec3 facing = fabs(normal.x) + fabs(normal.z) > fabs(normal.y) ? normal : editor->pointer.direction;
    brush_plan plan = {.form = editor->form,
                       .role = (brush_role)(editor->tool - TOOL_ADD_SOLID),
                       .material = editor->material,
                       .size = {side, editor->form == FORM_ARCH ? 1.5 * side : side, side},
                       .turns = nearest_level_axis(facing).x / 4,
                       .time = level->latest_time};

    if (plan.role == ROLE_SOLID)
        center = plus(center, (vec3){normal.x * side / 2, normal.y * plan.size.y / 2, normal.z * side / 2});

    /* Deep enough to make a door or a window. */
    if (plan.role == ROLE_AIR && plan.form == FORM_ARCH)
        plan.size.z *= 2;

    if (plan.role == ROLE_FLOOD) {
        plan.material = level->water;
        plan.size = (vec3){2 * side, side / 2, 2 * side};
    }

    plan.foot =
        (vec3){on_grid(center.x, grid), on_grid(center.y - plan.size.y / 2, grid), on_grid(center.z, grid)};
    return plan;
}

static void grab(level_editor *editor, handle held)
{
    if (selection_can_change(&editor->chosen))
        editor->drag = begin_drag(&editor->chosen, held, &editor->pointer);
}

static handle body_handle(const level_editor *editor, vec3 normal)
{
    return (handle){HANDLE_BODY, 0, editor->under_pointer.point, normal};
}

/* While the button stays down, the new brush slides along the surface. */
static scree_status add_at_pointer(level_editor *editor, scene_frame *frame, scree_error *error)
{
    brush_plan plan = editor_plan(editor);
    uint64_t brush = add_planned_brush(editor->level.world, &plan, error);

    TRY(brush ? apply(editor, brush, frame, error) : error->code);

    if (editor->points_at_level)
        grab(editor, body_handle(editor, nearest_axis(editor->under_pointer.normal)));

    return SCREE_OK;
}

/* A brush slides level when it is seen from above, and otherwise upright, in the plane that faces the eye. */
static void pick_at_pointer(level_editor *editor)
{
    vec3 sight = editor->pointer.direction;

    if (editor->hovered.kind != NO_HANDLE) {
        grab(editor, editor->hovered);
        return;
    }

    select_brush(&editor->chosen, editor->level.world,
                 editor->points_at_level ? editor->under_pointer.brush : 0);
    grab(editor,
         body_handle(editor, fabs(sight.y) > STEEP_VIEW ? (vec3){0, 1, 0} : nearest_level_axis(sight)));
}

static bool frames_differ(const brush_frame *a, const brush_frame *b, double grid)
{
    double turn = 0;

    for (int i = 0; i < 3; i++)
        turn += taxicab_norm(minus(a->axes[i], b->axes[i])) / taxicab_norm(a->axes[i]);

    /* The level keeps ten decimal places. */
    return turn > 1e-6 || taxicab_norm(minus(a->origin, b->origin)) > grid / 2;
}

static scree_status go_on_dragging(level_editor *editor, scene_frame *frame, scree_error *error)
{
    double grid = GRID * editor->level.metre;
    brush_frame now = frame_of_brush(&editor->chosen.desc), wanted;

    if (!follow_drag(&editor->drag, &editor->pointer, grid, &wanted) || !frames_differ(&now, &wanted, grid))
        return SCREE_OK;

    return place_chosen(editor, wanted, frame, error);
}

static scree_status fire(level_editor *editor, scene_frame *frame, scree_error *error)
{
    editor->reload_seconds =
        frame->controls.pressed[MOUSE_LEFT] ? 0 : editor->reload_seconds - frame->seconds;

    if (!editor->points_at_level || editor->reload_seconds > 0)
        return SCREE_OK;

    editor->reload_seconds = RELOAD_SECONDS;
    TRY(remember_stroke(editor, error));
    return blast_level(&editor->level, &editor->loose, &editor->under_pointer,
                       editor->size * editor->level.metre / 2, frame, error);
}

static scree_status follow_button(level_editor *editor, scene_frame *frame, scree_error *error)
{
    if (editor->tool == TOOL_BLAST)
        return fire(editor, frame, error);

    if (!frame->controls.pressed[MOUSE_LEFT])
        return editor->drag.held.kind != NO_HANDLE ? go_on_dragging(editor, frame, error) : SCREE_OK;

    if (editor->tool != TOOL_SELECT)
        return add_at_pointer(editor, frame, error);

    pick_at_pointer(editor);
    return SCREE_OK;
}

static brush_frame grown(brush_frame placed, const brush_extent *extent, double notches)
{
    double factor = 1 + GROWTH_PER_NOTCH * fabs(notches);

    for (int i = 0; i < 3; i++)
        placed = frame_stretched(placed, extent->center, extent->axes[i], notches > 0 ? factor : 1 / factor);

    return placed;
}

static scree_status change_chosen_by_key(level_editor *editor, scene_frame *frame, scree_error *error)
{
    const input *controls = &frame->controls;
    const selection *chosen = &editor->chosen;
    brush_frame now = frame_of_brush(&chosen->desc);
    double turns = controls->held[KEY_SHIFT] ? -KEY_TURN : KEY_TURN;
    vec3 axis = controls->pressed['T'] ? nearest_level_axis(editor->pointer.direction) : (vec3){0, 1, 0};

    if (chosen->brush && controls->pressed[KEY_DELETE]) {
        TRY(scree_brush_remove(editor->level.world, chosen->brush, error));
        return apply(editor, 0, frame, error);
    }

    if (!selection_can_change(chosen))
        return SCREE_OK;

    if (controls->pressed['R'] || controls->pressed['T'])
        return place_chosen(editor, frame_turned(now, chosen->extent.center, axis, turns), frame, error);

    if (editor->tool != TOOL_SELECT)
        return SCREE_OK;

    if (controls->wheel != 0)
        return place_chosen(editor, grown(now, &chosen->extent, controls->wheel), frame, error);

    if (!controls->pressed['M'] || selection_role(chosen) == ROLE_FLOOD)
        return SCREE_OK;

    TRY(selection_paint(chosen, editor->level.world, editor->material, error));
    return apply(editor, chosen->brush, frame, error);
}

static void follow_settings(level_editor *editor, const input *controls)
{
    for (int tool = 0; tool < LEVEL_TOOL_COUNT; tool++)
        if (controls->pressed['1' + tool])
            editor->tool = (level_tool)tool;

    if (controls->pressed['C'])
        editor->form = (editor->form + 1) % FORM_COUNT;

    if (controls->pressed['M'])
        editor->material = level_next_material(&editor->level, editor->material);

    if (editor->tool != TOOL_SELECT)
        editor->size = greater(LEAST_SIZE, lesser(editor->size + SIZE_STEP * controls->wheel, MOST_SIZE));

    if (editor->tool == TOOL_BLAST) {
        select_brush(&editor->chosen, editor->level.world, 0);
        editor->drag.held.kind = NO_HANDLE;
    }
}

static void look_at_pointer(level_editor *editor, const view_camera *camera, const input *controls)
{
    bool selects = editor->tool == TOOL_SELECT;

    editor->pointer = pointer_ray(camera, controls);
    editor->points_at_level = level_pick(&editor->level, &editor->pointer, selects, &editor->under_pointer);
    editor->hovered = editor->drag.held;

    if (selects && editor->hovered.kind == NO_HANDLE && selection_can_change(&editor->chosen))
        editor->hovered = find_handle(&editor->chosen.extent, &editor->pointer);
}

static scree_status follow_keys(level_editor *editor, scene_frame *frame, scree_error *error)
{
    bool went_back;

    TRY(history_follow_keys(&editor->steps, editor->level.world, frame, &went_back, error));

    if (!went_back)
        return change_chosen_by_key(editor, frame, error);

    debris_clear(&editor->loose);
    select_brush(&editor->chosen, editor->level.world, editor->chosen.brush);
    return SCREE_OK;
}

static void end_stroke(level_editor *editor)
{
    editor->drag.held.kind = NO_HANDLE;
    editor->is_remembered = false;
}

static scree_status follow_controls(level_editor *editor, const view_camera *camera, scene_frame *frame,
                                    scree_error *error)
{
    const input *controls = &frame->controls;
    bool stays_down = controls->held[MOUSE_LEFT] && !controls->released[MOUSE_LEFT];

    if (controls->pressed[MOUSE_LEFT])
        end_stroke(editor);

    follow_settings(editor, controls);
    look_at_pointer(editor, camera, controls);

    /* The last motion of a drag may come in the frame of its release. */
    if (controls->held[MOUSE_LEFT] || (controls->released[MOUSE_LEFT] && editor->tool != TOOL_BLAST))
        TRY(follow_button(editor, frame, error));

    if (stays_down)
        return SCREE_OK;

    end_stroke(editor);
    return follow_keys(editor, frame, error);
}

scree_status editor_update(level_editor *editor, const view_camera *camera, scene_frame *frame,
                           scree_error *error)
{
    scree_status status = follow_controls(editor, camera, frame, error);

    if (status != SCREE_OK) {
        scree_world_discard(editor->level.world, NULL);
        end_stroke(editor);
    }

    return status;
}
