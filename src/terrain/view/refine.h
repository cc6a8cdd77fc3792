/* Bringing the octree closer to what its viewers want. */

#ifndef TERRAIN_VIEW_REFINE_H
#define TERRAIN_VIEW_REFINE_H

#include "terrain/store/ground.h"
#include "terrain/view/viewers.h"

typedef enum wish_kind {
    WISH_MERGE, /* a node with more detail than it needs */
    WISH_SHOW,  /* a hidden leaf */
    WISH_SPLIT, /* a shown leaf */
    WISH_KINDS,
} wish_kind;

/* In chunks to mesh. It is kept from one update to the next. */
typedef struct refining_budget {
    uint32_t each_update;       /* 0 for no limit */
    uint32_t debt;              /* by how much the last step overran it */
    uint32_t ahead[WISH_KINDS]; /* how much more each kind of wish has had than the one that had least */
} refining_budget;

/* `is_settled` says that nothing is left to do. After every step, even a failed one, no shown leaf touches a
   refined node of a finer level than its own. */
scree_status refine_for_viewers(octree *tree, const ground *source, const onlookers *watching,
                                refining_budget *budget, arena *scratch, bool *is_settled);

#endif
