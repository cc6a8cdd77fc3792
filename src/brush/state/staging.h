/* Finding brushes, and staging changes to them beside the published ones. Only one thread stages at a time.
 */

#ifndef BRUSH_STATE_STAGING_H
#define BRUSH_STATE_STAGING_H

#include "brush/state/level.h"

typedef enum level_view {
    PUBLISHED_BRUSHES,
    STAGED_BRUSHES, /* call staging_settle after staging, before this is searched */
} level_view;

static inline const built_brush *entry_in_view(const level_entry *entry, level_view view)
{
    return view == STAGED_BRUSHES && entry->revision ? &entry->revision->built : &entry->built;
}

static inline uint32_t void_in_view(const level_world *level, level_view view)
{
    return view == STAGED_BRUSHES ? level->update.state.void_volume : level->state.void_volume;
}

static inline bool has_solid_void(const level_world *level, level_view view)
{
    return is_solid(level->rules, void_in_view(level, view));
}

/* Visits the entries whose brushes' bounds meet the box. Returns false if told to end. */
bool level_search(const level_world *level, level_view view, aabb box, box_visitor *visit, void *user);

/* Appends those brushes, in no particular order. */
scree_status level_find_brushes(const level_world *level, level_view view, aabb box, arena *scratch,
                                brush_list *found);

/* The index of the first published entry with this id or a higher one. */
uint32_t level_locate(const level_world *level, uint64_t id);

/* The same in any ascending list of entries. */
uint32_t locate_entry(level_entry *const *entries, uint32_t count, uint64_t id);

/* The tile with this cell, or NULL. The search starts at `*hint`, and leaves that after the tile. */
tile *find_tile(const built_brush *built, const scree_box *cell, uint32_t *hint);

/* Starts the staged state as a copy of the published one, unless that has been done. */
void staging_begin(level_world *level);

/* Stages a new brush, in the place of `entry`'s unless that is NULL; or, without a brush, a removal.
   Takes a reference. `staged` may be NULL. */
scree_status stage_brush(level_world *level, level_entry *entry, brush *replacement, revision **staged);

/* Gives an entry a revision with the brush that it has and no tiles yet, unless it has one. */
scree_status stage_for_carving(level_world *level, level_entry *entry);

/* Gives an entry a revision with the brush and the tiles that it has, unless it has one. */
scree_status stage_copy(level_world *level, level_entry *entry);

/* Puts the brushes that have been staged into the staged tree. */
scree_status staging_settle(level_world *level, arena *scratch);

/* Copies the tiles, and takes references. On failure `copy` is zero. */
scree_status built_brush_copy(const built_brush *source, heap *memory, built_brush *copy);
void built_brush_release(built_brush *built);

#endif
