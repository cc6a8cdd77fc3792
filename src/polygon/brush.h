/* Brushes: small convex shapes, which is what games carve with, and the fast way to apply one. */

#ifndef POLYGON_BRUSH_H
#define POLYGON_BRUSH_H

#include "polygon/region.h"

enum {
    BRUSH_MAX_SIDES = 64, /* one bit of a mask each */
    BRUSH_BANDS = 16,
};

/* The brush's extent along one axis, cut into bands, with masks of the sides that reach into them. */
typedef struct brush_axis {
    uint64_t bands_per_step;          /* with 32 bits of fraction */
    uint64_t begun[BRUSH_BANDS];      /* the sides that start in this band or an earlier one */
    uint64_t unfinished[BRUSH_BANDS]; /* those that end in this band or a later one */
} brush_axis;

typedef struct convex_brush {
    const grid_point *corners; /* counter-clockwise, with the first repeated at the end */
    uint32_t side_count;
    grid_box bounds;
    uint64_t lower_sides; /* those that run to the right */
    brush_axis x, y;

    /* A disc that keeps clear of all sides, by more than an edge can drift (see bend.h). May be empty. */
    grid_point core_center;
    uint64_t core_squared_radius;
} convex_brush;

/* Whether the corners, few enough, make a convex ring that turns clearly left at each.
   corners[count] must repeat the first. */
bool is_brush(const grid_point *corners, uint32_t count);

/* Whether a regular polygon is sure to pass is_brush, however its corners are rounded. With n sides of length
   s and a radius of n^2 steps or more, each turn is at least 8s. Rounding and the test need under 4s + 3. */
static inline bool circle_is_brush(double radius, uint32_t count)
{
    return count <= BRUSH_MAX_SIDES && radius >= count * count;
}

/* The corners must pass is_brush, and are not copied. */
void brush_init(convex_brush *brush, const grid_point *corners, uint32_t count, grid_box bounds);

/* Gives a brush its core, if it was rounded from a regular polygon. */
void brush_note_circle(convex_brush *brush, scree_vec2 center, double radius);

static inline bool brush_core_holds(const convex_brush *brush, grid_point point)
{
    int64_t dx = (int64_t)point.x - brush->core_center.x, dy = (int64_t)point.y - brush->core_center.y;
    return (uint64_t)(dx * dx) + (uint64_t)(dy * dy) < brush->core_squared_radius;
}

static inline uint32_t brush_band(const brush_axis *axis, int32_t start, int32_t coordinate)
{
    return (uint32_t)(((uint64_t)((int64_t)coordinate - start) * axis->bands_per_step) >> 32);
}

/* A mask of every side that meets the box, and a few more. The box must meet the brush's bounds. */
static inline uint64_t brush_sides_near(const convex_brush *brush, grid_box box)
{
    grid_point min = brush->bounds.min, max = brush->bounds.max;

    return brush->x.unfinished[brush_band(&brush->x, min.x, max_int(box.min.x, min.x))] &
           brush->x.begun[brush_band(&brush->x, min.x, min_int(box.max.x, max.x))] &
           brush->y.unfinished[brush_band(&brush->y, min.y, max_int(box.min.y, min.y))] &
           brush->y.begun[brush_band(&brush->y, min.y, min_int(box.max.y, max.y))];
}

/* Whether the point lies inside the brush and on none of its sides. */
static inline bool brush_surrounds(const convex_brush *brush, grid_point point)
{
    if (!box_surrounds(brush->bounds, point))
        return false;

    uint32_t column = brush_band(&brush->x, brush->bounds.min.x, point.x);
    uint32_t row = brush_band(&brush->y, brush->bounds.min.y, point.y);
    bool inside = true;

    /* Of the sides in its column, only a lower one that rises to its row can shut it out, or an upper one
       that falls to it. */
    uint64_t sides =
        brush->x.begun[column] & brush->x.unfinished[column] &
        ((brush->y.unfinished[row] & brush->lower_sides) | (brush->y.begun[row] & ~brush->lower_sides));

    for (; sides; sides &= sides - 1) {
        const grid_point *side = &brush->corners[lowest_bit(sides)];
        inside &= orientation(side[0], side[1], point) > 0;
    }

    return inside;
}

/* Gives the labels inside the brush the values in `table`, as region_overlay would, in a framed region.
   Declines, with `applied` false and the tally spoilt, where rounding needs more care than it takes. */
scree_status region_splice(region area, const convex_brush *brush, const label *table, arena *scratch,
                           tally *changes, region *result, bool *applied);

#endif
