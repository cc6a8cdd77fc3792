/* The terrain scene's scripted edit. */

#ifndef SANDBOX_TERRAIN_TERRAIN_SCRIPT_H
#define SANDBOX_TERRAIN_TERRAIN_SCRIPT_H

#include "sandbox/scene.h"

enum {
    TERRAIN_SCRIPT_LENGTH = 120
};

void play_terrain_script(bool is_endless, uint32_t frame_number, input *controls);

#endif
