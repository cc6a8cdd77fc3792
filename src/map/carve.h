/* The first round of an update: applying edits to leaves, and splitting and merging those. */

#ifndef MAP_CARVE_H
#define MAP_CARVE_H

#include "map/edit.h"
#include "map/staging.h"

/* Stages each leaf that the edit may change, and adds the edit to its strokes. Adds to `cost`. */
scree_status deal_edit(map_world *map, map_edit *edit, uint64_t *cost);

/* Stages up to `most` mergeable nodes, none of whose children is staged. */
scree_status stage_merges(map_world *map, uint32_t most);

/* One job: the strokes of a staging, or its merge. */
scree_status carve_staging(const map_world *map, staging *stage, arena *scratch);

/* Gives a private leaf a new region. */
scree_status leaf_set_region(map_node *leaf, region area, arena *scratch);

/* Shares out a private leaf's chunk among four new children. */
scree_status leaf_split(map_node *leaf, arena *scratch);

#endif
