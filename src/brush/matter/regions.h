/* Convex regions of a level: boxes, what lies around them, and how two regions meet. */

#ifndef BRUSH_MATTER_REGIONS_H
#define BRUSH_MATTER_REGIONS_H

#include "brush/shape/convex.h"
#include "core/space.h"

/* Stands in for infinity: beyond every brush, and within the reach of vertices. */
#define BEYOND_LEVEL (1.5 * SCREE_LEVEL_LIMIT)

typedef LIST_OF(polyhedron) polyhedron_list;

/* Its sides look along -X, +X, -Y, +Y, -Z and +Z, and are in an arena. */
typedef struct exact_box {
    exact_plane *sides;
    bool has_volume;
} exact_box;

/* Rounds a box to fine steps, no further out than BEYOND_LEVEL, and then widens it by `margin` of them.
   With a margin of one step, what touches the given box shares volume with this one. */
scree_status exact_box_create(scree_box box, int64_t margin, arena *scratch, exact_box *result);
scree_status box_to_polyhedron(exact_box box, arena *scratch, polyhedron *shape);
scree_status clip_to_box(polyhedron *shape, exact_box box, arena *scratch);

/* A little wider, with sides that take few bits, unless that would pass the limit of brushes. */
scree_box box_with_room(scree_box box);

/* Around the corners' doubles. */
scree_box corner_bounds(const polyhedron *shape);

/* Wide enough to hold the exact corners too. */
scree_box padded_bounds(scree_box corners);

/* A copy without room to grow, and without the faces that have no edges. */
scree_status polyhedron_pack(const polyhedron *source, arena *memory, polyhedron *packed);

/* Clips `rest` to what is below the plane, and appends what is above, if there is any. */
scree_status peel_off(polyhedron *rest, const exact_plane *plane, arena *scratch, polyhedron_list *peeled);

/* For packed polyhedra: whether they lie against each other, with more than a line in common. */
bool polyhedra_share_area(const polyhedron *a, const polyhedron *b);
scree_status polyhedra_share_volume(const polyhedron *a, const polyhedron *b, arena *scratch, bool *answer);

static inline scree_box box_around_both(scree_box a, scree_box b)
{
    return box_with_point(box_with_point(a, b.min), b.max);
}

/* Inside out if they do not meet. */
static inline scree_box box_in_both(scree_box a, scree_box b)
{
    return (scree_box){{greater(a.min.x, b.min.x), greater(a.min.y, b.min.y), greater(a.min.z, b.min.z)},
                       {lesser(a.max.x, b.max.x), lesser(a.max.y, b.max.y), lesser(a.max.z, b.max.z)}};
}

/* Where to halve a box. */
typedef struct box_cut {
    int axis;
    double coordinate; /* near the middle, with few bits */
    double length;     /* of the box along the axis; 0 if it is too small to halve */
} box_cut;

box_cut cut_across_longest_side(scree_box box);

/* Whether halving, if it goes on, will leave such bounds out of some halves. */
static inline bool is_small_for(const box_cut *cut, const aabb *bounds)
{
    return (double)bounds->max[cut->axis] - bounds->min[cut->axis] < cut->length;
}

#endif
