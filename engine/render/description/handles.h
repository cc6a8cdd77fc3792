/* What an app keeps on the GPU from frame to frame. renderer.h has the calls that make them. */

#ifndef RENDER_DESCRIPTION_HANDLES_H
#define RENDER_DESCRIPTION_HANDLES_H

#include <scree/base.h>

/* Each may be destroyed between any two frames. */
typedef struct material_set material_set;
typedef struct sky_map sky_map;
typedef struct world_batches world_batches;

void material_set_destroy(material_set *materials);
void sky_map_destroy(sky_map *sky);
void world_batches_destroy(world_batches *batches);

/* Takes the feed's changes. Call it after the world's update, and not between begin and end. */
scree_status world_batches_update(world_batches *batches, scree_error *error);

/* The batch that holds the chunk whose cell holds a point, counted from 1, or 0 if there is none. */
uint32_t world_batches_find(const world_batches *batches, scree_vec3 point);

#endif
