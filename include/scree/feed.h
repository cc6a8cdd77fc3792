/* Feeds: how a renderer, a physics engine or a network layer learns which chunks changed.

   Each consumer has its own feed and reads it at its own pace. However many updates have passed, a feed
   reports a chunk once, as it is now. A new feed starts with every chunk.
   It belongs to the thread that drives its world, and is destroyed with the world at the latest. */

#ifndef SCREE_FEED_H
#define SCREE_FEED_H

#include "world.h"

SCREE_BEGIN_DECLARATIONS

typedef struct scree_feed scree_feed;

#define SCREE_MAX_FEED_REGIONS 4096

enum {
    SCREE_CHUNK_ADDED = 1,
    SCREE_CHUNK_CHANGED = 2,
    SCREE_CHUNK_REMOVED = 3,
};

typedef struct scree_change {
    int32_t kind; /* SCREE_CHUNK_ADDED and the like */

    /* Never 0, and never given to another chunk of this world. Its low 32 bits are a small index, fit for
       an array of your own: a feed removes one chunk before it adds another with the same index. */
    uint64_t chunk;

    /* NULL for a removed chunk. Valid until the next update, commit or restore, unless you retain it. */
    scree_mesh *mesh;
    scree_box bounds; /* the chunk's cell; zero for a removed chunk */
} scree_change;

/* A feed for drawing, which leaves out chunks that have no triangles. */
SCREE_API scree_feed *scree_feed_create(scree_world *world, scree_error *error);

/* A feed for collision. It holds the chunks that meet its regions, at full detail, and none until it has a
   region. It also reports a chunk whose collider changed with a neighbour, as its ghost vertices may. */
SCREE_API scree_feed *scree_feed_create_collision(scree_world *world, scree_error *error);

/* Sets or moves a region of a collision feed. `index` is yours to choose, below SCREE_MAX_FEED_REGIONS;
   a NULL box removes the region. A terrain loads it in the next update.
   SCREE_UNSUPPORTED for a feed for drawing. */
SCREE_API scree_status scree_feed_set_region(scree_feed *feed, uint32_t index, const scree_box *box,
                                             scree_error *error);

/* Gives the next change, or false when the consumer is up to date. */
SCREE_API bool scree_feed_next(scree_feed *feed, scree_change *change);

SCREE_API void scree_feed_destroy(scree_feed *feed);

SCREE_END_DECLARATIONS

#endif
