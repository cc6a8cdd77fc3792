/* The built-in level: a desert palace around a court with a pool, in metres. */

#ifndef SANDBOX_CSG_PALACE_H
#define SANDBOX_CSG_PALACE_H

#include <scree/brush.h>

/* Queues its brushes in an empty level. Leaves any failure in `error`, which must not be NULL. */
void build_palace(scree_world *level, scree_error *error);

enum {
    PALACE_SCONCE_COUNT = 12
};

/* Where a torch burns, and a point within the bracket that holds it. */
typedef struct palace_sconce {
    scree_vec3 flame, mount;
} palace_sconce;

palace_sconce palace_sconce_at(uint32_t index);

#endif
