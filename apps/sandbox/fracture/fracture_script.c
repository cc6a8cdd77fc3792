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
    const cue on_file[] = {{7, 'X', show->heart}, {5, 'F', show->heart}};
    const cue on_props[] = {
        {70, KEY_SPACE, plus(COLUMN_AT, (vec3){0.12, 1.6, 0})},
        {42, KEY_SPACE, plus(PANE_AT, (vec3){0, 1.6, 0})},
        {17, 'F', plus(WALL_AT, (vec3){0.2, 1.9, 0.13})},
        {7, 'F', plus(TORUS_AT, (vec3){-0.7, 2.3, 0.3})},
    };

    play_cues(show->is_from_file ? on_file : on_props,
              show->is_from_file ? COUNT_OF(on_file) : COUNT_OF(on_props), camera,
              FRACTURE_SCRIPT_LENGTH - frame_number, controls);
}
