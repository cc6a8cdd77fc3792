/* Drives a scene as the shell's screenshot does. */

#include "sandbox/support/player.h"

#include "io/support/files.h"
#include "sandbox/common/cameras.h"
#include "sandbox/common/script.h"

enum {
    PLAYER_WIDTH = 256,
    PLAYER_HEIGHT = 144,
    DRAG_FRAMES = 4,
};

void player_reopen(player *user, const char *path)
{
    scree_error error = {0};
    scree_report report = {0};

    if (user->scene)
        user->kind->close(user->scene);

    user->scene = user->kind->open(&user->shared, path, &report, &error);
    assert_no_error(&error);
    assert_that(user->scene != NULL);

    user->controls = (input){
        .mouse = {PLAYER_WIDTH / 2.0, PLAYER_HEIGHT / 2.0}, .width = PLAYER_WIDTH, .height = PLAYER_HEIGHT};
    user->last = (scene_frame){.controls = user->controls};
}

player *player_open(const scene_kind *kind, const char *path)
{
    player *user = test_allocate(1, sizeof *user);

    user->room = studio_open(PLAYER_WIDTH, PLAYER_HEIGHT, 1);
    user->shared = (stage){.context = user->room->context, .painter = user->room->painter};
    user->kind = kind;
    player_reopen(user, path);
    return user;
}

void player_close(player *user)
{
    user->kind->close(user->scene);
    studio_close(user->room);
    free(user);
}

static void play_frame(player *user, input controls)
{
    scree_error error = {0};

    complete_controls(&controls, &user->last.controls);
    user->last =
        (scene_frame){.controls = controls, .seconds = SCRIPT_STEP, .time = user->last.time + SCRIPT_STEP};

    scree_status status = user->kind->update(user->scene, &user->last, &error);

    assert_no_error(&error);
    assert_ok(status);
}

void player_wait(player *user, uint32_t frames)
{
    for (uint32_t i = 0; i < frames; i++)
        play_frame(user, user->controls);
}

scene_frame player_tap(player *user, int key)
{
    user->controls.held[key] = true;
    player_wait(user, 1);

    scene_frame pressed = user->last;

    user->controls.held[key] = false;
    player_wait(user, 1);
    return pressed;
}

scene_frame player_tap_with(player *user, int modifier, int key)
{
    user->controls.held[modifier] = true;

    scene_frame pressed = player_tap(user, key);

    user->controls.held[modifier] = false;
    return pressed;
}

void player_scroll(player *user, double notches)
{
    user->controls.wheel = notches;
    player_wait(user, 1);
    user->controls.wheel = 0;
}

void player_point_at(player *user, vec3 point)
{
    view seen = user->kind->look(user->scene);

    point_at(&user->controls, &seen.camera, point);
}

void player_drag_to(player *user, int button, vec3 point)
{
    scree_vec2 from = user->controls.mouse;

    player_point_at(user, point);

    scree_vec2 way = {user->controls.mouse.x - from.x, user->controls.mouse.y - from.y};

    user->controls.held[button] = true;

    for (int i = 0; i <= DRAG_FRAMES; i++) {
        user->controls.mouse =
            (scree_vec2){from.x + way.x * i / DRAG_FRAMES, from.y + way.y * i / DRAG_FRAMES};
        player_wait(user, 1);
    }

    user->controls.held[button] = false;
    player_wait(user, 1);
}

void player_run_script(player *user)
{
    for (uint32_t number = 0; number < user->kind->script_length; number++) {
        input controls = controls_after(&user->last.controls);

        user->kind->play(user->scene, number, &controls);
        play_frame(user, controls);
    }

    user->controls = controls_after(&user->last.controls);
}

picture player_take_picture(player *user)
{
    view seen = user->kind->look(user->scene);

    renderer_begin(user->shared.painter, &seen);
    user->kind->draw(user->scene);
    return studio_take(user->room);
}

test_path player_write(player *user, const char *name)
{
    test_path path = scratch_path(name);
    scree_error error = {0};

    user->kind->write(user->scene, path.text, &error);
    assert_no_error(&error);
    return path;
}
