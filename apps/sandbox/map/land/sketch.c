/* Curves are Catmull-Rom splines. */

#include "sandbox/map/land/sketch.h"

#include "core/trig.h"
#include "core/vector.h"
#include "sandbox/map/land/edits.h"

#define CURVE_STEP 5.0

enum {
    BLOB_KNOTS = 7
};

void sketch_use(sketch *pen, int32_t op, uint32_t material)
{
    pen->op = op;
    pen->material = material;
}

double sketch_random(sketch *pen, double low, double high)
{
    return random_between(&pen->random, low, high);
}

static void sketch_shape(sketch *pen, scree_edit edit)
{
    edit.op = pen->op;
    edit.material = pen->material;
    edit_at_once(pen->map, &edit, pen->error);
}

void sketch_polygon(sketch *pen, const scree_vec2 *points, uint32_t count)
{
    sketch_shape(pen, (scree_edit){.shape = SCREE_POLYGON,
                                   .points = points,
                                   .point_count = count,
                                   .fill_rule = SCREE_NON_ZERO});
}

void sketch_rect(sketch *pen, double left, double bottom, double right, double top)
{
    sketch_shape(pen, (scree_edit){.shape = SCREE_RECT, .at = {left, bottom, 0}, .to = {right, top, 0}});
}

void sketch_line(sketch *pen, scree_vec2 from, scree_vec2 to, double radius)
{
    sketch_shape(
        pen, (scree_edit){
                 .shape = SCREE_CAPSULE, .at = {from.x, from.y, 0}, .to = {to.x, to.y, 0}, .radius = radius});
}

void sketch_disc(sketch *pen, scree_vec2 center, double radius)
{
    sketch_line(pen, center, center, radius);
}

/* From b at 0 to c at 1. */
static double spline_at(double a, double b, double c, double d, double t)
{
    return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

void ring_through(sketch_ring *ring, const scree_vec2 *knots, uint32_t count)
{
    ring->count = 0;

    for (uint32_t i = 0; i < count; i++) {
        scree_vec2 a = knots[(i + count - 1) % count], b = knots[i];
        scree_vec2 c = knots[(i + 1) % count], d = knots[(i + 2) % count];
        uint32_t step_count = 3 + (uint32_t)(length_of((vec3){c.x - b.x, c.y - b.y, 0}) / CURVE_STEP);

        for (uint32_t step = 0; step < step_count && ring->count < MOST_RING_POINTS; step++) {
            double t = (double)step / step_count;

            ring->points[ring->count++] =
                (scree_vec2){spline_at(a.x, b.x, c.x, d.x, t), spline_at(a.y, b.y, c.y, d.y, t)};
        }
    }
}

void sketch_curve(sketch *pen, const scree_vec2 *knots, uint32_t count)
{
    sketch_ring ring;

    ring_through(&ring, knots, count);
    sketch_polygon(pen, ring.points, ring.count);
}

void sketch_lowered(sketch *pen, const sketch_ring *ring, double drop, double wave, double wavelength)
{
    sketch_ring lowered = *ring;

    for (uint32_t i = 0; i < ring->count; i++) {
        double phase = ring->points[i].x / wavelength;
        double unsteady = phase + 0.4 * unit_vector(0.23 * phase).y;

        lowered.points[i].y -= drop + wave * fabs(unit_vector(unsteady / 2).y);
    }

    sketch_polygon(pen, lowered.points, lowered.count);
}

void sketch_blob(sketch *pen, scree_vec2 center, double half_width, double half_height)
{
    scree_vec2 knots[BLOB_KNOTS];
    double start = sketch_random(pen, 0, 1);

    for (uint32_t i = 0; i < BLOB_KNOTS; i++) {
        scree_vec2 way = unit_vector(start + (double)i / BLOB_KNOTS);
        double reach = sketch_random(pen, 0.78, 1.15);

        knots[i] =
            (scree_vec2){center.x + way.x * half_width * reach, center.y + way.y * half_height * reach};
    }

    sketch_curve(pen, knots, BLOB_KNOTS);
}

scree_hit sketch_probe(const sketch *pen, scree_vec2 from, double way)
{
    scree_hit hit = {0};

    scree_world_query_ray(pen->map, &(scree_ray){.from = {from.x, from.y, 0}, .direction = {0, way, 0}}, &hit,
                          pen->error);
    return hit;
}
