/* Regions of a collision feed that follow moving boxes. Any number of boxes can be followed. */

#ifndef PHYSICS_ADAPTER_FOLLOWED_REGIONS_H
#define PHYSICS_ADAPTER_FOLLOWED_REGIONS_H

#include "core/index_table.h"

#include <scree/feed.h>

enum {
    REGION_LINGER = 120 /* rounds for which a region outlasts the last box in it */
};

typedef struct followed_region {
    int64_t tile[3];
    scree_box box;
    uint32_t last_round; /* in which it was needed */
} followed_region;

typedef struct followed_regions {
    scree_feed *feed;
    uint32_t first_index; /* the feed's regions from this one on are ours */
    double finest_tile, tile;
    uint32_t round;
    bool overflowed; /* a box of this round found no region */

    arena memory;
    LIST_OF(followed_region) list;
    index_table by_tile;
} followed_regions;

/* Boxes whose centres lie in one cube of side `tile` share a region. Free them after a failure too. */
scree_status followed_regions_start(followed_regions *regions, heap *memory, scree_feed *feed,
                                    uint32_t first_index, double tile);
void followed_regions_free(followed_regions *regions);

/* Calls followed_regions_cover for each box, and passes on a failure. It may be called more than once. */
typedef scree_status box_lister(void *user, followed_regions *regions, scree_error *error);

/* One round: covers all the boxes, and lets go of the regions that have long been without one. */
scree_status followed_regions_update(followed_regions *regions, box_lister *list_boxes, void *user,
                                     scree_error *error);

scree_status followed_regions_cover(followed_regions *regions, scree_box box, scree_error *error);

#endif
