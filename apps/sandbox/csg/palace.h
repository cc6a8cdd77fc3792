/* The built-in level: a desert palace around a court with a pool, in metres. */

#ifndef SANDBOX_CSG_PALACE_H
#define SANDBOX_CSG_PALACE_H

#include <scree/brush.h>

/* Queues its brushes in an empty level. Leaves any failure in `error`, which must not be NULL. */
void build_palace(scree_world *level, scree_error *error);

#endif
