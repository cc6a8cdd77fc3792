/* The inside of a level.

   Each brush has an entry, which a tree finds by its bounds. An entry has a tile for each of its patches,
   most often one, and each tile is a chunk. An update gives the entries that it affects a revision, and
   publishing puts the revisions in their place. */

#ifndef BRUSH_STATE_LEVEL_H
#define BRUSH_STATE_LEVEL_H

#include "brush/surface/patch.h"
#include "core/spatial/box_tree.h"
#include "world/world.h"

typedef struct tile {
    patch *patch;
    scree_mesh *mesh;         /* may have no triangles. In a revision, NULL until it is stitched */
    uint32_t solid_triangles; /* the first so many bound the solid, and the rest liquids */
    uint32_t slot;            /* in the chunk table, once it is published */
} tile;

/* What an entry holds. All of it is owned, the heap block of tiles included. */
typedef struct built_brush {
    brush *brush;
    tile *tiles;
    uint32_t tile_count;
} built_brush;

typedef struct revision revision;

/* The owner of its tiles' chunks, and the item in the trees. */
typedef struct level_entry {
    /* Short cuts into `built`, which save a ray from waiting for the brush and the tiles. They come first,
       where the tree prefetches. */
    const convex *shape;
    const patch *first_patch;

    uint64_t id;
    uint32_t part;
    uint32_t handle;   /* in the published tree */
    built_brush built; /* zero until it is first published */
    revision *revision;
} level_entry;

struct revision {
    level_entry *entry;
    built_brush built; /* without a brush if that is removed */

    bool needs_carving; /* a brush that it may touch has changed */
    bool is_rebuilt;
    bool is_waiting;
    uint32_t staged_handle; /* in the staged tree, or NO_INDEX */

    /* The points that its patches have gained or lost, in a heap block. */
    vec3f *moved_points;
    uint32_t moved_count;
};

/* The state that is neither options nor brushes. */
typedef struct level_state {
    uint32_t void_volume;
    int32_t latest_time; /* that any brush has had, or 0. Edits act at this time */
    uint64_t last_id;
} level_state;

/* Zeroed between updates. Its lists are in the world's update arena. */
typedef struct level_update {
    uint32_t phase;
    bool has_begun;
    bool only_subtracts; /* all that it changes is to add subtracting edits */
    level_state state;
    LIST_OF(revision *) revisions;
    LIST_OF(level_entry *) newcomers; /* in ascending order, unless a snapshot brought them */

    /* The entries whose brushes are new or changed, but for those that are still waiting to go in. */
    box_tree tree;
    LIST_OF(revision *) waiting;

    LIST_OF(revision *) work; /* of the current round */
    uint32_t batch_size;      /* for each of its jobs */
} level_update;

typedef struct level_change level_change;

/* What the level will be after its queue. Worked out again when changes have left the queue. */
typedef struct level_outlook {
    bool is_current;
    uint32_t void_volume;
    uint64_t last_id;

    /* A hash table of the last change to each brush. NULL until it is needed. */
    const level_change **changes;
    uint32_t bits, count;
} level_outlook;

typedef struct level_world {
    scree_world world;
    volume_rules rules;
    double uv_scale, void_thickness;

    level_state state;
    level_entry **entries; /* in ascending order of id, and then of part */
    uint32_t entry_count, entry_capacity;
    box_tree tree;

    level_entry **rebuilt; /* by the last update, in the same order, in its arena */
    uint32_t rebuilt_count;

    level_outlook outlook;
    level_update update;
} level_world;

static inline level_world *as_level(scree_world *world)
{
    return (level_world *)world;
}

static inline const level_world *as_const_level(const scree_world *world)
{
    return (const level_world *)world;
}

static inline bool is_redefined(const revision *revised)
{
    return revised->built.brush != revised->entry->built.brush;
}

/* Refuses NULL, and other kinds of world. */
static inline scree_status require_level(const scree_world *level, scree_error *error)
{
    TRY(REQUIRE(error, level));

    return level->kind->id == SCREE_KIND_LEVEL
               ? SCREE_OK
               : FAIL(error, SCREE_UNSUPPORTED, "the world is not a brush level");
}

static inline scree_status refuse_missing_brush(uint64_t id, scree_error *error)
{
    return FAIL(error, SCREE_INVALID_ARGUMENT, "the level has no brush %llu", (unsigned long long)id);
}

/* How far a chunk's collider may reach beyond its brush. */
static inline double collider_reach(const level_world *level, level_state state)
{
    return is_solid(level->rules, state.void_volume) ? level->void_thickness : 0;
}

#endif
