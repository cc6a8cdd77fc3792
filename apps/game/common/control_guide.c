/* What the shell makes of keys, mouse and gamepad. */

#include "game/common/control_guide.h"

const guide_line control_guide[] = {
    {"Turn", "Mouse", "Right stick", true},
    {"Thrust", "W  S", "Left stick", true},
    {"Strafe", "A  D", "Left stick", false},
    {"Rise, sink", "Space  Ctrl", "Pad up, down", false},
    {"Roll", "Q  E", "LB  RB", false},
    {"Brake", "Shift", "B", true},
    {"Fire", "Left button", "RT", true},
    {"Hook (hold)", "Right button", "LT", true},
    {"Ability", "T  or  F", "A", true},
    {"Upgrades", "1  2  3", "X  Y  Pad right", false},
    {"Scores", "Tab", "Back", false},
    {"Pause", "Esc", "Start", true},
    {0},
};
