/* Specks of dust around the camera, which streak past and so show how it moves. */

#ifndef GAME_SCENE_MOTES_H
#define GAME_SCENE_MOTES_H

#include "game/scene/placing.h"

void draw_motes(renderer *painter, vec3 eye, vec3 velocity);

#endif
