/* Shapes as rings, with libm's trigonometry so that they share nothing with the library's. */

#include "support/map/rings.h"

#include "core/trig.h"
#include "support/test.h"

#include <math.h>

ring_set rings_of_outline(const scree_outline_data *outline)
{
    return (ring_set){outline->points, outline->ring_sizes, outline->point_count, outline->ring_count};
}

static void add_corner(ring_storage *ring, double x, double y)
{
    assert_that(ring->size < COUNT_OF(ring->points));
    ring->points[ring->size++] = (scree_vec2){x, y};
}

static void add_arc(ring_storage *ring, const scree_edit *edit, scree_vec3 center, double first_angle,
                    uint32_t corner_count)
{
    double step = RADIANS_PER_TURN / (edit->segments ? edit->segments : 32);

    for (uint32_t i = 0; i < corner_count; i++)
        add_corner(ring, center.x + edit->radius * cos(first_angle + i * step),
                   center.y + edit->radius * sin(first_angle + i * step));
}

ring_set rings_of_edit(const scree_edit *edit, ring_storage *storage)
{
    uint32_t segments = edit->segments ? edit->segments : 32;
    scree_vec3 at = edit->at, to = edit->to;

    if (edit->shape == SCREE_POLYGON && edit->ring_sizes)
        return (ring_set){edit->points, edit->ring_sizes, edit->point_count, edit->ring_count};

    if (edit->shape == SCREE_POLYGON)
        return (ring_set){edit->points, &edit->point_count, edit->point_count, 1};

    storage->size = 0;

    if (edit->shape == SCREE_CIRCLE) {
        add_arc(storage, edit, at, 0, segments);
    } else if (edit->shape == SCREE_CAPSULE) {
        double heading = atan2(to.y - at.y, to.x - at.x);

        add_arc(storage, edit, to, heading - RADIANS_PER_TURN / 4, segments / 2 + 1);
        add_arc(storage, edit, at, heading + RADIANS_PER_TURN / 4, segments / 2 + 1);
    } else {
        add_corner(storage, at.x, at.y);
        add_corner(storage, to.x, at.y);
        add_corner(storage, to.x, to.y);
        add_corner(storage, at.x, to.y);
    }

    return (ring_set){storage->points, &storage->size, storage->size, 1};
}

void rings_visit_edges(ring_set rings, edge_visitor *visit, void *user)
{
    const scree_vec2 *points = rings.points;

    for (uint32_t ring = 0; ring < rings.ring_count; ring++) {
        uint32_t size = rings.sizes[ring];

        for (uint32_t i = 0; i < size; i++)
            visit(points[i], points[i + 1 < size ? i + 1 : 0], user);

        points += size;
    }
}

typedef struct probe {
    scree_vec2 point;
    int32_t winding;
    double square_distance;
} probe;

static void wind(scree_vec2 from, scree_vec2 to, void *user)
{
    probe *at = user;
    bool starts_below = from.y <= at->point.y;

    if (starts_below == (to.y <= at->point.y))
        return;

    double side = twice_triangle_area(from, to, at->point);
    at->winding += (starts_below && side > 0) - (!starts_below && side < 0);
}

bool rings_contain(ring_set rings, int32_t fill_rule, scree_vec2 point)
{
    probe at = {.point = point};
    rings_visit_edges(rings, wind, &at);

    switch (fill_rule) {
    case SCREE_EVEN_ODD:
        return at.winding % 2 != 0;
    case SCREE_NON_ZERO:
        return at.winding != 0;
    case SCREE_POSITIVE:
        return at.winding > 0;
    default:
        return at.winding < 0;
    }
}

static void approach(scree_vec2 from, scree_vec2 to, void *user)
{
    probe *at = user;
    scree_vec2 edge = {to.x - from.x, to.y - from.y};
    scree_vec2 offset = {at->point.x - from.x, at->point.y - from.y};

    double along = offset.x * edge.x + offset.y * edge.y;
    double square_length = edge.x * edge.x + edge.y * edge.y;
    double share = along <= 0 ? 0 : fmin(1, along / square_length);

    scree_vec2 gap = {offset.x - share * edge.x, offset.y - share * edge.y};
    at->square_distance = fmin(at->square_distance, gap.x * gap.x + gap.y * gap.y);
}

double rings_distance(ring_set rings, scree_vec2 point)
{
    probe at = {.point = point, .square_distance = INFINITY};
    rings_visit_edges(rings, approach, &at);
    return sqrt(at.square_distance);
}
