/* How much an edit removes and adds of each material. */

#ifndef TERRAIN_EDIT_AMOUNTS_H
#define TERRAIN_EDIT_AMOUNTS_H

#include "terrain/edit/patch.h"
#include "world/world.h"

typedef struct volume_tally {
    double removed[SCREE_MAX_MATERIALS], added[SCREE_MAX_MATERIALS]; /* in cells */
    cell_box bounds; /* of the cells whose surface or materials changed; start it as NO_CELLS */
} volume_tally;

/* Counts the changes in the cells whose first corners lie in a box. All their corners lie in the patch. */
scree_status tally_patch(volume_tally *total, const queued_edit *edit, const sample_patch *patch,
                         const cell_box *cells, arena *scratch);

/* Sets the result's amounts. */
scree_status report_amounts(const volume_tally *total, double cell_size, arena *lasting,
                            scree_edit_result *result);

#endif
