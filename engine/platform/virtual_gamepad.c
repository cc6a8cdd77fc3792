/* SDL's virtual joystick, whose buttons and axes are in the order of a game controller's. */

#include "platform/virtual_gamepad.h"

#include "core/compiler.h"
#include "platform/subsystems.h"

int virtual_gamepad_plug(void)
{
    /* With no window manager, a window may never get the focus. */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");

    return SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                     PAD_RIGHT - PAD_A + 1, 0);
}

void virtual_gamepad_unplug(int number)
{
    SDL_JoystickDetachVirtual(number);
}

void virtual_gamepad_hold(int number, const input *hands)
{
    SDL_Joystick *stick = SDL_JoystickOpen(number);

    /* A trigger rests at the low end of its axis. */
    const double axes[] = {hands->left_stick.x,  hands->left_stick.y,         hands->right_stick.x,
                           hands->right_stick.y, 2 * hands->left_trigger - 1, 2 * hands->right_trigger - 1};

    for (int axis = 0; axis < (int)COUNT_OF(axes); axis++)
        SDL_JoystickSetVirtualAxis(stick, axis, (Sint16)(axes[axis] * SDL_JOYSTICK_AXIS_MAX));

    for (int key = PAD_A; key <= PAD_RIGHT; key++)
        SDL_JoystickSetVirtualButton(stick, key - PAD_A, hands->held[key]);

    SDL_JoystickClose(stick);
}
