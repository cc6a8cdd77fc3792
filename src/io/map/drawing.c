/* Collects a drawing's shapes, chooses a grid that suits them, and queues them in a new map. */

#include "io/map/drawing.h"

#include "io/map/page.h"
#include "io/text.h"

#include <math.h>

enum {
    MOST_POINTS = 1 << 25,

    /* A grid loses detail if the drawing or its mean edge spans fewer steps than these. */
    FEWEST_STEPS_ACROSS = 1 << 13,
    FEWEST_STEPS_AN_EDGE = 32,

    /* A grid that is chosen for the drawing has this many times those steps, */
    DETAIL_TO_SPARE = 64,

    /* but reaches at least this many times as far from the origin as the drawing does. */
    ROOM_FOR_EDITS = 2,
};

#define FINEST_RESOLUTION 0x1p-60
#define COARSEST_RESOLUTION 0x1p60

scree_status drawing_add_point(drawing *art, scree_vec2 point)
{
    if (!isfinite(point.x) || !isfinite(point.y))
        return FAIL(&art->in->error, SCREE_OUT_OF_RANGE, "a coordinate is too large to be a finite number");

    if (art->points.count == MOST_POINTS)
        return FAIL(&art->in->error, SCREE_OUT_OF_RANGE, "the shapes have more than the limit of %d points",
                    MOST_POINTS);

    art->open_ring_size++;
    return LIST_PUSH(&art->in->scratch, &art->points, point);
}

scree_status drawing_end_ring(drawing *art)
{
    uint32_t size = art->open_ring_size;
    uint32_t first = art->points.count - size;

    if (size > 1) {
        const scree_vec2 *ring = &art->points.items[first];

        size -= ring[0].x == ring[size - 1].x && ring[0].y == ring[size - 1].y;
    }

    art->open_ring_size = 0;
    art->points.count = size < 3 ? first : first + size;

    if (size < 3)
        return SCREE_OK;

    art->open_shape.ring_count++;
    art->open_shape.point_count += size;
    return LIST_PUSH(&art->in->scratch, &art->ring_sizes, size);
}

scree_status drawing_end_shape(drawing *art, uint32_t material, int32_t fill_rule)
{
    TRY(drawing_end_ring(art));

    drawn_shape shape = art->open_shape;

    shape.material = material;
    shape.fill_rule = fill_rule;
    art->open_shape = (drawn_shape){0};
    return shape.ring_count > 0 ? LIST_PUSH(&art->in->scratch, &art->shapes, shape) : SCREE_OK;
}

uint32_t drawing_name_material(drawing *art, uint64_t name)
{
    uint32_t lowest_free = NO_INDEX;

    for (uint32_t i = 0; i < SCREE_MAX_MATERIALS; i++) {
        if (art->materials[i].used && art->materials[i].name == name)
            return i;

        if (!art->materials[i].used && lowest_free == NO_INDEX)
            lowest_free = i;
    }

    if (lowest_free != NO_INDEX)
        art->materials[lowest_free] = (drawn_material){.used = true, .name = name};

    return lowest_free;
}

scree_box drawing_bounds(const drawing *art)
{
    scree_box box = {0};

    for (uint32_t i = 0; i < art->points.count; i++) {
        scree_vec3 point = {art->points.items[i].x, art->points.items[i].y, 0};

        if (i == 0)
            box = (scree_box){point, point};

        box.min = (scree_vec3){fmin(box.min.x, point.x), fmin(box.min.y, point.y), 0};
        box.max = (scree_vec3){fmax(box.max.x, point.x), fmax(box.max.y, point.y), 0};
    }

    return box;
}

static bool lies_on_default_grid(const drawing *art)
{
    for (uint32_t i = 0; i < art->points.count; i++) {
        double x = art->points.items[i].x / SCREE_MAP_DEFAULT_RESOLUTION;
        double y = art->points.items[i].y / SCREE_MAP_DEFAULT_RESOLUTION;

        if (x != floor(x) || y != floor(y))
            return false;
    }

    return true;
}

static double mean_edge_length(const drawing *art)
{
    const scree_vec2 *ring = art->points.items;
    double sum = 0;

    for (uint32_t r = 0; r < art->ring_sizes.count; r++) {
        uint32_t size = art->ring_sizes.items[r];

        for (uint32_t i = 0, before = size - 1; i < size; before = i++)
            sum += fabs(ring[i].x - ring[before].x) + fabs(ring[i].y - ring[before].y);

        ring += size;
    }

    return sum / art->points.count;
}

/* The finest grid that reaches so far from the origin. */
static double resolution_to_reach(double reach)
{
    double resolution = FINEST_RESOLUTION;

    while (resolution < COARSEST_RESOLUTION && reach > resolution * SCREE_MAP_GRID_LIMIT)
        resolution *= 2;

    return resolution;
}

static double fitting_resolution(const drawing *art, scree_box bounds, double reach)
{
    double roomy = resolution_to_reach(reach * ROOM_FOR_EDITS);
    double resolution = SCREE_MAP_DEFAULT_RESOLUTION;

    if (resolution_to_reach(reach) > resolution)
        return roomy;

    if (art->is_traced || lies_on_default_grid(art))
        return resolution;

    double needed =
        fmin(longer_side(bounds) / FEWEST_STEPS_ACROSS, mean_edge_length(art) / FEWEST_STEPS_AN_EDGE);

    if (resolution > needed)
        while (resolution > needed / DETAIL_TO_SPARE && resolution > roomy)
            resolution /= 2;

    return resolution;
}

static scree_status create_map(const drawing *art, scree_context *context, scree_map_desc desc,
                               scree_world **map)
{
    scree_error *error = &art->in->error;
    scree_box bounds = drawing_bounds(art);
    double reach = fmax(fmax(-bounds.min.x, -bounds.min.y), fmax(bounds.max.x, bounds.max.y));
    char reach_text[NUMBER_TEXT_SIZE], step_text[NUMBER_TEXT_SIZE];

    format_number(reach_text, reach);

    if (reach > COARSEST_RESOLUTION * SCREE_MAP_GRID_LIMIT)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a coordinate of size %s is too large for any map",
                    reach_text);

    if (desc.resolution == 0) {
        desc.resolution = fitting_resolution(art, bounds, reach);
        format_number(step_text, desc.resolution);

        if (desc.resolution > SCREE_MAP_DEFAULT_RESOLUTION)
            report_warning(art->in->report, NO_ELEMENT,
                           "coordinates reach %s, beyond the default grid, so the resolution is %s",
                           reach_text, step_text);
    }

    scree_map_info info;

    *map = scree_map_create(context, &desc, error);
    TRY(scree_map_get_info(*map, &info, error));

    if (info.resolution >= resolution_to_reach(reach))
        return SCREE_OK;

    format_number(step_text, resolution_to_reach(reach));
    return FAIL(error, SCREE_OUT_OF_RANGE, "coordinates reach %s, which needs a resolution of %s or more",
                reach_text, step_text);
}

static scree_status queue_shapes(const drawing *art, scree_world *map)
{
    scree_edit edit = {
        .op = SCREE_ADD,
        .shape = SCREE_POLYGON,
        .points = art->points.items,
        .ring_sizes = art->ring_sizes.items,
    };

    for (uint32_t i = 0; i < art->shapes.count; i++) {
        const drawn_shape *shape = &art->shapes.items[i];

        edit.point_count = shape->point_count;
        edit.ring_count = shape->ring_count;
        edit.material = shape->material;
        edit.fill_rule = shape->fill_rule;

        if (!scree_world_edit(map, &edit, &art->in->error))
            return art->in->error.code;

        edit.points += shape->point_count;
        edit.ring_sizes += shape->ring_count;
    }

    return SCREE_OK;
}

scree_status drawing_make_map(const drawing *art, scree_context *context, const scree_map_desc *desc,
                              scree_world **map)
{
    if (art->shapes.count == 0)
        report_warning(art->in->report, NO_ELEMENT, "nothing in the file is solid, so the map is empty");

    TRY(create_map(art, context, desc ? *desc : (scree_map_desc){0}, map));
    TRY(queue_shapes(art, *map));

    /* Only now, so that an indestructible shape does not resist those that are drawn over it. */
    for (uint32_t i = 0; i < SCREE_MAX_MATERIALS; i++)
        if (art->materials[i].used)
            TRY(scree_world_set_material(*map, i, &art->materials[i].settings, &art->in->error));

    return SCREE_OK;
}
