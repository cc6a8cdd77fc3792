/* What a game would do with whatever it has loaded or read, and what must then hold. */

#ifndef FUZZ_SUPPORT_USES_H
#define FUZZ_SUPPORT_USES_H

#include "fuzz/target.h"

/* In chunks. It keeps a terrain's update short, whatever its bounds. */
enum {
    TERRAIN_BUDGET = 8
};

/* Its surface is closed, unless it is a terrain that is not whole. */
void assert_world_is_closed(scree_world *world);

/* Updates. A failure must leave the world as it was, and its queue is then discarded. */
bool try_to_update(scree_world *world);

/* Queries it, and edits it beside a copy from its save, which must go on as it does. Then destroys it.
   Each of these accepts NULL, and returns whether it was given anything. */
bool use_world(scree_context *context, scree_world *world);
bool use_structure(scree_context *context, scree_structure *structure);

/* They break a solid, and destroy their argument. */
bool use_solid(scree_context *context, scree_solid *solid);
bool use_pattern(scree_context *context, scree_pattern *pattern);

/* Every index is in range, and every position is finite. */
void assert_mesh_is_readable(const scree_mesh *mesh);
void assert_piece_is_readable(const scree_piece *piece);

/* Each has a name, a colour within range, and images that can be read to their end. */
void assert_materials_are_readable(const scree_model_material *const *materials, uint32_t count);

/* For a Quake map or a save. Returns whether it was read. */
bool read_and_use_scene(const trial *input);

#endif
