/* The brushes that may meet a convex region: what they can leave in it, and which to split it by. */

#ifndef BRUSH_MATTER_CUTTERS_H
#define BRUSH_MATTER_CUTTERS_H

#include "brush/matter/regions.h"
#include "brush/state/staging.h"

/* Seeks the matter that `edit` would change. Without one, seeks the solid of `maker`, which is NULL for the
   void. */
typedef struct cell_query {
    const level_world *level;
    level_view view;
    const brush *edit, *maker;
    bool stops_at_first;
} cell_query;

static inline bool can_make_solid(const level_world *level, const brush *actor)
{
    return (actor->claims & level->rules.solid) != 0;
}

/* A brush, and two balls with one centre. */
typedef struct cutter_shape {
    const brush *source;
    scree_box bounds;
    vec3 center;
    double inner_radius, outer_radius; /* only for a shape with many faces; the first may be negative */
} cutter_shape;

typedef struct cutter {
    const cutter_shape *shape;
    bool holds_region;
    uint8_t urgency; /* how much its effect has to do with what is sought */
    float cover;     /* a guess at how much of the region it holds */
} cutter;

/* The latest comes first. */
typedef struct cutter_list {
    cutter *items;
    uint32_t count;
} cutter_list;

typedef enum verdict {
    NOTHING_SOUGHT,
    ALL_ALIKE, /* and sought */
    UNDECIDED,
} verdict;

scree_status find_cutters(const cell_query *query, scree_box bounds, arena *scratch, cutter_list *cutters);

/* Copies those that may meet a part of their region, by tests that are quick but may let too many pass. */
scree_status narrow_cutters(cutter_list cutters, const polyhedron *part, scree_box bounds, arena *scratch,
                            cutter_list *narrowed);

/* Also drops the cutters that can have no effect. Sets `found` for ALL_ALIKE. */
verdict judge_region(const cell_query *query, cutter_list *cutters, matter *found);

/* After the verdict UNDECIDED, the one to split by. */
uint32_t choose_cutter(cutter_list cutters);

#endif
