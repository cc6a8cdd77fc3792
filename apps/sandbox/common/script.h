/* Scripts that stand in for the user. */

#ifndef SANDBOX_COMMON_SCRIPT_H
#define SANDBOX_COMMON_SCRIPT_H

#include "sandbox/scene.h"

#define SCRIPT_STEP (1.0 / 60) /* seconds */

/* The controls of a new frame, in which no key is down yet, and the mouse is where it was. */
input controls_after(const input *before);

/* Adds the presses, releases and motion that lead from one frame's controls to the next's. */
void complete_controls(input *controls, const input *before);

#endif
