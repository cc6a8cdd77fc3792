/* Probing a region with points, boxes and rays, which need not lie on the grid. */

#ifndef POLYGON_PROBE_H
#define POLYGON_PROBE_H

#include "polygon/region.h"

/* A point in units of 2^-FINE_BITS steps, so that tests against it can still be exact. */
typedef struct fine_point {
    int64_t x, y;
} fine_point;

typedef struct fine_box {
    fine_point min, max;
} fine_box;

enum {
    FINE_BITS = 30
};

/* In grid steps. `direction` has length 1. */
typedef struct grid_ray {
    scree_vec2 from, direction;
} grid_ray;

typedef struct ray_hit {
    double distance;
    scree_vec2 normal;
    label face;
} ray_hit;

/* Rounds down a position in grid steps. One beyond the grid is brought to just beyond it. */
fine_point fine_point_at(scree_vec2 steps);

/* The smallest box on the grid around a fine one. */
grid_box fine_box_bounds(fine_box box);

/* As region_label_at. */
label probe_point(region area, fine_point point);

/* Whether any solid, its boundary included, lies in the box. */
bool probe_box(region area, fine_box box);

/* Whether the ray enters a solid face no further away than `hit->distance`. If so, updates the hit. */
bool probe_ray(region area, const grid_ray *ray, ray_hit *hit);

#endif
