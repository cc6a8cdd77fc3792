/* Draws scenery into a map with curves and simple shapes. A failure stays in the error. */

#ifndef SANDBOX_MAP_LAND_SKETCH_H
#define SANDBOX_MAP_LAND_SKETCH_H

#include "core/compiler.h"
#include "core/random.h"

#include <scree/map.h>

enum {
    MOST_RING_POINTS = 2048
};

/* The pen is an operation and a material. */
typedef struct sketch {
    scree_world *map;
    scree_error *error;
    random_stream random;
    int32_t op;
    uint32_t material;
} sketch;

/* Points beyond its room are dropped. */
typedef struct sketch_ring {
    scree_vec2 points[MOST_RING_POINTS];
    uint32_t count;
} sketch_ring;

/* Two arguments: a list of points, and their number. */
#define POINTS(...) (const scree_vec2[]){__VA_ARGS__}, COUNT_OF(((const scree_vec2[]){__VA_ARGS__}))

void sketch_use(sketch *pen, int32_t op, uint32_t material);
double sketch_random(sketch *pen, double low, double high);

void sketch_polygon(sketch *pen, const scree_vec2 *points, uint32_t count);
void sketch_rect(sketch *pen, double left, double bottom, double right, double top);
void sketch_line(sketch *pen, scree_vec2 from, scree_vec2 to, double radius);
void sketch_disc(sketch *pen, scree_vec2 center, double radius);

/* A smooth closed curve through the knots. */
void ring_through(sketch_ring *ring, const scree_vec2 *knots, uint32_t count);
void sketch_curve(sketch *pen, const scree_vec2 *knots, uint32_t count);

/* A ring moved down by `drop`, and by up to `wave` more in scallops of about `wavelength`. */
void sketch_lowered(sketch *pen, const sketch_ring *ring, double drop, double wave, double wavelength);

/* An uneven ellipse. */
void sketch_blob(sketch *pen, scree_vec2 center, double half_width, double half_height);

/* Where a ray first meets the solid; `way` is +1 for up and -1 for down. */
scree_hit sketch_probe(const sketch *pen, scree_vec2 from, double way);

#endif
