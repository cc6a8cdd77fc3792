/* The state of the map scene. */

#ifndef SANDBOX_MAP_EDITOR_H
#define SANDBOX_MAP_EDITOR_H

#include "sandbox/common/history.h"
#include "sandbox/map/flat_camera.h"
#include "sandbox/map/insides.h"
#include "sandbox/map/land/backdrop.h"
#include "sandbox/map/land/palette.h"
#include "sandbox/map/stroke.h"

/* The keys from this one on choose the operations from SCREE_ADD to SCREE_PAINT. */
#define FIRST_OPERATION_KEY '4'

typedef struct map_editor {
    stage shared;
    scree_world *map;
    scree_box page; /* of the file, for exports */
    map_palette palette;
    material_set *materials;
    world_batches *batches;
    backdrop scenery;

    flat_camera camera;
    scree_box home; /* what the camera shows at first */
    bool is_framed;

    /* The right button's. The brush keeps its size on the screen, so zooming in gives a finer one. */
    int32_t op;
    uint32_t material;
    double brush_share; /* its radius over the view's height */
    vec3 pointer;

    map_stroke stroke;
    input_key stroke_button;
    history steps;
    bool is_merging; /* the cells that the last stroke emptied */

    bool shows_wireframe, shows_quadtree, shows_cloud, lights_batch;
    map_insides insides;
} map_editor;

double map_editor_brush_radius(const map_editor *editor);

/* What is under the pointer. */
scree_sample map_editor_sample(const map_editor *editor);

/* Follows one frame of the user's controls. */
scree_status map_editor_update(map_editor *editor, scene_frame *frame, scree_error *error);

/* The scene's script. */
enum {
    MAP_SCRIPT_LENGTH = 138
};

void map_editor_play(const map_editor *editor, uint32_t frame_number, input *controls);

#endif
