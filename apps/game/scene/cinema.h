/* A camera that finds the fight by itself. */

#ifndef GAME_SCENE_CINEMA_H
#define GAME_SCENE_CINEMA_H

#include "game/scene/boom.h"

/* Start it zeroed. */
typedef struct cinema_camera {
    camera_boom boom;
    int32_t star;      /* the ship that it stays with, or NO_SHIP */
    uint32_t cut_tick; /* at which it looks for another */

    vec3 pivot, velocity;
    vec3 heading; /* of length 1: from the star towards its foe, a good while late */
} cinema_camera;

/* After each tick. */
void cinema_follow(cinema_camera *cinema, const match_state *state, const obstacles *around);

#endif
