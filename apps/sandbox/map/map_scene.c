/* The map scene: opens, draws and writes a 2D map. editor.c has its controls. */

#include "core/error.h"
#include "sandbox/map/editor.h"
#include "sandbox/map/land/island.h"

#include <stdlib.h>

#define FIRST_BRUSH_SHARE 0.04
#define FRAME_MARGIN 0.08 /* of a file's longer side */
#define USUAL_ASPECT (16.0 / 9)
#define OUTLINE_COLOR 0x2A1A14FF

static void close_map(void *scene)
{
    map_editor *editor = scene;

    map_stroke_end(&editor->stroke);
    history_free(&editor->steps);
    insides_free(&editor->insides);
    backdrop_destroy(&editor->scenery);
    world_batches_destroy(editor->batches);
    material_set_destroy(editor->materials);
    scree_world_destroy(editor->map);
    free(editor);
}

static scree_status make_island(map_editor *editor, scree_error *error)
{
    editor->map = island_create(editor->shared.context, error);
    editor->home = ISLAND_VIEW;
    return editor->map ? backdrop_create(&editor->scenery, &editor->shared, error) : error->code;
}

static scree_status read_map(map_editor *editor, const char *path, scree_report *report, scree_error *error)
{
    scree_world_info info;

    editor->map = scree_map_read(editor->shared.context, &(scree_source){.path = path},
                                 &(scree_map_read_desc){.materials = true}, report, error);

    if (!editor->map)
        return error->code;

    TRY(scree_world_get_info(editor->map, &info, error));
    editor->page = report->page;

    scree_box shown = info.amount > 0 ? info.bounds : report->page;
    double longer_side = largest_magnitude(box_size(shown));

    editor->home = longer_side > 0 ? box_widened(shown, FRAME_MARGIN * longer_side) : ISLAND_VIEW;
    return SCREE_OK;
}

static scree_status prepare_drawing(map_editor *editor, scree_error *error)
{
    renderer *painter = editor->shared.painter;
    scree_map_info info;

    TRY(scree_map_get_info(editor->map, &info, error));
    editor->camera.step = info.resolution;
    flat_camera_frame(&editor->camera, editor->home, USUAL_ASPECT);
    TRY(palette_of_map(editor->map, editor->camera.height, &editor->palette, error));
    editor->material = editor->palette.brick;

    editor->materials = material_set_create(painter, editor->palette.looks, editor->palette.count, error);

    if (editor->materials)
        editor->batches = world_batches_create(painter, editor->map, editor->materials, error);

    return editor->batches ? world_batches_update(editor->batches, error) : error->code;
}

static scree_status start_editor(map_editor *editor, const char *path, scree_report *report,
                                 scree_error *error)
{
    TRY(path ? read_map(editor, path, report, error) : make_island(editor, error));
    return prepare_drawing(editor, error);
}

static void *open_map(const stage *shared, const char *path, scree_report *report, scree_error *error)
{
    map_editor *editor = malloc(sizeof *editor);

    if (!editor) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    *editor = (map_editor){.shared = *shared, .brush_share = FIRST_BRUSH_SHARE, .lights_batch = true};

    if (start_editor(editor, path, report, error) == SCREE_OK)
        return editor;

    close_map(editor);
    return NULL;
}

static scree_status update_map(void *scene, scene_frame *frame, scree_error *error)
{
    return map_editor_update(scene, frame, error);
}

static view look_at_map(const void *scene)
{
    const map_editor *editor = scene;

    return (view){
        .camera = flat_camera_view(&editor->camera),
        .light = {.sky = {0.1F, 0.36F, 0.85F}, .horizon = {0.85F, 0.92F, 0.95F}, .has_no_shadows = true},
    };
}

/* Light on dark, so that it shows on anything, around a dot of its material. */
static void draw_brush_outline(const map_editor *editor)
{
    renderer *painter = editor->shared.painter;
    const line_style dark = {.color = 0x10182090, .width = 4, .on_top = true};
    const line_style light = {.width = 1.75F, .on_top = true};
    const line_style rim = {.width = 11, .on_top = true};
    const line_style sample = {
        .color = editor->palette.looks[editor->material].color, .width = 8, .on_top = true};

    draw_circle(painter, editor->pointer, (vec3){0, 0, 1}, map_editor_brush_radius(editor), &dark);
    draw_circle(painter, editor->pointer, (vec3){0, 0, 1}, map_editor_brush_radius(editor), &light);
    draw_dot(painter, editor->pointer, &rim);
    draw_dot(painter, editor->pointer, &sample);
}

static void draw_map(void *scene)
{
    const map_editor *editor = scene;
    renderer *painter = editor->shared.painter;
    bool is_lit = editor->lights_batch && editor->is_framed && map_editor_sample(editor).is_solid;
    draw_style style = {
        .has_wireframe = editor->shows_wireframe,
        .lit_batch = is_lit ? world_batches_find(editor->batches, editor->pointer) : 0,
        .outline = OUTLINE_COLOR,
    };

    draw_world(painter, editor->batches, &style);
    draw_backdrop(painter, &editor->scenery);

    if (editor->shows_cloud)
        draw_cloud(painter, &editor->insides);

    if (editor->shows_quadtree)
        draw_quadtree(painter, &editor->insides);

    if (editor->is_framed)
        draw_brush_outline(editor);
}

static void play_map(void *scene, uint32_t frame_number, input *controls)
{
    map_editor_play(scene, frame_number, controls);
}

static scree_status write_map(void *scene, const char *path, scree_error *error)
{
    map_editor *editor = scene;

    return scree_world_write(editor->shared.context, editor->map, path,
                             &(scree_world_write_desc){.page = editor->page}, NULL, error);
}

static const key_help MAP_HELP[] = {
    {"Right, left", "draw, erase"},
    {"W A S D", "pan; Shift is faster"},
    {"Q E, wheel", "zoom; F shows all"},
    {"4 5 6", "add, subtract, intersect"},
    {"7 8", "XOR, paint"},
    {"[ ]", "brush size"},
    {"M, C", "next, pick material"},
    {"1 2 3", "wires, quadtree, cloud"},
    {"B", "light the batch"},
    HISTORY_HELP,
    {NULL, NULL},
};

const scene_kind map_scene = {
    .name = "map",
    .title = "Destructible map",
    .help = MAP_HELP,
    .open = open_map,
    .close = close_map,
    .update = update_map,
    .look = look_at_map,
    .draw = draw_map,
    .play = play_map,
    .script_length = MAP_SCRIPT_LENGTH,
    .write = write_map,
    .export_extension = ".svg",
};
