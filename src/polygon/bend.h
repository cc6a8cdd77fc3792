/* When a crossing may simply be rounded.

   Snap rounding does no more than round the crossings, provided that no edge meets a hot pixel other than
   those of its own ends and crossings. The fast paths establish that for each edge that they bend, with these
   tests, and otherwise leave the work to the arrangement. */

#ifndef POLYGON_BEND_H
#define POLYGON_BEND_H

#include "polygon/region.h"

/* Whether the segment from a to b meets the pixel or its border. */
static inline bool comes_near_pixel(grid_point a, grid_point b, grid_point pixel)
{
    return box_holds(box_around(a, b), pixel) &&
           magnitude(orientation(a, b, pixel)) <= taxicab_length(a, b) / 2;
}

/* Each split may bend an edge again, so after a few it can miss the pixels of the line that it came from.
   Whether both its ends are within 1.5 steps of a line, given their orientations to it and its taxicab
   length.
 */
static inline bool within_drift(int64_t first_side, int64_t second_side, int64_t line_length)
{
    int64_t reach = line_length + line_length / 2;
    return (magnitude(first_side) < reach) & (magnitude(second_side) < reach);
}

/* Whether an edge of the region can bend through the pixel of a crossing on it: no other edge comes near
   that pixel, and the edge sweeps over no vertex on its way. */
bool edge_may_bend(region area, const edge *bent, grid_point pixel);

#endif
