/* What a pilot sees over the picture: crosshair, markers, bars, minimap, score and word of hits. */

#ifndef GAME_HUD_HUD_H
#define GAME_HUD_HUD_H

#include "game/common/moment.h"
#include "render/renderer.h"

typedef struct game_hud game_hud;

typedef struct hud_frame {
    const view_camera *camera;
    uint32_t width, height;
    scree_vec2 steering; /* the turn that the pilot asks for, right and down, from -1 to 1 */
    bool shows_scores;
    bool shows_hints, has_gamepad; /* of the controls, in a match's first seconds; and of which */
} hud_frame;

/* Returns NULL on failure. Destroying accepts NULL. */
game_hud *game_hud_create(scree_context *context, scree_error *error);
void game_hud_destroy(game_hud *display);

/* Forgets the last match, before another is shown. */
void game_hud_reset(game_hud *display);

/* After each tick. `ship` is the pilot's. */
void game_hud_note_tick(game_hud *display, const match_state *state, int32_t ship);

void game_hud_draw(game_hud *display, renderer *painter, const moment *now, const hud_frame *frame);

#endif
