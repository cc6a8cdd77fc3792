/* Points, boxes and exact tests on the integer grid.

   A point's pixel is the square that rounds to it: [x - 1/2, x + 1/2) by [y - 1/2, y + 1/2).
   Points are ordered by x and then by y, as a sweep line meets them if it leans a little to the left. */

#ifndef POLYGON_GRID_H
#define POLYGON_GRID_H

#include <stdbool.h>
#include <stdint.h>

/* No coordinate is larger in size. */
#define GRID_EXTENT (1 << 30)

typedef struct grid_point {
    int32_t x, y;
} grid_point;

/* Includes its sides. */
typedef struct grid_box {
    grid_point min, max;
} grid_box;

#define EMPTY_GRID_BOX ((grid_box){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}})

static inline int32_t min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int64_t magnitude(int64_t value)
{
    return value < 0 ? -value : value;
}

/* The nearest integer, halves going up, in a form that vectorises. `value` must lie within the grid. */
static inline int32_t round_to_grid(double value)
{
    double raised = value + 0.5;
    double truncated = (int32_t)raised;
    return (int32_t)(truncated + (truncated > raised ? -1.0 : 0.0));
}

/* One number that orders points. */
static inline int64_t point_key(grid_point p)
{
    return p.x * ((int64_t)1 << 32) + p.y;
}

static inline bool same_point(grid_point a, grid_point b)
{
    return (a.x == b.x) & (a.y == b.y);
}

static inline bool point_precedes(const grid_point *a, const grid_point *b)
{
    return point_key(*a) < point_key(*b);
}

/* Positive where c lies left of the line from a to b, zero where it lies on it. This is twice the area of a
   triangle within the grid, so it cannot pass 2^62. */
static inline int64_t orientation(grid_point a, grid_point b, grid_point c)
{
    int64_t abx = (int64_t)b.x - a.x, aby = (int64_t)b.y - a.y;
    int64_t acx = (int64_t)c.x - a.x, acy = (int64_t)c.y - a.y;
    return abx * acy - aby * acx;
}

/* A line from a to b meets the pixel of c only if |orientation(a, b, c)| is at most half of this. */
static inline int64_t taxicab_length(grid_point a, grid_point b)
{
    return magnitude((int64_t)b.x - a.x) + magnitude((int64_t)b.y - a.y);
}

static inline double squared_distance(grid_point a, grid_point b)
{
    double dx = (double)b.x - a.x, dy = (double)b.y - a.y;
    return dx * dx + dy * dy;
}

/* An edge's term in twice the area on its left. Sums wrap on the way, and are right in the end. */
static inline uint64_t shoelace_term(grid_point from, grid_point to)
{
    return (uint64_t)((int64_t)from.x * to.y - (int64_t)from.y * to.x);
}

static inline grid_box box_around(grid_point a, grid_point b)
{
    return (grid_box){{min_int(a.x, b.x), min_int(a.y, b.y)}, {max_int(a.x, b.x), max_int(a.y, b.y)}};
}

static inline grid_box box_union(grid_box a, grid_box b)
{
    return (grid_box){{min_int(a.min.x, b.min.x), min_int(a.min.y, b.min.y)},
                      {max_int(a.max.x, b.max.x), max_int(a.max.y, b.max.y)}};
}

/* `margin` must stay below GRID_EXTENT. */
static inline grid_box box_grown(grid_box box, int32_t margin)
{
    return (grid_box){{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}

static inline bool box_is_empty(grid_box box)
{
    return box.min.x > box.max.x || box.min.y > box.max.y;
}

static inline bool box_holds(grid_box box, grid_point p)
{
    return (p.x >= box.min.x) & (p.x <= box.max.x) & (p.y >= box.min.y) & (p.y <= box.max.y);
}

/* Whether the point is in the box and on none of its sides. */
static inline bool box_surrounds(grid_box box, grid_point p)
{
    return (p.x > box.min.x) & (p.x < box.max.x) & (p.y > box.min.y) & (p.y < box.max.y);
}

static inline bool boxes_meet(grid_box a, grid_box b)
{
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y);
}

/* Whether the segment from a to b, where a precedes b, passes through the pixel of p. */
static inline bool segment_meets_pixel(grid_point a, grid_point b, grid_point p)
{
    if (!box_holds(box_around(a, b), p))
        return false;

    int64_t side = orientation(a, b, p);
    int64_t reach = taxicab_length(a, b);

    if (magnitude(side) > reach)
        return false;

    /* A pixel owns one corner, its lower left, which only a falling segment can graze. */
    return 2 * magnitude(side) < reach || (2 * side == reach && b.y < a.y);
}

/* Whether each segment has an end on either side of the other. */
static inline bool segments_cross(grid_point a, grid_point b, grid_point p, grid_point q)
{
    int64_t p_side = orientation(a, b, p), q_side = orientation(a, b, q);

    if (p_side == 0 || q_side == 0 || (p_side < 0) == (q_side < 0))
        return false;

    int64_t a_side = orientation(p, q, a), b_side = orientation(p, q, b);
    return a_side != 0 && b_side != 0 && (a_side < 0) != (b_side < 0);
}

bool segment_meets_box(grid_point a, grid_point b, grid_box box);

/* The pixel in which the segment from a to b crosses a line, given the orientations of its ends to that
   line, which have opposite signs. Exact, so it does not depend on which of two segments is the line. */
grid_point crossing_pixel(grid_point a, grid_point b, int64_t a_side, int64_t b_side);

#endif
