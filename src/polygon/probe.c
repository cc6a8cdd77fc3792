/* Each probe is one pass over the edges. */

#include "polygon/probe.h"

#include "core/vector.h"
#include "core/wide.h"

#include <math.h>

#define FINE_STEP ((int64_t)1 << FINE_BITS)

static int64_t fine_coordinate(double steps)
{
    const double limit = GRID_EXTENT + 1.0;
    return (int64_t)floor(fmin(fmax(steps, -limit), limit) * (double)FINE_STEP);
}

fine_point fine_point_at(scree_vec2 steps)
{
    return (fine_point){fine_coordinate(steps.x), fine_coordinate(steps.y)};
}

static int32_t step_below(int64_t fine)
{
    return (int32_t)(fine / FINE_STEP - (fine % FINE_STEP < 0));
}

grid_box fine_box_bounds(fine_box box)
{
    return (grid_box){{step_below(box.min.x), step_below(box.min.y)},
                      {-step_below(-box.max.x), -step_below(-box.max.y)}};
}

/* The sign of the point's orientation to the edge. */
static int side_of(const edge *line, fine_point point)
{
    return wide_compare_products((int64_t)line->to.x - line->from.x, point.y - line->from.y * FINE_STEP,
                                 (int64_t)line->to.y - line->from.y, point.x - line->from.x * FINE_STEP);
}

label probe_point(region area, fine_point point)
{
    int32_t column = step_below(point.x);
    label found = LABEL_OUTSIDE;

    for (const edge *line = area.edges; line < area.edges + area.count && line->from.x <= column; line++)
        if (line->to.x > column && side_of(line, point) >= 0)
            found ^= line->left ^ line->right;

    return found;
}

static bool edge_meets_box(const edge *line, fine_box box)
{
    grid_box around = box_around(line->from, line->to);

    if (around.min.x * FINE_STEP > box.max.x || around.max.x * FINE_STEP < box.min.x ||
        around.min.y * FINE_STEP > box.max.y || around.max.y * FINE_STEP < box.min.y)
        return false;

    bool rising = line->to.y > line->from.y;
    fine_point furthest_left = {rising ? box.min.x : box.max.x, box.max.y};
    fine_point furthest_right = {rising ? box.max.x : box.min.x, box.min.y};

    return side_of(line, furthest_left) >= 0 && side_of(line, furthest_right) <= 0;
}

bool probe_box(region area, fine_box box)
{
    for (const edge *line = area.edges; line < area.edges + area.count; line++)
        if (borders_solid(line) && edge_meets_box(line, box))
            return true;

    return is_solid(probe_point(area, box.min));
}

/* Positive left of the ray. A vertex gets the same answer for each of its edges, in every chunk,
   so no ray slips between two edges. */
static double offset_from_ray(const grid_ray *ray, grid_point point)
{
    return ray->direction.x * (point.y - ray->from.y) - ray->direction.y * (point.x - ray->from.x);
}

static double distance_along_ray(const grid_ray *ray, grid_point point)
{
    return ray->direction.x * (point.x - ray->from.x) + ray->direction.y * (point.y - ray->from.y);
}

bool probe_ray(region area, const grid_ray *ray, ray_hit *hit)
{
    bool found = false;

    for (const edge *line = area.edges; line < area.edges + area.count; line++) {
        double from_offset = offset_from_ray(ray, line->from), to_offset = offset_from_ray(ray, line->to);
        bool enters_right = to_offset > 0;
        label entered = enters_right ? line->right : line->left;

        if ((from_offset > 0) == enters_right || !is_solid(entered))
            continue;

        double near = distance_along_ray(ray, line->from), far = distance_along_ray(ray, line->to);
        double distance = greater(near + (far - near) * (from_offset / (from_offset - to_offset)), 0);

        /* Within a step of the start, whether the edge lies behind it is decided as probe_point does. */
        bool behind =
            distance < 1 && fmin(near, far) < 1 &&
            (fmax(near, far) < -1 || side_of(line, fine_point_at(ray->from)) == (enters_right ? -1 : 1));

        if (behind || distance > hit->distance)
            continue;

        double scale = (enters_right ? 1 : -1) / sqrt(squared_distance(line->from, line->to));
        scree_vec2 normal = {((double)line->from.y - line->to.y) * scale,
                             ((double)line->to.x - line->from.x) * scale};

        *hit = (ray_hit){distance, normal, entered};
        found = true;
    }

    return found;
}
