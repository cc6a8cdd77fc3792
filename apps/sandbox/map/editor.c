/* What the keys and the mouse do to the map and its displays. */

#include "sandbox/map/editor.h"

#include "core/error.h"
#include "program/clock.h"

#define BRUSH_STEP 1.25
#define LEAST_BRUSH_SHARE 0.004
#define MOST_BRUSH_SHARE 0.45

double map_editor_brush_radius(const map_editor *editor)
{
    return greater(editor->brush_share * editor->camera.height, 2 * editor->camera.step);
}

scree_sample map_editor_sample(const map_editor *editor)
{
    scree_sample under = {0};

    scree_world_query_point(editor->map, &editor->pointer, &under, NULL);
    return under;
}

static void choose_tool(map_editor *editor, const input *controls)
{
    const bool *pressed = controls->pressed;
    double wheel = controls->held[KEY_CONTROL] ? controls->wheel : 0;
    uint32_t count = editor->palette.count;

    for (int32_t op = SCREE_ADD; op <= SCREE_PAINT; op++)
        if (pressed[FIRST_OPERATION_KEY + op])
            editor->op = op;

    if (pressed['M'])
        editor->material = (editor->material + (controls->held[KEY_SHIFT] ? count - 1 : 1)) % count;

    if (pressed[KEY_RIGHT_BRACKET] || wheel > 0)
        editor->brush_share = lesser(editor->brush_share * BRUSH_STEP, MOST_BRUSH_SHARE);

    if (pressed[KEY_LEFT_BRACKET] || wheel < 0)
        editor->brush_share = greater(editor->brush_share / BRUSH_STEP, LEAST_BRUSH_SHARE);

    if (pressed['C'] && map_editor_sample(editor).is_solid)
        editor->material = map_editor_sample(editor).material;
}

static void choose_displays(map_editor *editor, const input *controls)
{
    editor->shows_wireframe ^= controls->pressed['1'];
    editor->shows_quadtree ^= controls->pressed['2'];
    editor->shows_cloud ^= controls->pressed['3'];
    editor->lights_batch ^= controls->pressed['B'];
}

static void follow_camera_keys(map_editor *editor, const scene_frame *frame)
{
    const input *controls = &frame->controls;

    if (!editor->is_framed || controls->pressed['F'])
        flat_camera_frame(&editor->camera, editor->home, (double)controls->width / controls->height);

    editor->is_framed = true;
    flat_camera_steer(&editor->camera, frame);
    editor->pointer = flat_camera_pointer(&editor->camera, controls);
}

static void note_new_shape(map_editor *editor)
{
    editor->insides.has_cells = false;
    editor->insides.has_cloud = false;
}

static scree_status begin_stroke(map_editor *editor, input_key button, scree_error *error)
{
    int32_t op = button == MOUSE_LEFT ? SCREE_SUBTRACT : editor->op;

    TRY(history_remember(&editor->steps, editor->map, error));

    if (op != SCREE_SUBTRACT && op != SCREE_INTERSECT)
        TRY(palette_color_material(&editor->palette, editor->map, editor->material, error));

    editor->stroke_button = button;
    return map_stroke_begin(&editor->stroke, editor->shared.context, editor->map, op, editor->material,
                            error);
}

static scree_status follow_buttons(map_editor *editor, scene_frame *frame, scree_error *error)
{
    const input *controls = &frame->controls;
    double radius = map_editor_brush_radius(editor);

    if (controls->pressed[MOUSE_LEFT] || controls->pressed[MOUSE_RIGHT]) {
        map_stroke_end(&editor->stroke);
        TRY(begin_stroke(editor, controls->pressed[MOUSE_LEFT] ? MOUSE_LEFT : MOUSE_RIGHT, error));
    }

    if (!editor->stroke.map || !map_stroke_would_move(&editor->stroke, editor->pointer, radius))
        return SCREE_OK;

    /* In a slow frame, the pointer may have come a long way before the button rose. */
    if (!controls->held[editor->stroke_button] && !controls->released[editor->stroke_button])
        return SCREE_OK;

    double start = milliseconds_now();
    scree_status status = map_stroke_extend(&editor->stroke, editor->pointer, radius, error);

    frame->edit_milliseconds += milliseconds_now() - start;
    editor->is_merging = true;
    note_new_shape(editor);
    return status;
}

static scree_status follow_undo_keys(map_editor *editor, scene_frame *frame, scree_error *error)
{
    bool went_back = false;

    TRY(history_follow_keys(&editor->steps, editor->map, frame, &went_back, error));

    if (went_back) {
        map_stroke_end(&editor->stroke);
        editor->is_merging = false;
        note_new_shape(editor);
    }

    return SCREE_OK;
}

/* An update merges only a few cells, so the rest are merged over the frames that follow. */
static scree_status merge_some_cells(map_editor *editor, scree_error *error)
{
    scree_map_info info;

    TRY(scree_map_get_info(editor->map, &info, error));
    editor->is_merging = info.has_pending_merges;

    if (!info.has_pending_merges)
        return SCREE_OK;

    editor->insides.has_cells = false;
    return scree_world_update(editor->map, error);
}

static scree_status edit_map(map_editor *editor, scene_frame *frame, scree_error *error)
{
    TRY(follow_undo_keys(editor, frame, error));

    scree_status status = follow_buttons(editor, frame, error);

    if (status != SCREE_OK || !frame->controls.held[editor->stroke_button])
        map_stroke_end(&editor->stroke);

    TRY(status);
    return editor->is_merging && !editor->stroke.map ? merge_some_cells(editor, error) : SCREE_OK;
}

static scree_status refresh_displays(map_editor *editor, scree_error *error)
{
    TRY(world_batches_update(editor->batches, error));

    if (editor->shows_quadtree && !editor->insides.has_cells)
        TRY(insides_find_cells(&editor->insides, editor->map, error));

    /* It takes as long as building the map, so it waits for the stroke's end. */
    if (editor->shows_cloud && !editor->insides.has_cloud && !editor->stroke.map)
        TRY(insides_scatter_cloud(&editor->insides, editor->shared.context, editor->map, error));

    return SCREE_OK;
}

static void describe_tool(const map_editor *editor, scene_frame *frame)
{
    static const char *const operations[] = {"Add", "Subtract", "Intersect", "XOR", "Paint"};
    const char *name = editor->palette.names[editor->material];
    flat_camera at_home = editor->camera;
    char material[32] = "";

    flat_camera_frame(&at_home, editor->home, (double)frame->controls.width / frame->controls.height);

    if (editor->op != SCREE_SUBTRACT && editor->op != SCREE_INTERSECT) {
        if (name)
            SET_TEXT(material, " %s", name);
        else
            SET_TEXT(material, " material %u", editor->material);
    }

    double zoom = at_home.height / editor->camera.height;

    SET_TEXT(frame->status, "%s%s  ·  radius %.4g  ·  zoom %.*f×", operations[editor->op], material,
             map_editor_brush_radius(editor), zoom < 0.1 ? 5 : 1, zoom);
}

scree_status map_editor_update(map_editor *editor, scene_frame *frame, scree_error *error)
{
    if (frame->controls.width == 0 || frame->controls.height == 0) {
        map_stroke_end(&editor->stroke);
        return SCREE_OK;
    }

    follow_camera_keys(editor, frame);
    choose_tool(editor, &frame->controls);
    choose_displays(editor, &frame->controls);
    describe_tool(editor, frame);

    scree_status edited = edit_map(editor, frame, error);
    scree_status shown = refresh_displays(editor, error);

    return error_explain(error, edited != SCREE_OK ? edited : shown);
}
