/* A map's record of an edit: its shape on the grid, and what an update learns about it. */

#ifndef MAP_EDIT_H
#define MAP_EDIT_H

#include "map/map.h"
#include "polygon/brush.h"
#include "polygon/overlay.h"

/* What an edit has changed in all chunks. Jobs add to it while they read the edit, so it lies apart. */
typedef struct shared_tally {
    char distance[CACHE_LINE_SIZE];
    spin_lock lock;
    tally changes;
    uint64_t areas[];
} shared_tally;

typedef struct map_edit {
    queued_edit queued;
    shape figure;
    grid_box bounds;
    bool is_brush;
    convex_brush brush;

    /* Set afresh by each update that takes the edit. */
    label_rule rule;
    shared_tally *total;

    grid_point points[]; /* and one to spare; then the ring sizes */
} map_edit;

static inline map_edit *as_map_edit(queued_edit *queued)
{
    return (map_edit *)queued;
}

/* Makes the edit's rule and an empty tally, for labels below `label_count`. */
scree_status edit_start(map_edit *edit, uint32_t label_count, arena *memory);

/* Adds what one chunk saw. Integer sums and boxes come out the same in any order of threads. */
void edit_add_changes(map_edit *edit, const tally *changes, uint32_t label_count);

/* Fills in all of a result but the pieces. */
scree_status edit_report(const map_world *map, const map_edit *edit, arena *memory,
                         scree_edit_result *result);

#endif
