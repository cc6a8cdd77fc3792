/* A script says what is down and where the mouse is. A window would also say what changed. */

#include "sandbox/common/script.h"

input controls_after(const input *before)
{
    return (input){.mouse = before->mouse, .width = before->width, .height = before->height};
}

void complete_controls(input *controls, const input *before)
{
    for (int key = 0; key < KEY_COUNT; key++) {
        bool was_down = before->held[key] && !before->released[key];

        controls->held[key] |= controls->pressed[key];
        controls->pressed[key] |= controls->held[key] && !was_down;
        controls->released[key] |= was_down && !controls->held[key];
    }

    if (controls->mouse_motion.x == 0 && controls->mouse_motion.y == 0)
        controls->mouse_motion =
            (scree_vec2){controls->mouse.x - before->mouse.x, controls->mouse.y - before->mouse.y};
}
