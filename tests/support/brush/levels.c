/* Making, changing and questioning levels. */

#include "support/brush/levels.h"

#include <stdlib.h>

scree_world *new_level_on_threads(const scree_level_desc *desc, uint32_t threads)
{
    scree_error error = {0};
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = threads}, &error);
    scree_world *level = scree_level_create(context, desc, &error);

    scree_context_destroy(context);
    assert_no_error(&error);
    return level;
}

scree_world *new_level(const scree_level_desc *desc)
{
    return new_level_on_threads(desc, 1);
}

scree_world *level_through_save(const scree_world *level)
{
    scree_error error = {0};
    saved_world save = save_of(level);
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, &error);
    scree_world *copy = scree_level_load(context, save.bytes, save.size, &error);

    scree_context_destroy(context);
    free(save.bytes);
    assert_no_error(&error);
    return copy;
}

scree_brush_desc shape_brush(int32_t shape, scree_box box, uint32_t segments)
{
    return (scree_brush_desc){.shape = shape, .box = box, .segments = segments, .volume = SCREE_VOLUME_SOLID};
}

scree_brush_desc box_brush(double x0, double y0, double z0, double x1, double y1, double z1)
{
    return shape_brush(SCREE_BRUSH_BOX, (scree_box){{x0, y0, z0}, {x1, y1, z1}}, 0);
}

scree_brush_desc filling(uint32_t volume, scree_brush_desc desc)
{
    desc.action = SCREE_BRUSH_FILL;
    desc.volume = volume;
    return desc;
}

scree_brush_desc converting(uint32_t from_volume, uint32_t volume, scree_brush_desc desc)
{
    desc.action = SCREE_BRUSH_CONVERT;
    desc.from_volume = from_volume;
    desc.volume = volume;
    return desc;
}

scree_brush_desc made_of(uint32_t material, scree_brush_desc desc)
{
    desc.material = material;
    return desc;
}

scree_brush_desc at_time(int32_t time, scree_brush_desc desc)
{
    desc.time = time;
    return desc;
}

/* Spells out the identity, for which all zeros stand. */
static double *transform_of(scree_brush_desc *desc)
{
    double *rows = desc->transform;
    bool is_given = false;

    for (size_t i = 0; i < COUNT_OF(desc->transform); i++)
        is_given |= rows[i] != 0;

    if (!is_given)
        rows[0] = rows[5] = rows[10] = 1;

    return rows;
}

scree_brush_desc moved_by(vec3 step, scree_brush_desc desc)
{
    double *rows = transform_of(&desc);

    for (int axis = 0; axis < 3; axis++)
        rows[4 * axis + 3] += component(step, axis);

    return desc;
}

scree_brush_desc turned_by(double radians, vec3 axis, vec3 pivot, scree_brush_desc desc)
{
    desc = moved_by(scaled(pivot, -1), desc);
    axis = unit(axis);

    for (double *column = desc.transform; column < desc.transform + 4; column++) {
        vec3 given = {column[0], column[4], column[8]}, along = scaled(axis, dot(axis, given));
        vec3 turned = plus(
            along, plus(scaled(minus(given, along), cos(radians)), scaled(cross(axis, given), sin(radians))));

        for (int row = 0; row < 3; row++)
            column[4 * row] = component(turned, row);
    }

    return moved_by(pivot, desc);
}

uint64_t add_brush(scree_world *level, scree_brush_desc desc)
{
    scree_error error = {0};
    uint64_t brush = scree_brush_add(level, &desc, &error);

    assert_no_error(&error);
    assert_int_not_equal(brush, 0);
    return brush;
}

void change_brush(scree_world *level, uint64_t brush, scree_brush_desc desc)
{
    scree_error error = {0};

    scree_brush_change(level, brush, &desc, &error);
    assert_no_error(&error);
}

void remove_brush(scree_world *level, uint64_t brush)
{
    assert_ok(scree_brush_remove(level, brush, NULL));
}

scree_brush_desc desc_of_brush(scree_world *level, uint64_t brush)
{
    scree_brush_desc desc;

    assert_ok(scree_brush_get_desc(level, brush, &desc, NULL));
    return desc;
}

scree_level_info level_info_of(const scree_world *level)
{
    scree_level_info info;

    assert_ok(scree_level_get_info(level, &info, NULL));
    return info;
}

scree_level_sample level_sample_at(const scree_world *level, double x, double y, double z)
{
    scree_level_sample sample;

    assert_ok(scree_level_query_point(level, &(scree_vec3){x, y, z}, &sample, NULL));
    return sample;
}

brush_faces faces_of(const scree_world *level, uint64_t brush)
{
    scree_error error = {0};
    brush_faces faces = {.handle = scree_faces_create(level, brush, &error)};

    scree_faces_get_data(faces.handle, &faces.data, &error);
    assert_no_error(&error);
    return faces;
}

level_survey survey_update(scree_world *level)
{
    update_world(level);

    level_survey survey = survey_level(level);
    assert_int_equal(survey.open_edges, 0);
    return survey;
}

level_survey survey_exact_update(scree_world *level)
{
    level_survey survey = survey_update(level);

    assert_int_equal(survey.t_junctions, 0);
    assert_int_equal(survey.flat_triangles, 0);
    assert_int_equal(survey.doubled_triangles, 0);
    return survey;
}

void finish_level(scree_world *level)
{
    scree_world *copy = level_through_save(level);

    assert_int_equal(hash_of(copy), hash_of(level));
    assert_int_equal(triangle_hash_of(copy), triangle_hash_of(level));
    scree_world_destroy(copy);
    scree_world_destroy(level);
}
