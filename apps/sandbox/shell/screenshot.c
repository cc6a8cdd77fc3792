/* Plays a scene's script with no display. Every frame is updated, but only the last few are drawn. */

#include "sandbox/shell/modes.h"

#include "core/error.h"
#include "program/clock.h"
#include "sandbox/common/script.h"
#include "sandbox/shell/shell.h"

#include <stdlib.h>

/* The first does the uploads, and the second gives the figures that the third shows. Without
   the overlay, one is enough. */
enum {
    DRAWN_FRAMES = 3
};

static scree_status play_script(shell *app, const sandbox_settings *settings, uint8_t *pixels,
                                scree_error *error)
{
    const scene_kind *kind = scene_kinds[app->shown];
    picture_size size = settings->size;
    uint64_t count = settings->frames > 0 ? settings->frames : kind->script_length;
    uint64_t drawn = settings->has_no_overlay ? 1 : DRAWN_FRAMES;
    input before = {
        .mouse = {size.width / 2.0, size.height / 2.0}, .width = size.width, .height = size.height};

    for (uint64_t number = 0; number < count; number++) {
        double start = milliseconds_now();
        input controls = controls_after(&before);

        if (kind->play && number < kind->script_length)
            kind->play(app->slots[app->shown].scene, (uint32_t)number, &controls);

        complete_controls(&controls, &before);
        TRY(shell_update(app, &controls, SCRIPT_STEP, error));

        if (number + drawn >= count)
            TRY(shell_draw(app, size, pixels, error));

        app->overlay.frame_milliseconds = milliseconds_now() - start;
        before = controls;
    }

    return SCREE_OK;
}

static scree_status play_and_write(shell *app, const sandbox_settings *settings, scree_error *error)
{
    picture_size size = settings->size;
    uint8_t *pixels = calloc((size_t)size.width * size.height, 4);
    TRY_MEMORY(pixels);

    scree_status status = play_script(app, settings, pixels, error);

    if (status == SCREE_OK)
        status = write_picture(settings->screenshot, pixels, size, error);

    free(pixels);
    return status;
}

scree_status take_screenshot(const sandbox_settings *settings, scree_error *error)
{
    shell app;
    scree_status status = shell_start(&app, settings, NULL, error);

    if (status == SCREE_OK)
        status = play_and_write(&app, settings, error);

    if (status == SCREE_OK && !settings->json)
        printf("wrote %s\n", settings->screenshot);

    return shell_stop(&app, settings, status, error);
}
