/* The seeded generator of rectangles and circles. */

#include "map/map.h"

#include "core/random.h"

#include <math.h>

enum {
    DEFAULT_SHAPE_COUNT = 500,
    MOST_SHAPES = 1 << 24
};

static scree_scatter_desc with_defaults(scree_scatter_desc desc)
{
    if (desc.min.x == 0 && desc.min.y == 0 && desc.max.x == 0 && desc.max.y == 0)
        desc.max = (scree_vec2){5000, 5000};

    if (desc.rectangles == 0 && desc.circles == 0)
        desc.rectangles = desc.circles = DEFAULT_SHAPE_COUNT;

    if (desc.min_size == 0 && desc.max_size == 0) {
        desc.min_size = 10;
        desc.max_size = 300;
    }

    return desc;
}

static bool is_range(double low, double high)
{
    return isfinite(low) && isfinite(high) && low <= high;
}

static scree_status check_desc(const scree_scatter_desc *desc, scree_error *error)
{
    if (!is_range(desc->min.x, desc->max.x) || !is_range(desc->min.y, desc->max.y))
        return FAIL(error, SCREE_INVALID_ARGUMENT,
                    "the box is not finite, or has a minimum above its maximum");

    if (!is_range(desc->min_size, desc->max_size) || desc->min_size < 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT,
                    "the sizes are negative, not finite or in the wrong order");

    if ((uint64_t)desc->rectangles + desc->circles > MOST_SHAPES)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the generator makes at most %d shapes in one call",
                    MOST_SHAPES);

    return SCREE_OK;
}

static scree_edit random_shape(const scree_scatter_desc *desc, int32_t kind, random_stream *random)
{
    scree_edit edit = {.op = SCREE_ADD, .shape = kind, .material = desc->material};

    edit.at.x = random_between(random, desc->min.x, desc->max.x);
    edit.at.y = random_between(random, desc->min.y, desc->max.y);

    if (kind == SCREE_CIRCLE) {
        edit.radius = random_between(random, desc->min_size, desc->max_size);
        return edit;
    }

    double width = random_between(random, desc->min_size, desc->max_size);
    double height = random_between(random, desc->min_size, desc->max_size);

    edit.to = (scree_vec3){edit.at.x + width / 2, edit.at.y + height / 2, 0};
    edit.at = (scree_vec3){edit.at.x - width / 2, edit.at.y - height / 2, 0};
    return edit;
}

scree_status scree_map_scatter(scree_world *map, const scree_scatter_desc *desc, scree_error *error)
{
    scree_scatter_desc shapes = with_defaults(desc ? *desc : (scree_scatter_desc){0});

    TRY(require_map(map, error));
    TRY(check_desc(&shapes, error));

    random_stream random = {shapes.seed};
    edit_queue before = map->queue;
    uint64_t last_id_before = map->last_edit_id;
    scree_error cause = {0};

    for (uint32_t i = 0; i < shapes.rectangles + shapes.circles; i++) {
        scree_edit edit = random_shape(&shapes, i < shapes.rectangles ? SCREE_RECT : SCREE_CIRCLE, &random);

        if (!scree_world_edit(map, &edit, &cause)) {
            edit_queue_truncate(map, &map->queue, before.last, before.count);
            map->last_edit_id = last_id_before;
            return FAIL_AT(error, cause.code, i, "%s", cause.message);
        }
    }

    return SCREE_OK;
}
