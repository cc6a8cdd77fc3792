/* The particles of a tick: sparks, dust, flashes and fire for its events, and the wakes of what burns. */

#ifndef GAME_SCENE_FIREWORKS_H
#define GAME_SCENE_FIREWORKS_H

#include "game/scene/placing.h"

/* `particles` must have been advanced to the start of the tick. Far from `eye`, small things are left out. */
scree_status emit_fireworks(particle_system *particles, const match_state *state, vec3 eye,
                            scree_error *error);

#endif
