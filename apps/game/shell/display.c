/* Keeps the renderer, the scene and the HUD in step. */

#include "game/shell/display.h"

#include "core/error.h"
#include "program/quality_option.h"

scree_status display_open(display *screen, scree_context *context, const shipyard *yard,
                          const renderer_desc *desc, scree_error *error)
{
    *screen = (display){0};
    TRY_MEMORY(screen->painter = renderer_create(context, desc, error));
    TRY_MEMORY(screen->scene = game_scene_create(context, screen->painter, yard, error));
    TRY_MEMORY(screen->hud = game_hud_create(context, error));
    return SCREE_OK;
}

scree_status display_close(display *screen, scree_status status, scree_error *error)
{
    game_hud_destroy(screen->hud);
    game_scene_destroy(screen->scene);

    uint32_t messages = screen->painter ? renderer_destroy(screen->painter) : 0;

    return status == SCREE_OK ? fail_on_validation(messages, error) : status;
}

void display_reset(display *screen)
{
    game_scene_reset(screen->scene);
    game_hud_reset(screen->hud);
}

scree_status display_note_tick(display *screen, const match_state *state, int32_t ship, scree_error *error)
{
    if (ship != NO_SHIP)
        game_hud_note_tick(screen->hud, state, ship);

    return game_scene_note_tick(screen->scene, state, error);
}
