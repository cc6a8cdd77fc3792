/* Closed rings of points, measured by brute force in doubles: the tests' own idea of a shape. */

#ifndef SUPPORT_MAP_RINGS_H
#define SUPPORT_MAP_RINGS_H

#include <scree/scree.h>

/* A view of somebody else's arrays. */
typedef struct ring_set {
    const scree_vec2 *points;
    const uint32_t *sizes;
    uint32_t point_count, ring_count;
} ring_set;

/* Room for the one ring of a small shape. */
typedef struct ring_storage {
    scree_vec2 points[72];
    uint32_t size;
} ring_storage;

ring_set rings_of_outline(const scree_outline_data *outline);

/* The shape as world.h describes it, before any rounding to the grid. */
ring_set rings_of_edit(const scree_edit *edit, ring_storage *storage);

/* Calls `visit` for each edge of each ring. */
typedef void edge_visitor(scree_vec2 from, scree_vec2 to, void *user);
void rings_visit_edges(ring_set rings, edge_visitor *visit, void *user);

bool rings_contain(ring_set rings, int32_t fill_rule, scree_vec2 point);

/* To the nearest edge; infinite without one. */
double rings_distance(ring_set rings, scree_vec2 point);

/* Positive where c lies left of the line from a to b. */
static inline double twice_triangle_area(scree_vec2 a, scree_vec2 b, scree_vec2 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

#endif
