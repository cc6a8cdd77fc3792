/* A camera on a boom, which shortens so that no rock comes between the camera and its pivot.

   A boom moves once a tick, and a frame looks from between its last two shots, as it draws ships between
   their last two places. So no camera can depend on the frame rate. */

#ifndef GAME_SCENE_BOOM_H
#define GAME_SCENE_BOOM_H

#include "game/scene/placing.h"

/* The camera stays this far from rock. It is more than rock moves in a tick. */
#define CAMERA_CLEARANCE 0.9

typedef struct camera_shot {
    vec3 eye, aim, up; /* `aim` is a point */
    double field_of_view;
} camera_shot;

/* What a boom must stay out of. */
typedef struct obstacles {
    const simulation *physics; /* NULL for none */
    const shape *probe;        /* a sphere of the clearance */
} obstacles;

/* Start it zeroed. */
typedef struct camera_boom {
    bool is_rolling; /* clear it to cut, so that the next shot is not blended with the last */
    double reach;    /* the share of its length that rock leaves it */
    camera_shot before, at;
} camera_boom;

/* The share of a path, from a point in the open, that a camera can go. */
double free_share(const obstacles *around, vec3 from, vec3 path);

/* One tick: takes as much of the wanted shot as can be reached from the pivot. */
void boom_move(camera_boom *boom, const obstacles *around, vec3 pivot, camera_shot wanted);

view_camera boom_camera(const camera_boom *boom, double share);
vec3 boom_velocity(const camera_boom *boom);

#endif
