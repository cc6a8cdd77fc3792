/* A match as a picture: the sky, the field, the ships, their effects, and the camera among them. */

#ifndef GAME_SCENE_SCENE_H
#define GAME_SCENE_SCENE_H

#include "game/common/moment.h"
#include "render/renderer.h"
#include "rules/craft/ships.h"

typedef struct game_scene game_scene;

typedef enum camera_mode {
    CAMERA_CHASE,    /* behind the moment's ship, or around its wreck */
    CAMERA_CINEMA,   /* drifts to where the fight is, behind the menus */
    CAMERA_SHOWROOM, /* circles one faction's ship, right of the middle, while the player chooses */
} camera_mode;

/* The renderer and the shipyard must outlive it. Returns NULL on failure. Destroying accepts NULL. */
game_scene *game_scene_create(scree_context *context, renderer *painter, const shipyard *yard,
                              scree_error *error);
void game_scene_destroy(game_scene *shown);

/* Forgets the last match, before another is shown. */
void game_scene_reset(game_scene *shown);

/* After each step, to move the cameras and start the effects of its events. A server's tick may stand still.
 */
scree_status game_scene_note_tick(game_scene *shown, const match_state *state, scree_error *error);

/* Moves the camera and the effects on, and gives the view to begin the frame with. It draws nothing, so it
   may be called for frames that are never drawn. `showing` is for the showroom. */
scree_status game_scene_advance(game_scene *shown, const moment *now, camera_mode mode, faction showing,
                                view *seen, scree_error *error);

scree_status game_scene_draw(game_scene *shown, const moment *now, scree_error *error);

#endif
