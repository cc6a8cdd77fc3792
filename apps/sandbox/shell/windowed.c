/* The window's loop: poll, update, draw. */

#include "sandbox/shell/modes.h"

#include "core/error.h"
#include "platform/window.h"
#include "program/clock.h"
#include "sandbox/shell/shell.h"

#define LONGEST_STEP 0.1 /* seconds */

/* Scenes differ in cost, so each starts its pacing anew. */
static void enter_scene(shell *app, window *shown)
{
    char title[2 * STEM_SIZE];

    SET_TEXT(title, "scree sandbox: %s (%s)", scene_kinds[app->shown]->name, scene_kinds[app->shown]->title);
    window_set_title(shown, title);
    app->pace = pacing_start(renderer_get_stats(app->shared.painter).is_software);
}

static scree_status run_frame(shell *app, window *shown, const input *controls, double seconds,
                              scree_error *error)
{
    scree_error fault = {0};
    int32_t scene_before = app->shown;

    shell_follow_commands(app, controls);

    if (app->shown != scene_before || app->frame_count == 0)
        enter_scene(app, shown);

    if (shell_update(app, controls, seconds, &fault) != SCREE_OK)
        shell_show_failure(app, &fault);

    window_capture_mouse(shown, app->holds_mouse);
    renderer_resize(app->shared.painter, controls->width, controls->height);
    return shell_draw(app, (picture_size){controls->width, controls->height}, NULL, error);
}

static scree_status run_frames(shell *app, window *shown, uint64_t most_frames, scree_error *error)
{
    double last_start = milliseconds_now();

    while (most_frames == 0 || app->frame_count < most_frames) {
        const input *controls = window_poll(shown);
        double start = milliseconds_now(), elapsed = start - last_start;

        last_start = start;

        /* A minimised window is slow on purpose. */
        if (controls->width > 0)
            pacing_note_frame(&app->pace, elapsed);

        app->overlay.frame_milliseconds = app->pace.mean_milliseconds;
        TRY(run_frame(app, shown, controls, lesser(elapsed / 1000, LONGEST_STEP), error));

        /* Only now, since a slow frame may hold both a save and the wish to quit. */
        if (controls->wants_to_quit || controls->pressed[KEY_ESCAPE])
            break;
    }

    return SCREE_OK;
}

scree_status run_in_window(const sandbox_settings *settings, scree_error *error)
{
    if (settings->file && scene_for_file(settings->file, settings->scene, error) == ANY_SCENE)
        return error->code;

    if (!display_is_available())
        return FAIL(error, SCREE_UNSUPPORTED,
                    "there is no display to open a window on; run it on a desktop, or add --screenshot "
                    "picture.png, which needs none");

    window *shown = window_open(
        &(window_desc){"scree sandbox", .width = settings->size.width, .height = settings->size.height},
        error);

    if (!shown)
        return error->code;

    surface_source surface = {.create = window_create_surface, .user = shown};
    sandbox_settings in_pixels = *settings;
    shell app;

    surface.extensions = window_vulkan_extensions(shown, &surface.extension_count);
    window_get_size(shown, &in_pixels.size.width, &in_pixels.size.height);

    scree_status status = shell_start(&app, &in_pixels, &surface, error);

    if (status == SCREE_OK)
        status = run_frames(&app, shown, settings->frames, error);

    status = shell_stop(&app, settings, status, error);
    window_close(shown);
    return status;
}
