/* Cues count back from the last frame, which is the one that is seen. */

#include "sandbox/fracture/fracture_script.h"

#include "sandbox/common/cameras.h"
#include "sandbox/fracture/props.h"

typedef struct cue {
    uint32_t frames_left;
    int key; /* F comes with a click */
    vec3 at;
} cue;

static void play_cues(const cue *cues, size_t count, const view_camera *camera, uint32_t frames_left,
                      input *controls)
{
    for (const cue *each = cues; each < cues + count; each++) {
        if (each->frames_left != frames_left)
            continue;

        point_at(controls, camera, each->at);
        controls->held[each->key] = true;
        controls->held[MOUSE_LEFT] = each->key == 'F';
    }
}

void play_fracture_script(const exhibit *show, const view_camera *camera, uint32_t frame_number,
                          input *controls)
{
    const cue on_file[] = {{11, 'X', show->heart}, {9, 'F', show->heart}};
    const cue on_props[] = {
        {42, KEY_SPACE, plus(PANE_AT, (vec3){0, 1.6, 0})},
        {34, KEY_SPACE, plus(TIMBER_AT, (vec3){0, 0.6, 0.55})},
        {17, 'F', plus(WALL_AT, (vec3){0.1, 1.9, 0.13})},
        {15, KEY_LEFT_BRACKET, COLUMN_AT},
        {13, KEY_LEFT_BRACKET, COLUMN_AT},
        {11, 'F', plus(COLUMN_AT, (vec3){0.2, 2.9, 0.3})},
        {8, 'F', plus(TORUS_AT, (vec3){0.9, 1.7, 0.35})},
    };

    play_cues(show->is_from_file ? on_file : on_props,
              show->is_from_file ? COUNT_OF(on_file) : COUNT_OF(on_props), camera,
              FRACTURE_SCRIPT_LENGTH - frame_number, controls);
}
