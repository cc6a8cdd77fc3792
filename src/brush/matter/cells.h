/* A level's matter as convex cells, each of one volume and material. */

#ifndef BRUSH_MATTER_CELLS_H
#define BRUSH_MATTER_CELLS_H

#include "brush/matter/regions.h"
#include "brush/state/staging.h"

typedef struct cell {
    polyhedron shape; /* packed. It points to the planes of its region, and of the level's brushes */
    scree_box bounds; /* padded */
    uint8_t volume, material;
} cell;

typedef LIST_OF(cell) cell_list;

/* Seeks the matter that `edit` would change. Without one, seeks the solid of `maker`, which is NULL for the
   void. */
typedef struct cell_query {
    const level_world *level;
    level_view view;
    const brush *edit, *maker;
    bool stops_at_first;
} cell_query;

/* Appends cells that fill what is sought in the region, once. The region lies within the maker, if there is
   one. The cells and their order depend on the region and the set of brushes alone. */
scree_status find_cells(const cell_query *query, const polyhedron *region, arena *scratch, cell_list *found);

/* The same for the part of the maker that lies in a box. */
scree_status find_cells_in_box(const cell_query *query, exact_box box, arena *scratch, cell_list *found);

/* Lists the brushes at a box that can make solid, the latest first, and then NULL if the void is solid. */
scree_status find_solid_makers(const level_world *level, level_view view, scree_box box, arena *scratch,
                               brush_list *makers);

static inline uint32_t void_in_view(const level_world *level, level_view view)
{
    return view == STAGED_BRUSHES ? level->update.state.void_volume : level->state.void_volume;
}

static inline bool has_solid_void(const level_world *level, level_view view)
{
    return is_solid(level->rules, void_in_view(level, view));
}

static inline bool can_make_solid(const level_world *level, const brush *actor)
{
    return (actor->claims & level->rules.solid) != 0;
}

#endif
