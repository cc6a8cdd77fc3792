/* All that a pilot can do in a tick. It is whole numbers, so a replay or a packet holds it exactly, and
   every value of every field is allowed. */

#ifndef RULES_TERMS_CONTROLS_H
#define RULES_TERMS_CONTROLS_H

#include "core/vector.h"

#include <math.h>

enum {
    FULL_AXIS = 1000 /* more counts as this */
};

typedef enum ship_button {
    BUTTON_FIRE = 1 << 0,
    BUTTON_HOOK = 1 << 1,    /* throws it, and holds on for as long as it is held */
    BUTTON_ABILITY = 1 << 2, /* a press switches the cloak; a beam burns while it is held */
    BUTTON_BRAKE = 1 << 3,   /* thrusts against all of the velocity that is not along the push */

    /* A press spends the side's ore on an upgrade's next level, if it can. A pilot with no ship may too. */
    BUTTON_BUY_GUNS = 1 << 4,
    BUTTON_BUY_ARMOR = 1 << 5,
    BUTTON_BUY_DRILLS = 1 << 6,

    ALL_BUTTONS = (1 << 7) - 1,
} ship_button;

/* A ship looks along its -Z, with +Y up and +X to its right. */
typedef struct ship_controls {
    int16_t pitch, yaw, roll;     /* shares of its fastest turn, counter-clockwise about its X, Y and Z */
    int16_t thrust, strafe, lift; /* shares of its engines' push: ahead, to the right, and up */
    uint8_t buttons;
} ship_controls;

static inline int16_t axis_of_share(double share)
{
    return (int16_t)(isnan(share) ? 0 : round(greater(-1, lesser(share, 1)) * FULL_AXIS));
}

static inline double share_of_axis(int16_t axis)
{
    return greater(-1, lesser((double)axis / FULL_AXIS, 1));
}

#endif
