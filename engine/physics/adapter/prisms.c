/* A prism is the hull of two copies of its polygon. */

#include "physics/adapter/prisms.h"

#include "core/context.h"
#include "core/error.h"

enum {
    MOST_POLYGON_CORNERS = 8
};

static shape *create_prism(scree_context *context, const scree_collider_data *data, const scree_hull *polygon,
                           float half_depth, scree_error *error)
{
    vec3f corners[2 * MOST_POLYGON_CORNERS];

    if (polygon->triangle_count > 0) {
        error_record(error, SCREE_INVALID_ARGUMENT, NO_ELEMENT, "only the hulls of a map take a depth");
        return NULL;
    }

    for (uint32_t i = 0; i < polygon->point_count; i++) {
        const float *point = data->points + 3 * (size_t)(polygon->first_point + i);

        corners[2 * i] = (vec3f){point[0], point[1], -half_depth};
        corners[2 * i + 1] = (vec3f){point[0], point[1], half_depth};
    }

    return shape_create_hull(context, corners, 2 * polygon->point_count, error);
}

shape *shape_create_prisms(scree_context *context, const scree_collider *collider, double depth,
                           scree_error *error)
{
    scree_collider_data data;

    if (scree_collider_get_data(collider, &data, error) != SCREE_OK)
        return NULL;

    shape_part *parts = heap_allocate(context->memory, data.hull_count, sizeof(shape_part));
    uint32_t made = 0;

    if (!parts) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    for (; made < data.hull_count; made++) {
        shape *prism = create_prism(context, &data, &data.hulls[made], (float)(depth / 2), error);

        if (!prism)
            break;

        parts[made] = (shape_part){prism, IDENTITY_POSE};
    }

    shape *whole = made == data.hull_count ? shape_create_compound(context, parts, made, error) : NULL;

    while (made > 0)
        shape_release(parts[--made].shape);

    heap_free(parts);
    return whole;
}
