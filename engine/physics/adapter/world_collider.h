/* A terrain, a level or a map as static bodies, one for each chunk that is near a dynamic body.

   For each step of the simulation, in this order:

       scree_world_edit(world, &edit, &error);          edits, and whatever makes or moves bodies
       world_collider_update(collider, &error);         in place of scree_world_update

       for (scree_edit_result result; scree_world_next_result(world, &result);)
           rubble_add_pieces(pile, result.pieces, result.piece_count, &matter, NULL, &error);

       simulation_step(sim, &error);
       rubble_update(pile, &error);

   The bodies do not depend on any viewer. A query of the simulation sees only the chunks that have bodies, so
   cast long rays at the world itself. Make a new collider for a simulation that has been restored. */

#ifndef PHYSICS_ADAPTER_WORLD_COLLIDER_H
#define PHYSICS_ADAPTER_WORLD_COLLIDER_H

#include "physics/adapter/body_traits.h"
#include "physics/adapter/piece_frame.h"

#include <scree/world.h>

typedef struct world_collider world_collider;

enum {
    MOST_NAMED_REGIONS = 256
};

typedef struct world_collider_desc {
    piece_frame frame; /* at rest, and with a depth if the world is a map. Its loose pieces need it too */
    body_traits traits;
} world_collider_desc;

typedef struct world_collider_info {
    uint32_t body_count;
    uint32_t region_count; /* that follow bodies */
    uint64_t built_count;  /* bodies made, ever */
} world_collider_info;

/* `desc` may be NULL. Destroy the collider before its simulation and its world. Returns NULL on failure. */
world_collider *world_collider_create(scree_context *context, simulation *sim, scree_world *world,
                                      const world_collider_desc *desc, scree_error *error);

/* Its bodies go with it. */
void world_collider_destroy(world_collider *collider);

world_collider_info world_collider_get_info(const world_collider *collider);

/* From the next update on, what meets this box of the world's space has bodies, whatever is near it.
   `index` is yours to choose, below MOST_NAMED_REGIONS; a NULL box removes the region. */
scree_status world_collider_set_region(world_collider *collider, uint32_t index, const scree_box *box,
                                       scree_error *error);

/* Finds where the dynamic bodies can get to in the next step, updates the world, and brings the chunks'
   bodies up to date. After a failure some ground may be missing: the next update makes up for it, but the
   edits' results have to be read first. */
scree_status world_collider_update(world_collider *collider, scree_error *error);

/* Its first and last part, for those who update the world themselves in between. */
scree_status world_collider_follow_bodies(world_collider *collider, scree_error *error);
scree_status world_collider_take_changes(world_collider *collider, scree_error *error);

#endif
