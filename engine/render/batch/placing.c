/* The records that place a frame's things. The camera is taken into each one's own space in doubles, so its
   vertices are only turned and scaled once they are small. */

#include "render/batch/placing.h"

#include "render/batch/pool/vertices.h"

#include <float.h>

static affine affine_of_place(vec3 at, const float rotation[4], double scale)
{
    double factor = scale != 0 ? scale : 1;

    return affine_of(at, (versor){rotation[0], rotation[1], rotation[2], rotation[3]},
                     (vec3){factor, factor, factor});
}

affine affine_of_style(const draw_style *style)
{
    affine own = affine_of_place(style->at, style->rotation, style->scale);

    if (!style->parent)
        return own;

    affine outer = transform_to_world(style->parent);

    return affine_product(&outer, &own);
}

/* Gershgorin's bound on the inverse's largest singular value. It is exact for an even scale. */
static double least_stretch(const affine *map)
{
    affine inverse = affine_inverse(map);
    double largest = 0;

    for (int i = 0; i < 3; i++) {
        vec3 axis = inverse.axes[i];
        vec3 products = {dot(axis, inverse.axes[0]), dot(axis, inverse.axes[1]), dot(axis, inverse.axes[2])};

        largest = greater(largest, taxicab_norm(products));
    }

    return 1 / sqrt(largest);
}

static bool fits_floats(vec3 v)
{
    return taxicab_norm(v) <= FLT_MAX;
}

scree_status place_thing(render_frame *frame, drawn_thing *thing, const affine *to_world, bool *is_flattened)
{
    const vec3 *axes = to_world->axes;
    double volume = affine_determinant(to_world);

    /* What rounding can leave of a volume of zero. */
    double trace = 8 * DBL_EPSILON * length_of(axes[0]) * length_of(axes[1]) * length_of(axes[2]);

    if (!affine_is_within(to_world, DBL_MAX))
        return FAIL(&frame->fault, SCREE_INVALID_ARGUMENT,
                    "a draw has a transform that is not finite, or parents that run in a circle");
    if (volume < -trace)
        return FAIL(&frame->fault, SCREE_INVALID_ARGUMENT, "a draw has a transform that mirrors it");

    thing->to_world = *to_world;
    thing->anchor = affine_source_of(to_world, frame->camera.at);
    thing->least_scale = least_stretch(to_world);
    *is_flattened = volume <= trace || !fits_floats(thing->anchor);
    return SCREE_OK;
}

static draw_record record_at(const drawn_thing *thing, const vec3 axes[3], vec3 anchor, uint32_t tint)
{
    uint32_t cloak = (uint32_t)ceilf(thing->style.cloak * UINT16_MAX);
    draw_record record = {.tint = tint, .flags = thing->flags | cloak << DRAW_CLOAK_SHIFT};

    for (int i = 0; i < 3; i++) {
        double coordinate = component(anchor, i);
        vec3f axis = narrow(axes[i]);

        memcpy(record.axes[i], &axis, sizeof axis);
        record.anchor_high[i] = (float)coordinate;
        record.anchor_low[i] = (float)(coordinate - record.anchor_high[i]);
        record.wrapped_anchor[i] =
            (float)wrap_texture_coordinate(coordinate + component(thing->texture_origin, i));
    }

    return record;
}

draw_record record_of_thing(const drawn_thing *thing)
{
    return record_at(thing, thing->to_world.axes, thing->anchor, thing->style.tint);
}

scree_status place_instances(draw_list *draws, drawn_thing *thing, const mesh_instance *instances,
                             uint32_t count)
{
    arena *scratch = &draws->frame->scratch;
    vec3 middle = box_center(thing->mesh.bounds);
    double radius = length_of(box_size(thing->mesh.bounds)) / 2;
    instance_ball *balls = ARENA_ARRAY(scratch, instance_ball, count);
    scree_box bounds = EMPTY_BOX;

    TRY_MEMORY(balls);
    TRY(LIST_RESERVE(scratch, &draws->records, count));

    for (uint32_t i = 0; i < count; i++) {
        const mesh_instance *copy = &instances[i];
        affine own = affine_of_place(copy->at, copy->rotation, copy->scale);
        affine whole = affine_product(&thing->to_world, &own);
        vec3 anchor = affine_source_of(&own, thing->anchor), center = affine_point(&own, middle);
        double reach = copy->scale != 0 ? radius * copy->scale : radius;

        if (!fits_floats(anchor))
            continue;

        balls[thing->instance_count++] = (instance_ball){center, reach};
        bounds = box_with_point(bounds, minus(center, (vec3){reach, reach, reach}));
        bounds = box_with_point(bounds, plus(center, (vec3){reach, reach, reach}));
        draws->records.items[draws->records.count++] =
            record_at(thing, whole.axes, anchor, copy->tint ? copy->tint : thing->style.tint);
    }

    thing->instances = balls;
    thing->mesh.bounds = bounds;
    return SCREE_OK;
}
