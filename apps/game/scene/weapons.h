/* What ships send out: bolts, torpedoes, mining beams, and hooks with their tethers. */

#ifndef GAME_SCENE_WEAPONS_H
#define GAME_SCENE_WEAPONS_H

#include "game/scene/placing.h"
#include "rules/craft/ships.h"

void draw_weapons(renderer *painter, const moment *now, const shipyard *yard, vec3 eye);

#endif
