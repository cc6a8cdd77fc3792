/* Which parts of the display are shown when. */

#include "game/hud/hud.h"

#include "core/context.h"
#include "core/error.h"
#include "game/common/scoreboard.h"
#include "game/hud/minimap.h"
#include "game/hud/parts.h"

#define SCOREBOARD_MARGIN 80.0

struct game_hud {
    hud_log log;
};

game_hud *game_hud_create(scree_context *context, scree_error *error)
{
    game_hud *display = HEAP_NEW(context->memory, game_hud);

    if (display)
        game_hud_reset(display);
    else
        error_explain(error, SCREE_OUT_OF_MEMORY);

    return display;
}

void game_hud_destroy(game_hud *display)
{
    heap_free(display);
}

void game_hud_reset(game_hud *display)
{
    hud_log_reset(&display->log);
}

void game_hud_note_tick(game_hud *display, const match_state *state, int32_t ship)
{
    hud_log_note_tick(&display->log, state, ship);
}

static void paint_cockpit(const outlook *seen, const hud_frame *frame)
{
    paint_gauges(seen);
    paint_stores(seen, frame->has_gamepad);
    paint_minimap(seen);
    paint_alerts(seen);

    if (frame->shows_hints)
        paint_hints(seen, frame->has_gamepad);

    /* Last, so that no instrument hides an enemy. */
    paint_markers(seen);
    paint_crosshair(seen, frame->steering);
}

static void paint_wait(const outlook *seen, const hud_frame *frame)
{
    paint_respawn(seen);
    paint_stores(seen, frame->has_gamepad);
}

void game_hud_draw(game_hud *display, renderer *painter, const moment *now, const hud_frame *frame)
{
    easel board = easel_of(painter, frame->width, frame->height, 1);
    outlook seen = make_outlook(&board, frame->camera, now, &display->log);
    easel_box middle = {0, SCOREBOARD_MARGIN, board.width, board.height - 2 * SCOREBOARD_MARGIN};

    if (frame->shows_scores)
        paint_scoreboard(&board, middle, now->state, now->ship);
    else if (seen.own && seen.own->is_alive)
        paint_cockpit(&seen, frame);
    else if (seen.own)
        paint_wait(&seen, frame);

    paint_score(&seen);
    paint_kill_feed(&seen);

    if (now->is_stalled)
        paint_stall(&seen);
}
