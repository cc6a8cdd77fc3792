/* What shows a match, in a window or for a file: the renderer, the scene and the HUD. */

#ifndef GAME_SHELL_DISPLAY_H
#define GAME_SHELL_DISPLAY_H

#include "game/hud/hud.h"
#include "game/scene/scene.h"

typedef struct display {
    renderer *painter;
    game_scene *scene;
    game_hud *hud;
} display;

/* Close it after a failure too. */
scree_status display_open(display *screen, scree_context *context, const shipyard *yard,
                          const renderer_desc *desc, scree_error *error);

/* Gives `status`, or a failure if there were validation messages. */
scree_status display_close(display *screen, scree_status status, scree_error *error);

/* Before another match is shown. */
void display_reset(display *screen);

/* After each tick. `ship` is whose HUD it is, or NO_SHIP. */
scree_status display_note_tick(display *screen, const match_state *state, int32_t ship, scree_error *error);

#endif
