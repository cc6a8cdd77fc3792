/* Making edits of levels, and measuring their results. */

#include "support/brush/blasts.h"

#include "support/fracture/breaking.h"
#include "support/fracture/colliders.h"

scree_edit sphere_edit(int32_t op, double x, double y, double z, double radius)
{
    return (scree_edit){.op = op, .shape = SCREE_SPHERE, .at = {x, y, z}, .radius = radius};
}

scree_edit box_edit(int32_t op, double x0, double y0, double z0, double x1, double y1, double z1)
{
    return (scree_edit){.op = op, .shape = SCREE_BOX, .at = {x0, y0, z0}, .to = {x1, y1, z1}};
}

scree_edit capsule_edit(int32_t op, vec3 from, vec3 to, double radius)
{
    return (scree_edit){.op = op, .shape = SCREE_CAPSULE, .at = from, .to = to, .radius = radius};
}

vec3 random_point_in(random_stream *random, scree_box box)
{
    double x = random_between(random, box.min.x, box.max.x), y = random_between(random, box.min.y, box.max.y);
    return (vec3){x, y, random_between(random, box.min.z, box.max.z)};
}

scree_edit random_blast(random_stream *random, scree_box within, double size)
{
    const int32_t operations[] = {SCREE_SUBTRACT, SCREE_SUBTRACT, SCREE_SUBTRACT,
                                  SCREE_ADD,      SCREE_XOR,      SCREE_PAINT};
    scree_edit edit = {.op = operations[random_below(random, 6)]};

    edit.shape = (int32_t)random_below(random, 3);
    edit.material = random_below(random, 3);
    edit.radius = random_between(random, size / 8, size / 2);
    edit.segments = 4 * random_below(random, 4);
    edit.at = random_point_in(random, within);

    vec3 reach = random_point_in(random, (scree_box){{0, 0, 0}, {size, size, size}});

    if (edit.shape == SCREE_BOX) {
        edit.at = (vec3){floor(edit.at.x), floor(edit.at.y), floor(edit.at.z)};
        reach = (vec3){floor(reach.x) + 1, floor(reach.y) + 1, -floor(reach.z) - 1};
    }

    edit.to = plus(edit.at, reach);
    return edit;
}

double volume_gained(const scree_edit_result *result)
{
    double gain = 0;

    for (uint32_t i = 0; i < result->amount_count; i++)
        gain += result->amounts[i].added - result->amounts[i].removed;

    for (uint32_t i = 0; i < result->piece_count; i++)
        gain -= data_of_piece(result->pieces[i]).volume;

    return gain;
}

scree_amount amount_of(const scree_edit_result *result, uint32_t material)
{
    for (uint32_t i = 0; i < result->amount_count; i++)
        if (result->amounts[i].material == material)
            return result->amounts[i];

    return (scree_amount){0};
}

double volume_of_colliders(scree_world *level)
{
    mirror physics = mirror_create_collision(level, NULL);
    double volume = 0;

    for (const mirrored_chunk *chunk = NULL; mirror_next(&physics, &chunk);)
        if (hull_count_of(chunk->collider) > 0)
            volume += assert_collider_is_sound(chunk->collider, 255);

    mirror_destroy(&physics);
    return volume;
}

mesh_survey assert_loose_piece_is_sound(const scree_piece *piece)
{
    scree_piece_data data = data_of_piece(piece);
    mesh_survey survey = survey_mesh(data.mesh);

    /* Rounding moves a face by about this much. */
    double step =
        0x1p-20 + 0x1p-22 * (largest_magnitude(data.center) + largest_magnitude(box_size(survey.bounds)));

    assert_int_equal(survey.open_edges, 0);
    assert_that(survey.volume > 0);
    assert_near(data.volume, survey.volume, 1e-6 * step * survey.area);
    assert_near(assert_collider_is_sound(data.collider, 255), survey.volume, 4 * step * survey.area);
    assert_same_place(collider_data_of(data.collider).origin, survey.data.origin, 0);

    for (uint32_t t = 0; t < survey.data.triangle_count; t++) {
        vec3 normal = mesh_normal(&survey.data, survey.data.indices[3 * t]);

        assert_near(length_of(normal), 1, 1e-6);
        assert_that(dot(normal, mesh_area_vector(&survey.data, t)) >
                    -4 * step * length_of(box_size(survey.bounds)));
    }

    return survey;
}
