/* The gamepad, through SDL2's game controllers, which give every make one layout. */

#include "platform/gamepad.h"

#include <math.h>

/* Sticks at rest read up to this share of their travel. */
#define DEAD_ZONE 0.15

void gamepad_start(gamepad *pad)
{
    pad->is_listening = start_subsystem(SDL_INIT_GAMECONTROLLER);
}

static void let_go(gamepad *pad)
{
    if (pad->handle)
        SDL_GameControllerClose(pad->handle);

    pad->handle = NULL;
}

void gamepad_stop(gamepad *pad)
{
    let_go(pad);

    if (pad->is_listening)
        stop_subsystem(SDL_INIT_GAMECONTROLLER);

    pad->is_listening = false;
}

void gamepad_choose(gamepad *pad)
{
    if (pad->handle && !SDL_GameControllerGetAttached(pad->handle))
        let_go(pad);

    for (int device = 0; !pad->handle && device < SDL_NumJoysticks(); device++)
        if (SDL_IsGameController(device))
            pad->handle = SDL_GameControllerOpen(device);
}

static double read_axis(const gamepad *pad, SDL_GameControllerAxis axis)
{
    return pad->handle ? (double)SDL_GameControllerGetAxis(pad->handle, axis) / SDL_JOYSTICK_AXIS_MAX : 0;
}

/* The dead zone is round, so a stick keeps its direction, and rises from zero at its edge. */
static scree_vec2 read_stick(const gamepad *pad, SDL_GameControllerAxis across, SDL_GameControllerAxis down)
{
    scree_vec2 raw = {read_axis(pad, across), read_axis(pad, down)};
    double tilt = hypot(raw.x, raw.y);

    if (tilt <= DEAD_ZONE)
        return (scree_vec2){0};

    double factor = (fmin(tilt, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / tilt;
    return (scree_vec2){raw.x * factor, raw.y * factor};
}

void gamepad_read_axes(const gamepad *pad, input *state)
{
    state->has_gamepad = pad->handle != NULL;
    state->left_stick = read_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    state->right_stick = read_stick(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    state->left_trigger = read_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    state->right_trigger = read_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
}
