/* What the user did since the last frame. It is plain data, so a script can stand in for a window. */

#ifndef PLATFORM_INPUT_H
#define PLATFORM_INPUT_H

#include <scree/base.h>

/* Letters and digits are their capitals in ASCII, and go by their place on the keyboard. */
typedef enum input_key {
    KEY_SPACE = ' ',
    KEY_ESCAPE = 128,
    KEY_TAB,
    KEY_ENTER,
    KEY_DELETE, /* or backspace */
    KEY_SHIFT,
    KEY_CONTROL,
    KEY_ALT,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_LEFT_BRACKET,
    KEY_RIGHT_BRACKET,
    KEY_MINUS,
    KEY_EQUALS,
    KEY_F1,
    KEY_F12 = KEY_F1 + 11,
    MOUSE_LEFT,
    MOUSE_MIDDLE,
    MOUSE_RIGHT,

    /* A gamepad's, named as on an Xbox's. */
    PAD_A,
    PAD_B,
    PAD_X,
    PAD_Y,
    PAD_BACK,
    PAD_GUIDE,
    PAD_START,
    PAD_LEFT_STICK,
    PAD_RIGHT_STICK,
    PAD_LEFT_SHOULDER,
    PAD_RIGHT_SHOULDER,
    PAD_UP,
    PAD_DOWN,
    PAD_LEFT,
    PAD_RIGHT,
    KEY_COUNT,
} input_key;

enum {
    TYPED_SIZE = 512,
    TYPED_ERASE = '\b',     /* takes back the last character */
    TYPED_ERASE_ALL = 0x7F, /* and this the whole text */
};

typedef struct input {
    /* A key that is pressed is also held. A window tells of one press a frame, so that none is lost. */
    bool held[KEY_COUNT], pressed[KEY_COUNT], released[KEY_COUNT];

    /* While the window takes text: what was typed or pasted, as UTF-8, with the erasures in their order. It
       has no other control characters. */
    char typed[TYPED_SIZE];

    scree_vec2 mouse; /* in pixels from the top left */
    scree_vec2 mouse_motion;
    double wheel; /* notches away from the user */

    bool has_gamepad;
    scree_vec2 left_stick, right_stick; /* right and down, up to a length of 1, and zero near the middle */
    double left_trigger, right_trigger; /* from 0 to 1 */

    uint32_t width, height; /* of the picture; 0 while minimised */
    bool wants_to_quit;
    bool has_lost_focus;      /* to another window, since the last frame */
    const char *dropped_path; /* NULL, or valid until the next poll */
} input;

/* -1, 0 or 1, from a pair of keys that pull opposite ways. */
static inline double key_axis(const input *controls, int negative, int positive)
{
    return (double)controls->held[positive] - (double)controls->held[negative];
}

#endif
