/* Boolean operations on regions, for any input. Results live in the arena. */

#ifndef POLYGON_OVERLAY_H
#define POLYGON_OVERLAY_H

#include "polygon/arrangement.h"
#include "polygon/shape.h"

/* What each label becomes inside a shape and outside it. Both tables leave LABEL_OUTSIDE alone. */
typedef struct label_rule {
    const label *inside, *outside;
} label_rule;

/* Applies a shape to a framed region. If the tally's bounds stay empty, nothing changed and `result` is not
 * set. */
scree_status region_overlay(region area, const shape *figure, label_rule rule, arena *scratch, tally *changes,
                            region *result);

/* The same for a framed region that lies wholly on one side of the shape. */
scree_status region_relabel(region area, const label *table, arena *scratch, tally *changes, region *result);

/* Cuts a framed region through `center`, a point inside its box. Quarter i lies right of the centre if
   bit 0 of i is set, and above it if bit 1 is. */
scree_status region_split(region area, grid_box box, grid_point center, arena *scratch, region quarters[4]);

/* Unites regions that share no area but LABEL_OUTSIDE. They need not agree on the vertices of shared sides.
 */
scree_status region_join(const region *parts, uint32_t count, rounding mode, arena *scratch, region *result);

/* Whether edges from an untrusted source make a region that is framed by the box. */
scree_status region_validate(region area, grid_box box, arena *scratch, bool *valid);

#endif
