/* The inside of a terrain. Its state is its ground; its chunks are only a view of that. */

#ifndef TERRAIN_TERRAIN_H
#define TERRAIN_TERRAIN_H

#include "terrain/store/ground.h"
#include "world/world.h"

typedef struct terrain_view terrain_view;

typedef struct terrain_world {
    scree_world world;
    field *field;
    ground ground; /* as it was published; owns a reference to the edits */
    terrain_view *view;
} terrain_world;

static inline terrain_world *as_terrain(scree_world *world)
{
    return (terrain_world *)world;
}

static inline const terrain_world *as_const_terrain(const scree_world *world)
{
    return (const terrain_world *)world;
}

/* Refuses NULL, and other kinds of world. */
static inline scree_status require_terrain(const scree_world *terrain, scree_error *error)
{
    TRY(REQUIRE(error, terrain));

    return terrain->kind->id == SCREE_KIND_TERRAIN
               ? SCREE_OK
               : FAIL(error, SCREE_UNSUPPORTED, "the world is not a terrain");
}

/* Makes a terrain without edits. Of `desc`, only the cell size, the bounds and the budget count, and are
   checked. Takes over the field, even on failure. */
scree_status terrain_create(scree_context *context, const scree_terrain_desc *desc, field *source,
                            terrain_world **made, scree_error *error);

/* The functions that make a world a terrain, and need only its ground. See world_kind. */

scree_status terrain_sample(const scree_world *world, scree_vec3 point, scree_sample *sample);
scree_status terrain_cast_ray(const scree_world *world, const scree_ray *ray, scree_hit *hit,
                              scree_error *error);
bool terrain_holds_solid(const scree_world *world, const scree_box *box);
scree_status terrain_build_solid(const scree_world *world, const scree_box *box, arena *scratch,
                                 scree_solid **solid, scree_error *error);
void terrain_save(const scree_world *world, save_writer *writer);

/* The id of the chunk that is drawn at a point, or 0. */
uint64_t terrain_chunk_at(const terrain_world *terrain, scree_vec3 point);

#endif
