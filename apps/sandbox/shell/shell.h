/* The sandbox around its scenes: it opens them, passes each frame to the one that is shown, and saves. */

#ifndef SANDBOX_SHELL_SHELL_H
#define SANDBOX_SHELL_SHELL_H

#include "program/gpu_option.h"
#include "program/pacing.h"
#include "sandbox/shell/hud.h"
#include "sandbox/shell/settings.h"

enum {
    STEM_SIZE = 96
};

typedef struct scene_slot {
    void *scene;          /* NULL until it is first shown */
    char stem[STEM_SIZE]; /* its file's name, without folder and extension */
} scene_slot;

typedef struct shell {
    stage shared;
    program_gpu gpu;
    scene_slot slots[SCENE_COUNT];
    int32_t shown;
    hud overlay;

    picture_choices chosen;
    sky_map *sky; /* NULL for each scene's own */

    double time;
    pacing pace;
    uint64_t frame_count;
    picture_size last_size;
    bool holds_mouse;
} shell;

/* `surface` is NULL for no display. Stop it after a failure too. */
scree_status shell_start(shell *app, const sandbox_settings *settings, const surface_source *surface,
                         scree_error *error);

/* Prints the JSON if that is asked for. Gives `status`, or a failure if there were validation messages. */
scree_status shell_stop(shell *app, const sandbox_settings *settings, scree_status status,
                        scree_error *error);

/* Tab, F1, F2, the switches, saving, exporting, and a dropped file. A failure is shown, and leaves all as it
 * was. */
void shell_follow_commands(shell *app, const input *controls);

scree_status shell_update(shell *app, const input *controls, double seconds, scree_error *error);

/* `pixels` may be NULL, or else gets the picture. */
scree_status shell_draw(shell *app, picture_size size, uint8_t *pixels, scree_error *error);

/* In the window and on the terminal. */
void shell_show_failure(shell *app, const scree_error *error);

#endif
