/* Arrangements: any set of segments, cut so that they meet only at their ends. */

#ifndef POLYGON_ARRANGEMENT_H
#define POLYGON_ARRANGEMENT_H

#include "polygon/region.h"

/* Crossing a segment from right to left adds `winding` to the winding number, and changes the label by
   left ^ right. Both sum where segments coincide, so neither needs the segments to keep their identity. */
typedef struct segment {
    edge line;
    int32_t winding;
    bool settled; /* known to cross no other settled segment */
} segment;

typedef LIST_OF(segment) segment_list;

typedef struct arc {
    edge line;
    int32_t winding;
    uint32_t first, last; /* the indices of its ends */
} arc;

/* The points are in ascending order, and the arcs in the order of a region's edges. */
typedef struct arrangement {
    grid_point *points;
    arc *arcs;
    uint32_t point_count, arc_count;
} arrangement;

typedef enum rounding {
    KEEP_EXACT, /* nothing moves; only for segments that do not cross */
    MAY_ROUND,  /* edges may move by up to half a step in x and in y */
} rounding;

/* Adds a region's edges as settled segments. */
scree_status add_region_segments(segment_list *segments, region area, arena *scratch);

/* Adds an edge of a ring, which has the higher winding number on its left, unless it has no length. */
scree_status add_winding_segment(segment_list *segments, grid_point from, grid_point to, arena *scratch);

/* Sorts the segments in place. None may have zero length. */
scree_status arrange(segment_list *segments, rounding mode, arena *scratch, arrangement *result);

/* Faces are numbered so that 0 is the unbounded one and i + 1 lies left of arc i. Gives the face on the
   right of each arc, which is always 0 or that of an earlier arc.
   One face has many numbers; `same_faces`, if not NULL, receives the sets of those that belong together. */
scree_status find_faces(const arrangement *plane, arena *scratch, uint32_t **right_faces,
                        uint32_t **same_faces);

/* Arranges, finds the faces, and turns each arc's change of label into the labels on its sides. */
scree_status arrange_and_label(segment_list *segments, rounding mode, arena *scratch, arrangement *plane,
                               uint32_t **right_faces);

/* Call for each arc in turn: makes its step in winding number the number on its left, and returns that on its
 * right. */
static inline int32_t resolve_winding(arrangement *plane, const uint32_t *right_faces, uint32_t index)
{
    int32_t right_winding = right_faces[index] > 0 ? plane->arcs[right_faces[index] - 1].winding : 0;

    plane->arcs[index].winding += right_winding;
    return right_winding;
}

/* The region of those arcs that have different labels on their sides, without needless vertices. */
scree_status straighten(const arrangement *plane, rounding mode, arena *scratch, region *result);

#endif
