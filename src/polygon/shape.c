/* Narrowing a shape down to the part that matters to one box. */

#include "polygon/shape.h"

#include "core/error.h"

/* One bit for each side of the box that the point lies beyond, as in Cohen and Sutherland's clipper. */
static uint32_t outcode(grid_box box, grid_point p)
{
    return (uint32_t)((p.x < box.min.x) | (p.x > box.max.x) << 1 | (p.y < box.min.y) << 2 |
                      (p.y > box.max.y) << 3);
}

/* What an edge adds to the winding number of a point that is not on it. */
static int32_t winding_term(grid_point from, grid_point to, grid_point point)
{
    bool rightward = to.x > point.x;

    if ((from.x > point.x) == rightward)
        return 0;

    bool on_left = orientation(from, to, point) > 0;
    return rightward ? on_left : -!on_left;
}

coverage shape_coverage(const shape *figure, grid_box box)
{
    const grid_point *ring = figure->points;
    int32_t winding = 0;

    for (uint32_t r = 0; r < figure->ring_count; r++) {
        uint32_t size = figure->ring_sizes[r];

        for (uint32_t i = 0, before = size - 1; i < size; before = i++) {
            if (segment_meets_box(ring[before], ring[i], box))
                return COVERS_SOME;

            winding += winding_term(ring[before], ring[i], box.min);
        }

        ring += size;
    }

    return winding_is_inside(figure->fill_rule, winding) ? COVERS_ALL : COVERS_NOTHING;
}

/* A run of points that all lie beyond one side shrinks to its first and last. Returns the new size. */
static uint32_t crop_ring(const grid_point *ring, uint32_t size, grid_box box, grid_point *kept)
{
    if (size == 0)
        return 0;

    uint32_t count = 1;
    uint32_t current_code = outcode(box, ring[1 % size]);
    uint32_t run_code = outcode(box, ring[0]) & current_code;

    kept[0] = ring[0];

    for (uint32_t i = 1; i < size; i++) {
        uint32_t next_code = outcode(box, ring[i + 1 < size ? i + 1 : 0]);

        if ((run_code & next_code) == 0) {
            kept[count++] = ring[i];
            run_code = current_code;
        }

        run_code &= next_code;
        current_code = next_code;
    }

    return count;
}

scree_status shape_crop(const shape *figure, grid_box box, arena *scratch, shape *cropped)
{
    grid_point *points = ARENA_ARRAY(scratch, grid_point, figure->point_count);
    uint32_t *ring_sizes = ARENA_ARRAY(scratch, uint32_t, figure->ring_count);
    TRY_MEMORY(points);
    TRY_MEMORY(ring_sizes);

    shape result = {.points = points, .ring_sizes = ring_sizes, .fill_rule = figure->fill_rule};
    const grid_point *ring = figure->points;

    for (uint32_t r = 0; r < figure->ring_count; r++) {
        uint32_t size = crop_ring(ring, figure->ring_sizes[r], box, points + result.point_count);

        if (size >= 3) {
            ring_sizes[result.ring_count++] = size;
            result.point_count += size;
        }

        ring += figure->ring_sizes[r];
    }

    *cropped = result;
    return SCREE_OK;
}

uint32_t shape_points_within(const shape *figure, grid_box box)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < figure->point_count; i++)
        count += box_surrounds(box, figure->points[i]);

    return count;
}
