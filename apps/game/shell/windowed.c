/* The window's loop: poll, update, draw. */

#include "game/shell/modes.h"

#include "core/error.h"
#include "game/shell/app.h"
#include "platform/window.h"
#include "program/clock.h"

static const char *title_of(const game_app *app)
{
    if (app->menu.screen == SCREEN_CONNECTING)
        return "scree game: connecting";

    if (game_menu_takes_text(&app->menu))
        return app->menu.screen == SCREEN_HOST ? "scree game: host a match" : "scree game: join a match";

    if (app->is_backdrop)
        return "scree game";

    if (app->menu.screen == SCREEN_NONE)
        return app_is_flying(app) ? "scree game: in flight" : "scree game: replay";

    if (app->menu.screen == SCREEN_RESULT || app->menu.screen == SCREEN_ROUND_OVER)
        return "scree game: the result";

    return app->play->is_networked ? "scree game: the match goes on" : "scree game: paused";
}

static scree_status run_frames(game_app *app, window *shown, scree_error *error)
{
    const char *title = NULL;
    double last_start = milliseconds_now();

    while (!app->wants_to_quit) {
        const input *user = window_poll(shown);
        double start = milliseconds_now(), elapsed = start - last_start;

        last_start = start;

        /* A minimised window is slow on purpose. */
        if (user->width > 0)
            pacing_note_frame(&app->pace, elapsed);

        TRY(app_update(app, user, elapsed / 1000, error));
        window_capture_mouse(shown, app_is_flying(app));
        window_take_text(shown, game_menu_takes_text(&app->menu));
        TRY(app_draw(app, user, error));

        if (title != title_of(app)) {
            title = title_of(app);
            window_set_title(shown, title);
        }
    }

    return SCREE_OK;
}

scree_status play_in_window(session *play, scree_error *error)
{
    picture_size size = play->given->size;

    if (!display_is_available())
        return FAIL(error, SCREE_UNSUPPORTED,
                    "there is no display to open a window on; run it on a desktop, or add --headless or "
                    "--screenshot picture.png, which need none");

    window *shown = window_open(&(window_desc){.title = "scree game: starting",
                                               .width = size.width,
                                               .height = size.height,
                                               .wants_gamepad = true},
                                error);

    if (!shown)
        return error->code;

    surface_source surface = {.create = window_create_surface, .user = shown};
    game_app app;

    surface.extensions = window_vulkan_extensions(shown, &surface.extension_count);
    window_get_size(shown, &size.width, &size.height);

    scree_status status = app_start(&app, play, &surface, size, error);

    if (status == SCREE_OK)
        status = run_frames(&app, shown, error);

    status = app_stop(&app, status, error);
    window_close(shown);
    return status;
}
