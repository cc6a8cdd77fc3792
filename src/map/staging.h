/* Stagings: the replacements that an update prepares for published nodes. */

#ifndef MAP_STAGING_H
#define MAP_STAGING_H

#include "map/map.h"

typedef struct staging {
    map_node replacement; /* first, so that a node's `staged` points to the whole */
    map_node *original;
    struct stroke *first_stroke, *last_stroke; /* those of the current round */
    bool is_merge;
    bool changed;
    uint8_t misfit_sides; /* bit i: a leaf across side i has to be meshed again */
} staging;

static inline staging *staging_of(const map_node *original)
{
    return (staging *)original->staged;
}

/* Hangs an empty, private leaf on a published node. */
scree_status stage_node(map_world *map, map_node *original, staging **result);

/* The private leaf that stands for `leaf`: itself if it is one, or else a new one that shares its chunk. */
scree_status stage_leaf(map_world *map, map_node *leaf, map_node **result);

/* Takes back the stagings that are not marked as changed. */
void drop_unchanged_stagings(map_world *map);

#endif
