/* A scene is opened when it is first shown, and keeps its state while the others are. */

#include "sandbox/shell/shell.h"

#include "core/error.h"
#include "program/quality_option.h"
#include "sandbox/shell/saving.h"

#include <inttypes.h>
#include <string.h>

static void name_slot(scene_slot *slot, const scene_kind *kind, const char *path)
{
    const char *name = path ? path : kind->name;

    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\')
            name = at + 1;

    SET_TEXT(slot->stem, "%.*s", (int)strcspn(name, "."), name);

    if (!*slot->stem)
        SET_TEXT(slot->stem, "%s", kind->name);
}

static void switch_to(shell *app, int32_t index)
{
    app->shown = index;
    app->overlay.edit_milliseconds = 0;
}

/* The scene that was there is closed only once the new one stands. */
static scree_status open_scene(shell *app, int32_t index, const char *path, scree_error *error)
{
    const scene_kind *kind = scene_kinds[index];
    scene_slot *slot = &app->slots[index];
    scree_report report = {0};
    void *scene = kind->open(&app->shared, path, &report, error);

    if (!scene) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return error->code;
    }

    if (slot->scene)
        kind->close(slot->scene);

    slot->scene = scene;
    name_slot(slot, kind, path);
    say_warnings(path, &report);
    switch_to(app, index);
    return SCREE_OK;
}

static scree_status show_scene(shell *app, int32_t index, scree_error *error)
{
    if (!app->slots[index].scene)
        return open_scene(app, index, NULL, error);

    switch_to(app, index);
    return SCREE_OK;
}

/* A level or a terrain can also be broken, so its file suits the fracture scene too. */
static scree_status choose_first_scene(const sandbox_settings *settings, int32_t *index, scree_error *error)
{
    int32_t wanted = settings->scene;

    *index = wanted == ANY_SCENE ? CSG_SCENE : wanted;

    if (!settings->file)
        return SCREE_OK;

    int32_t suited = scene_for_file(settings->file, wanted == FRACTURE_SCENE ? TERRAIN_SCENE : wanted, error);

    if (suited == ANY_SCENE)
        return error->code;

    if (wanted == ANY_SCENE)
        *index = suited;
    else if (wanted != suited && (wanted != FRACTURE_SCENE || suited == MAP_SCENE))
        return FAIL(error, SCREE_UNSUPPORTED, "%s: the %s scene cannot show this file; try --scene %s",
                    settings->file, scene_kinds[wanted]->name, scene_kinds[suited]->name);

    return SCREE_OK;
}

/* The sky that was there goes only once the new one is read. */
static scree_status open_sky(shell *app, const char *path, scree_error *error)
{
    sky_map *sky = sky_map_read(app->shared.painter, path, error);

    if (!sky)
        return error->code;

    sky_map_destroy(app->sky);
    app->sky = sky;
    return SCREE_OK;
}

scree_status shell_start(shell *app, const sandbox_settings *settings, const surface_source *surface,
                         scree_error *error)
{
    renderer_desc desc = {.surface = surface,
                          .width = settings->size.width,
                          .height = settings->size.height,
                          .quality = settings->chosen.quality,
                          .samples = settings->chosen.samples,
                          .validate = settings->validate};
    int32_t first;

    *app = (shell){.shared.first_exhibit = settings->exhibit,
                   .overlay.is_hidden = settings->has_no_overlay,
                   .chosen = settings->chosen,
                   .pace = pacing_start(false)};
    TRY(choose_first_scene(settings, &first, error));
    TRY_MEMORY(app->shared.context = scree_context_create(SCREE_API_VERSION, NULL, error));
    TRY_MEMORY(app->shared.painter = renderer_create(app->shared.context, &desc, error));

    if (settings->gpu)
        TRY(program_gpu_attach(&app->gpu, app->shared.context, settings->validate, error));

    if (settings->sky)
        TRY(open_sky(app, settings->sky, error));

    return open_scene(app, first, settings->file, error);
}

static void print_json(const shell *app, const renderer_stats *last, const uint32_t *validation_messages)
{
    printf("{\"scene\": \"%s\", \"frames\": %" PRIu64 ", \"world_draw_calls\": %u, \"draw_calls\": %u, "
           "\"triangles\": %" PRIu64 ", \"gpu_bytes\": %" PRIu64,
           scene_kinds[app->shown]->name, app->frame_count, last->world_draw_calls, last->draw_calls,
           last->triangles, last->used_bytes);

    printf(", \"width\": %u, \"height\": %u", app->last_size.width, app->last_size.height);
    printf(", \"quality\": \"%s\", \"lights\": %u, \"dropped_lights\": %u",
           quality_preset_of(last->quality)->name, last->lights, last->dropped_lights);

    if (validation_messages)
        printf(", \"validation_messages\": %u", *validation_messages);

    program_gpu_print_json(&app->gpu);
    printf("}\n");
}

scree_status shell_stop(shell *app, const sandbox_settings *settings, scree_status status, scree_error *error)
{
    renderer *painter = app->shared.painter;
    renderer_stats last = painter ? renderer_get_stats(painter) : (renderer_stats){0};

    for (int i = 0; i < SCENE_COUNT; i++)
        if (app->slots[i].scene)
            scene_kinds[i]->close(app->slots[i].scene);

    sky_map_destroy(app->sky);
    program_gpu_look(&app->gpu, false);
    uint32_t messages = (painter ? renderer_destroy(painter) : 0) + app->gpu.info.validation_messages;

    scree_context_destroy(app->shared.context);
    TRY(status);

    if (settings->json)
        print_json(app, &last, settings->validate ? &messages : NULL);

    return fail_on_validation(messages, error);
}

void shell_show_failure(shell *app, const scree_error *error)
{
    /* A fault that lasts is met in every frame. */
    if (!hud_is_showing(&app->overlay, error->message))
        say("%s", error->message);

    hud_notify(&app->overlay, error->message, true);
}

static void announce(shell *app, const char *deed, const char *path)
{
    char text[NOTICE_SIZE];

    SET_TEXT(text, "%s %s", deed, path);
    say("%s", text);
    hud_notify(&app->overlay, text, false);
}

static scree_status open_dropped_file(shell *app, const char *path, scree_error *error)
{
    if (is_sky_file(path)) {
        TRY(open_sky(app, path, error));
    } else {
        int32_t index = scene_for_file(path, app->shown, error);

        TRY(index == ANY_SCENE ? error->code : open_scene(app, index, path, error));
    }

    announce(app, "Opened", path);
    return SCREE_OK;
}

static scree_status write_shown_scene(shell *app, bool exports, scree_error *error)
{
    const scene_kind *kind = scene_kinds[app->shown];
    const scene_slot *slot = &app->slots[app->shown];
    file_path path;

    if (!kind->write)
        return FAIL(error, SCREE_UNSUPPORTED, "the %s scene has nothing to save", kind->name);

    TRY(claim_new_file(slot->stem, exports ? kind->export_extension : ".scree", &path, error));

    scree_status status = kind->write(slot->scene, path.text, error);

    if (status == SCREE_OK)
        announce(app, exports ? "Exported to" : "Saved as", path.text);
    else
        (void)remove(path.text);

    return status;
}

static scree_status follow_commands(shell *app, const input *controls, scree_error *error)
{
    int32_t stride = controls->held[KEY_SHIFT] ? SCENE_COUNT - 1 : 1;

    if (controls->pressed[KEY_F1])
        app->overlay.is_hidden = !app->overlay.is_hidden;

    if (controls->pressed[KEY_F1 + 1])
        TRY(choose_next_quality(&app->chosen, app->shared.painter, error));

    if (scene_kinds[app->shown]->has_switches)
        TRY(follow_switch_keys(&app->chosen, app->shared.painter, controls, error));

    if (controls->held[KEY_CONTROL] && controls->pressed['S'])
        TRY(write_shown_scene(app, false, error));

    if (controls->held[KEY_CONTROL] && controls->pressed['E'])
        TRY(write_shown_scene(app, true, error));

    if (controls->dropped_path)
        TRY(open_dropped_file(app, controls->dropped_path, error));

    return controls->pressed[KEY_TAB] ? show_scene(app, (app->shown + stride) % SCENE_COUNT, error)
                                      : SCREE_OK;
}

void shell_follow_commands(shell *app, const input *controls)
{
    scree_error error = {0};

    if (error_explain(&error, follow_commands(app, controls, &error)) != SCREE_OK)
        shell_show_failure(app, &error);
}

scree_status shell_update(shell *app, const input *controls, double seconds, scree_error *error)
{
    scene_frame frame = {.controls = *controls, .seconds = seconds, .time = app->time};

    /* These two are the shell's. */
    if (controls->held[KEY_CONTROL]) {
        frame.controls.held['S'] = frame.controls.pressed['S'] = false;
        frame.controls.held['E'] = frame.controls.pressed['E'] = false;
    }

    scree_status status = scene_kinds[app->shown]->update(app->slots[app->shown].scene, &frame, error);

    hud_take_frame(&app->overlay, &frame);
    program_gpu_look(&app->gpu, false);
    app->holds_mouse = frame.holds_mouse;
    app->time += seconds;
    app->frame_count++;
    return error_explain(error, status);
}

/* The sky brings its own sun. */
static void put_under_sky(const sky_map *sky, view_light *light)
{
    light->sky_map = sky;
    light->to_sun = (vec3){0};
    light->sun = (linear_color){0};
    light->sun_radius = 0;
}

scree_status shell_draw(shell *app, picture_size size, uint8_t *pixels, scree_error *error)
{
    const scene_kind *kind = scene_kinds[app->shown];
    void *scene = app->slots[app->shown].scene;
    renderer *painter = app->shared.painter;
    view seen = kind->look(scene);

    app->last_size = size;
    seen.time = seen.time > 0 ? seen.time : app->time;
    apply_choices(&app->chosen, &seen);

    if (app->sky)
        put_under_sky(app->sky, &seen.light);

    if (app->pace.is_plain) {
        seen.light.has_no_shadows = true;
        seen.light.occlusion_reach = 0;
    }

    seen.resolution = pacing_resolution(&app->pace, size.width, size.height);
    hud_take_stats(&app->overlay, &app->shared);
    app->overlay.switched_on = switches_that_are_on(&app->chosen, painter);

    renderer_begin(painter, &seen);
    kind->draw(scene);
    draw_hud(painter, &app->overlay, app->shown, (float)size.width, (float)size.height);
    return pixels ? renderer_end_and_read(painter, pixels, error) : renderer_end(painter, error);
}
