/* The chunks of a world as one mesh, with its mass and its hash. Only chunks that changed are measured again.
 */

#ifndef RULES_MATTER_PATCHWORK_H
#define RULES_MATTER_PATCHWORK_H

#include "physics/shape/shape.h"

#include <scree/feed.h>

/* What a mesh adds to a body that it helps to close. */
typedef struct mesh_tally {
    double volume;
    vec3 moment; /* the volume times its centre */
    uint64_t hash;
} mesh_tally;

/* Zeroed is empty. */
typedef struct patchwork {
    scree_feed *feed;
    struct patchwork_chunk *chunks; /* by the index in their ids */
    uint32_t room;
} patchwork;

mesh_tally tally_of_mesh(const scree_mesh *mesh);

/* Of the world's last update. All depends on its state alone, and not on how it came to that. A failure
   leaves the patchwork empty, to start again. */
scree_status patchwork_join(patchwork *work, scree_context *context, scree_world *world, scree_mesh **mesh,
                            mesh_tally *tally, scree_error *error);

/* Of the mesh that it last joined. Returns NULL for want of memory; free them with heap_free. */
triangle_run *patchwork_list_runs(const patchwork *work, heap *memory, uint32_t *count);

/* Before its world is destroyed. */
void patchwork_clear(patchwork *work);

#endif
