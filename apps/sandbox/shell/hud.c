/* What the overlay has to say. hud_layout.c draws it. */

#include "sandbox/shell/hud.h"

#include <string.h>

#define NOTICE_SECONDS 4.0
#define FAILURE_SECONDS 10.0
#define BYTES_PER_MEGABYTE (1024.0 * 1024.0)

void hud_notify(hud *overlay, const char *text, bool is_failure)
{
    SET_TEXT(overlay->notice, "%s", text);
    overlay->notice_seconds = is_failure ? FAILURE_SECONDS : NOTICE_SECONDS;
    overlay->notice_is_failure = is_failure;
}

bool hud_is_showing(const hud *overlay, const char *text)
{
    return overlay->notice_seconds > 0 && strcmp(overlay->notice, text) == 0;
}

void hud_take_frame(hud *overlay, const scene_frame *frame)
{
    overlay->notice_seconds -= frame->seconds;
    SET_TEXT(overlay->status, "%s", frame->status);

    if (*frame->notice)
        hud_notify(overlay, frame->notice, false);

    if (frame->edit_milliseconds > 0)
        overlay->edit_milliseconds = frame->edit_milliseconds;
}

static void add_figure(hud *overlay, const char *name, double value, const char *unit_name, float share)
{
    if (overlay->figure_count == MOST_FIGURES)
        return;

    hud_figure *figure = &overlay->figures[overlay->figure_count++];
    int decimals = !*unit_name || value >= 100 ? 0 : value >= 10 ? 1 : 2;

    SET_TEXT(figure->name, "%s", name);
    SET_TEXT(figure->value, "%.*f%s", decimals, value, unit_name);
    figure->share = share;
}

static void add_word(hud *overlay, const char *name, const char *word)
{
    add_figure(overlay, name, 0, "", -1);
    SET_TEXT(overlay->figures[overlay->figure_count - 1].value, "%s", word);
}

static void add_passes(hud *overlay, const renderer_stats *stats)
{
    double total = 0;

    for (uint32_t i = 0; i < stats->pass_count; i++)
        total += stats->passes[i].milliseconds;

    if (total <= 0)
        return;

    add_figure(overlay, "GPU time", total, " ms", -1);

    for (const pass_time *pass = stats->passes; pass < stats->passes + stats->pass_count; pass++)
        add_figure(overlay, pass->name, pass->milliseconds, " ms", (float)(pass->milliseconds / total));
}

/* Drivers add their details in brackets. */
static void name_device(hud *overlay, const char *name)
{
    const char *details = strstr(name, " (");

    SET_TEXT(overlay->device, "%.*s", (int)(details ? (size_t)(details - name) : strlen(name)), name);
}

void hud_take_stats(hud *overlay, const stage *shared)
{
    renderer_stats stats = renderer_get_stats(shared->painter);
    scree_context_info memory = {0};

    scree_context_get_info(shared->context, &memory, NULL);
    name_device(overlay, stats.device_name);

    overlay->dropped_lights = stats.dropped_lights;
    overlay->figure_count = 0;
    add_word(overlay, "Quality", quality_preset_of(stats.quality)->name);
    add_figure(overlay, "Frame", overlay->frame_milliseconds, " ms", -1);
    add_figure(overlay, "Last edit", overlay->edit_milliseconds, " ms", -1);
    add_figure(overlay, "Triangles", (double)stats.triangles, "", -1);
    add_figure(overlay, "Draw calls", stats.draw_calls, "", -1);
    add_figure(overlay, "World draw calls", stats.world_draw_calls, "", -1);
    add_figure(overlay, "Lights", stats.lights, "", -1);
    add_figure(overlay, "Memory", (double)memory.bytes / BYTES_PER_MEGABYTE, " MB", -1);
    add_figure(overlay, "GPU memory", (double)stats.used_bytes / BYTES_PER_MEGABYTE, " MB", -1);
    add_passes(overlay, &stats);
}
