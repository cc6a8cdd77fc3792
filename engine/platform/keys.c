#include "platform/keys.h"

#include "core/compiler.h"

#include <SDL_gamecontroller.h>
#include <SDL_mouse.h>
#include <SDL_scancode.h>

/* Scancodes that follow each other, as their keys do. */
typedef struct key_run {
    int first, last;
    int key;
} key_run;

#define ONE(scancode) scancode, scancode

static const key_run key_runs[] = {
    {SDL_SCANCODE_A, SDL_SCANCODE_Z, 'A'},
    {SDL_SCANCODE_1, SDL_SCANCODE_9, '1'},
    {SDL_SCANCODE_KP_1, SDL_SCANCODE_KP_9, '1'},
    {SDL_SCANCODE_F1, SDL_SCANCODE_F12, KEY_F1},
    {ONE(SDL_SCANCODE_0), '0'},
    {ONE(SDL_SCANCODE_KP_0), '0'},
    {ONE(SDL_SCANCODE_SPACE), KEY_SPACE},
    {ONE(SDL_SCANCODE_ESCAPE), KEY_ESCAPE},
    {ONE(SDL_SCANCODE_TAB), KEY_TAB},
    {ONE(SDL_SCANCODE_RETURN), KEY_ENTER},
    {ONE(SDL_SCANCODE_KP_ENTER), KEY_ENTER},
    {ONE(SDL_SCANCODE_DELETE), KEY_DELETE},
    {ONE(SDL_SCANCODE_BACKSPACE), KEY_DELETE},
    {ONE(SDL_SCANCODE_LSHIFT), KEY_SHIFT},
    {ONE(SDL_SCANCODE_RSHIFT), KEY_SHIFT},
    {ONE(SDL_SCANCODE_LCTRL), KEY_CONTROL},
    {ONE(SDL_SCANCODE_RCTRL), KEY_CONTROL},
    {ONE(SDL_SCANCODE_LALT), KEY_ALT},
    {ONE(SDL_SCANCODE_RALT), KEY_ALT},
    {ONE(SDL_SCANCODE_LEFT), KEY_LEFT},
    {ONE(SDL_SCANCODE_RIGHT), KEY_RIGHT},
    {ONE(SDL_SCANCODE_UP), KEY_UP},
    {ONE(SDL_SCANCODE_DOWN), KEY_DOWN},
    {ONE(SDL_SCANCODE_LEFTBRACKET), KEY_LEFT_BRACKET},
    {ONE(SDL_SCANCODE_RIGHTBRACKET), KEY_RIGHT_BRACKET},
    {ONE(SDL_SCANCODE_MINUS), KEY_MINUS},
    {ONE(SDL_SCANCODE_KP_MINUS), KEY_MINUS},
    {ONE(SDL_SCANCODE_EQUALS), KEY_EQUALS},
    {ONE(SDL_SCANCODE_KP_PLUS), KEY_EQUALS},
};

input_key key_of_scancode(int scancode)
{
    for (const key_run *run = key_runs; run < key_runs + COUNT_OF(key_runs); run++)
        if (scancode >= run->first && scancode <= run->last)
            return (input_key)(run->key + scancode - run->first);

    return KEY_COUNT;
}

input_key key_of_mouse_button(int button)
{
    switch (button) {
    case SDL_BUTTON_LEFT:
        return MOUSE_LEFT;
    case SDL_BUTTON_MIDDLE:
        return MOUSE_MIDDLE;
    case SDL_BUTTON_RIGHT:
        return MOUSE_RIGHT;
    default:
        return KEY_COUNT;
    }
}

input_key key_of_gamepad_button(int button)
{
    _Static_assert(PAD_RIGHT - PAD_A == SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "the buttons are in SDL's order");

    return button >= 0 && button <= PAD_RIGHT - PAD_A ? (input_key)(PAD_A + button) : KEY_COUNT;
}
