/* Updating a world job by job, as a user's own job system would. Each fails the running test on any error. */

#ifndef SUPPORT_DRIVING_H
#define SUPPORT_DRIVING_H

#include "support/map/maps.h"

typedef uint64_t mesh_hasher(scree_world *world);

/* A sum over what some queries answer. Any thread may call it. */
typedef double questioner(const scree_world *world, scree_error *error);

/* Backwards, and with every third job left for the next prepare. Nothing may show before the commit. */
void update_backwards_with_gaps(scree_world *world, mesh_hasher *hash_meshes);

/* On three threads, each of which asks after every job, and must get the answers from before the update. */
void update_while_asking(scree_world *world, questioner *ask);

#endif
