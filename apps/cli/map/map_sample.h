/* The built-in map: a side view of hills, caves, islands in the sky and a bunker. */

#ifndef CLI_MAP_MAP_SAMPLE_H
#define CLI_MAP_MAP_SAMPLE_H

#include <scree/map.h>

enum {
    SAMPLE_WIDTH = 2048,
    SAMPLE_HEIGHT = 1024,
};

/* Fills an empty map. Both leave any failure in `error`, which must not be NULL. */
void build_sample(scree_world *map, uint64_t seed, scree_error *error);

/* Plays out a battle on it: shells that leave craters, and tunnels. */
void carve_sample(scree_world *map, uint64_t seed, scree_error *error);

#endif
