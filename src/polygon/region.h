/* Regions: the plane divided into labelled faces, stored as a sorted list of edges.

   - An edge runs from the earlier point to the later, and has different labels on its two sides.
     Its left is above it, unless it is vertical.
   - Edges meet only at their ends. They are sorted by first point, and then from bottom to top.
   - A framed region fills a box. All around the box lies LABEL_OUTSIDE, which no operation changes, so the
     sides of the box are ordinary edges and a shape never has to be clipped to them.

   There are no rings and no pointers: the order is what a sweep needs, and equal regions have equal bytes. */

#ifndef POLYGON_REGION_H
#define POLYGON_REGION_H

#include "core/sort.h"
#include "polygon/grid.h"

typedef uint16_t label;

enum {
    LABEL_OUTSIDE = 0,
    LABEL_EMPTY = 1,
    LABEL_FIRST_SOLID = 2,
};

typedef struct edge {
    grid_point from, to;
    label left, right;
} edge;

typedef struct region {
    const edge *edges; /* not NULL, even if there are none */
    uint32_t count;
} region;

typedef LIST_OF(edge) edge_list;

static inline region region_of_list(const edge_list *edges)
{
    static const edge unread;

    return (region){edges->items ? edges->items : &unread, edges->count};
}

/* What an operation changed. The tables are indexed by label, and add up twice the area. */
typedef struct tally {
    uint64_t *removed, *added;
    grid_box bounds;
} tally;

enum {
    FRAME_EDGE_COUNT = 4
};

static inline bool is_solid(label face)
{
    return face >= LABEL_FIRST_SOLID;
}

/* LABEL_OUTSIDE is zero. */
static inline bool is_on_frame(const edge *line)
{
    return (uint32_t)line->left * line->right == LABEL_OUTSIDE;
}

static inline bool borders_solid(const edge *line)
{
    return is_solid(line->left | line->right);
}

/* For an edge that starts no further right than the box ends: whether the box around it meets that one. */
static inline bool edge_reaches_box(const edge *line, grid_box box)
{
    return (line->to.x >= box.min.x) & (max_int(line->from.y, line->to.y) >= box.min.y) &
           (min_int(line->from.y, line->to.y) <= box.max.y);
}

/* The edge from a to b with these labels on its sides, turned round if b is the earlier point. */
static inline edge edge_between(grid_point a, grid_point b, label left, label right)
{
    return point_precedes(&a, &b) ? (edge){a, b, left, right} : (edge){b, a, right, left};
}

static inline bool same_edge(const edge *a, const edge *b)
{
    return memcmp(a, b, sizeof(edge)) == 0;
}

static inline bool edge_precedes(const edge *a, const edge *b)
{
    if (a->from.x != b->from.x)
        return a->from.x < b->from.x;

    if (a->from.y != b->from.y)
        return a->from.y < b->from.y;

    return orientation(a->from, a->to, b->to) > 0;
}

DEFINE_SORT(sort_edges, edge, edge_precedes)

/* Gives the sides of an edge new labels, and notes in the tally those that differ from the old. */
static inline void relabel_edge(edge *line, label left, label right, tally *changes)
{
    uint64_t term = shoelace_term(line->from, line->to);

    if (left != line->left) {
        changes->removed[line->left] += term;
        changes->added[left] += term;
    }

    if (right != line->right) {
        changes->removed[line->right] -= term;
        changes->added[right] -= term;
    }

    if (left != line->left || right != line->right)
        changes->bounds = box_union(changes->bounds, box_around(line->from, line->to));

    line->left = left;
    line->right = right;
}

/* The framed region that has one label all over the box. */
region region_of_box(grid_box box, label inside, edge storage[FRAME_EDGE_COUNT]);

/* The label at a point. A point on an edge counts as just right of it or above it. */
label region_label_at(region area, grid_point point);

uint64_t region_twice_solid_area(region area);
grid_box region_solid_bounds(region area);

/* Around the edges that only one of the two has. */
grid_box region_difference_bounds(region a, region b);

/* Writes the indices of the edges on the frame, and returns their number. */
uint32_t find_frame_edges(region area, uint32_t *indices);

/* Writes the region's edges without those at the ascending indices `omitted`, which end with its count, and
   with the sorted edges `fresh` among them. */
void replace_edges(region area, const uint32_t *omitted, region fresh, edge *merged);

/* Joins the edges along a frame that nothing parts any more. */
scree_status join_frame_edges(edge *edges, uint32_t count, arena *scratch, region *result);

#endif
