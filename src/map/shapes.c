/* Rounding an edit's shape to the grid. Each corner is rounded once, from its exact place. */

#include "map/edit.h"

#include "core/space.h"
#include "core/trig.h"
#include "map/kind.h"

#include <math.h>

enum {
    DEFAULT_SEGMENTS = 32,
    FEWEST_SEGMENTS = 3
};

static uint32_t segments_of(const scree_edit *edit)
{
    return edit->segments ? edit->segments : DEFAULT_SEGMENTS;
}

static uint32_t segments_of_cap(const scree_edit *edit)
{
    return (segments_of(edit) + 1) / 2;
}

static bool is_circle(const scree_edit *edit)
{
    return edit->shape == SCREE_CIRCLE ||
           (edit->shape == SCREE_CAPSULE && edit->at.x == edit->to.x && edit->at.y == edit->to.y);
}

static scree_status check_reach(const map_world *map, double x, double y, double radius, int64_t element,
                                scree_error *error)
{
    double limit = SCREE_MAP_GRID_LIMIT * map->options.resolution;

    if (fabs(x) + radius <= limit && fabs(y) + radius <= limit)
        return SCREE_OK;

    if (!isfinite(x) || !isfinite(y))
        return FAIL_AT(error, SCREE_INVALID_ARGUMENT, element, "point %lld is not finite",
                       (long long)element);

    return FAIL_AT(error, SCREE_OUT_OF_RANGE, element,
                   "the shape at (%g, %g) reaches beyond the map's limit of %.9g at a resolution of %g", x, y,
                   limit, map->options.resolution);
}

static scree_status check_rings(const scree_edit *edit, scree_error *error)
{
    uint64_t total = 0;

    if (edit->ring_count > SCREE_MAX_POLYGON_POINTS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%u rings are more than the limit of %d", edit->ring_count,
                    SCREE_MAX_POLYGON_POINTS);

    for (uint32_t i = 0; i < edit->ring_count; i++)
        total += edit->ring_sizes[i];

    if (total != edit->point_count)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the rings hold %llu points, but the polygon has %u",
                    (unsigned long long)total, edit->point_count);

    return SCREE_OK;
}

static scree_status check_polygon(const map_world *map, const scree_edit *edit, scree_error *error)
{
    if (edit->fill_rule < SCREE_EVEN_ODD || edit->fill_rule > SCREE_NEGATIVE)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "%d is not a fill rule", edit->fill_rule);

    if (edit->point_count > SCREE_MAX_POLYGON_POINTS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%u points are more than the limit of %d", edit->point_count,
                    SCREE_MAX_POLYGON_POINTS);

    if (edit->point_count > 0)
        TRY(REQUIRE(error, edit->points));

    if (edit->ring_sizes)
        TRY(check_rings(edit, error));

    for (uint32_t i = 0; i < edit->point_count; i++)
        TRY(check_reach(map, edit->points[i].x, edit->points[i].y, 0, i, error));

    return SCREE_OK;
}

static scree_status check_shape(const map_world *map, const scree_edit *edit, scree_error *error)
{
    if (edit->shape == SCREE_POLYGON)
        return check_polygon(map, edit, error);

    double radius = edit->shape == SCREE_RECT ? 0 : edit->radius;

    if (edit->shape != SCREE_RECT &&
        (segments_of(edit) < FEWEST_SEGMENTS || edit->segments > SCREE_MAX_SEGMENTS))
        return FAIL(error, SCREE_OUT_OF_RANGE, "a circle has from %d to %d segments, not %u", FEWEST_SEGMENTS,
                    SCREE_MAX_SEGMENTS, edit->segments);

    if (edit->shape != SCREE_CIRCLE)
        TRY(check_reach(map, edit->to.x, edit->to.y, radius, NO_ELEMENT, error));

    return check_reach(map, edit->at.x, edit->at.y, radius, NO_ELEMENT, error);
}

static scree_status prepare_unit_circle(map_world *map, uint32_t segments)
{
    if (map->unit_circle_segments == segments)
        return SCREE_OK;

    scree_vec2 *corners = heap_allocate(map->world.memory, segments, sizeof(scree_vec2));
    TRY_MEMORY(corners);

    for (uint32_t i = 0; i < segments; i++)
        corners[i] = unit_vector((double)i / segments);

    heap_free(map->unit_circle);
    map->unit_circle = corners;
    map->unit_circle_segments = segments;
    return SCREE_OK;
}

static grid_point nearest_grid_point(double x, double y)
{
    return (grid_point){round_to_grid(x), round_to_grid(y)};
}

static void trace_circle(const map_world *map, const scree_edit *edit, grid_point *points)
{
    const scree_vec2 *unit = map->unit_circle;
    scree_vec2 center = in_steps(map, edit->at);
    double radius = edit->radius * map->steps_per_unit;
    size_t count = map->unit_circle_segments;

    for (size_t i = 0; i < count; i++)
        points[i] = nearest_grid_point(center.x + radius * unit[i].x, center.y + radius * unit[i].y);
}

static void trace_capsule(const map_world *map, const scree_edit *edit, grid_point *points)
{
    scree_vec2 start = in_steps(map, edit->at), end = in_steps(map, edit->to);
    scree_vec2 heading = normalized((scree_vec2){edit->to.x - edit->at.x, edit->to.y - edit->at.y});
    double radius = edit->radius * map->steps_per_unit;
    uint32_t cap_size = segments_of_cap(edit) + 1;

    for (uint32_t i = 0; i < cap_size; i++) {
        scree_vec2 unit = map->unit_circle[i];
        double x = radius * (unit.x * heading.y + unit.y * heading.x);
        double y = radius * (unit.y * heading.y - unit.x * heading.x);

        points[i] = nearest_grid_point(end.x + x, end.y + y);
        points[cap_size + i] = nearest_grid_point(start.x - x, start.y - y);
    }
}

static void trace_rectangle(const map_world *map, const scree_edit *edit, grid_point *points)
{
    scree_vec2 at = in_steps(map, edit->at), to = in_steps(map, edit->to);
    grid_box box = box_around(nearest_grid_point(at.x, at.y), nearest_grid_point(to.x, to.y));

    points[0] = box.min;
    points[1] = (grid_point){box.max.x, box.min.y};
    points[2] = box.max;
    points[3] = (grid_point){box.min.x, box.max.y};
}

/* A lone clockwise ring is turned round where the fill rule cannot tell, so that it can serve as a brush. */
static void trace_polygon(const map_world *map, const scree_edit *edit, uint32_t ring_count,
                          grid_point *points)
{
    uint32_t count = edit->point_count;

    for (uint32_t i = 0; i < count; i++)
        points[i] = nearest_grid_point(edit->points[i].x * map->steps_per_unit,
                                       edit->points[i].y * map->steps_per_unit);

    if (ring_count != 1 || count < 3 || count > BRUSH_MAX_SIDES || edit->fill_rule > SCREE_NON_ZERO ||
        orientation(points[0], points[1], points[2]) >= 0)
        return;

    for (uint32_t i = 0, j = count - 1; i < j; i++, j--) {
        grid_point point = points[i];
        points[i] = points[j];
        points[j] = point;
    }
}

static scree_status allocate_edit(map_world *map, const scree_edit *edit, map_edit **result)
{
    bool has_rings = edit->shape == SCREE_POLYGON && edit->ring_sizes;
    uint32_t ring_count = has_rings ? edit->ring_count : 1;
    uint32_t point_count = edit->shape == SCREE_POLYGON ? edit->point_count : 4;

    if (is_circle(edit)) {
        point_count = segments_of(edit);
        TRY(prepare_unit_circle(map, point_count));
    } else if (edit->shape == SCREE_CAPSULE) {
        point_count = 2 * (segments_of_cap(edit) + 1);
        TRY(prepare_unit_circle(map, 2 * segments_of_cap(edit)));
    }

    map_edit *record = heap_allocate(map->world.memory, 1,
                                     sizeof(map_edit) + ((uint64_t)point_count + 1) * sizeof(grid_point) +
                                         (uint64_t)ring_count * sizeof(uint32_t));
    TRY_MEMORY(record);

    uint32_t *ring_sizes = (uint32_t *)(record->points + point_count + 1);
    int32_t fill_rule = edit->shape == SCREE_POLYGON ? edit->fill_rule : SCREE_POSITIVE;

    for (uint32_t i = 0; i < ring_count; i++)
        ring_sizes[i] = has_rings ? edit->ring_sizes[i] : point_count;

    record->figure = (shape){record->points, ring_sizes, point_count, ring_count, fill_rule};
    *result = record;
    return SCREE_OK;
}

static void classify_shape(const map_world *map, const scree_edit *edit, map_edit *record)
{
    double radius = edit->radius * map->steps_per_unit;
    const shape *figure = &record->figure;
    grid_box bounds = EMPTY_GRID_BOX;

    for (uint32_t i = 0; i < figure->point_count; i++)
        bounds = box_union(bounds, (grid_box){record->points[i], record->points[i]});

    record->bounds = bounds;
    record->is_brush = false;

    if (figure->ring_count == 1 && figure->point_count > 0 && figure->fill_rule != SCREE_NEGATIVE) {
        record->points[figure->point_count] = record->points[0];
        record->is_brush = (is_circle(edit) && circle_is_brush(radius, figure->point_count)) ||
                           is_brush(record->points, figure->point_count);
    }

    if (record->is_brush)
        brush_init(&record->brush, record->points, figure->point_count, bounds);

    if (record->is_brush && is_circle(edit))
        brush_note_circle(&record->brush, in_steps(map, edit->at), radius);
}

scree_status map_take_edit(scree_world *world, const scree_edit *edit, queued_edit **record,
                           scree_error *error)
{
    map_world *map = as_map(world);
    map_edit *taken;

    TRY(check_shape(map, edit, error));
    TRY(allocate_edit(map, edit, &taken));

    if (is_circle(edit))
        trace_circle(map, edit, taken->points);
    else if (edit->shape == SCREE_CAPSULE)
        trace_capsule(map, edit, taken->points);
    else if (edit->shape == SCREE_RECT)
        trace_rectangle(map, edit, taken->points);
    else
        trace_polygon(map, edit, taken->figure.ring_count, taken->points);

    classify_shape(map, edit, taken);
    *record = &taken->queued;
    return SCREE_OK;
}
