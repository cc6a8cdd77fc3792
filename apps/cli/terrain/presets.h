/* The built-in terrains. */

#ifndef CLI_TERRAIN_PRESETS_H
#define CLI_TERRAIN_PRESETS_H

#include "cli/terrain/terrain_input.h"

#define PRESET_NAMES "hills|plain|asteroid|planet|noise"

/* In the order of the names. */
enum {
    NO_PRESET = -1,
    HILLS_PRESET,
    PLAIN_PRESET,
    ASTEROID_PRESET,
    PLANET_PRESET,
    NOISE_PRESET,
};

/* Makes the job's world. A radius of 0 is the preset's own. */
scree_status make_preset(job *run, int32_t preset, double radius, const terrain_input *input);

#endif
