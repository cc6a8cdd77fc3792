/* The camera behind a ship, and around its wreck. */

#ifndef GAME_SCENE_CHASE_H
#define GAME_SCENE_CHASE_H

#include "game/scene/boom.h"

/* The middle of the picture is the point that lies this far ahead of the ship. */
#define CHASE_AIM_DISTANCE 130.0

/* Start it zeroed. */
typedef struct chase_camera {
    camera_boom boom;
    bool was_alive;

    /* These follow the ship's own, a little late. */
    versor rotation;
    vec3 velocity;

    vec3 pivot, arm, gaze; /* the last two lead from the pivot to the eye, and to what it looks at */
    double alarm;          /* from 0 to 1: how hard it shakes */
} chase_camera;

/* After each tick. */
void chase_follow(chase_camera *chase, const match_state *state, int32_t ship, const obstacles *around);

view_camera chase_view(const chase_camera *chase, const moment *now);

#endif
