/* The fracture scene's scripted edit. It ends with the shards in the air. */

#ifndef SANDBOX_FRACTURE_FRACTURE_SCRIPT_H
#define SANDBOX_FRACTURE_FRACTURE_SCRIPT_H

#include "sandbox/fracture/exhibit.h"

enum {
    FRACTURE_SCRIPT_LENGTH = 48
};

void play_fracture_script(const exhibit *show, const view_camera *camera, uint32_t frame_number,
                          input *controls);

#endif
