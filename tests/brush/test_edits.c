/* Edits of a level: their shapes, and what they report. */

#include "support/brush/blasts.h"
#include "support/fracture/breaking.h"

#include <stdlib.h>

#define PI 3.141592653589793

static const scree_box wall_bounds = {{0, 0, 0}, {16, 8, 2}};

/* Material 1 up to x = 8, and material 2 beyond. */
static scree_world *new_wall(void)
{
    scree_world *level = new_level(NULL);

    add_brush(level, made_of(1, box_brush(0, 0, 0, 10, 8, 2)));
    add_brush(level, made_of(2, box_brush(8, 0, 0, 16, 8, 2)));
    update_world(level);
    return level;
}

static void assert_amount(const scree_edit_result *result, uint32_t material, double removed, double added)
{
    assert_near(amount_of(result, material).removed, removed, 1e-9);
    assert_near(amount_of(result, material).added, added, 1e-9);
}

static void assert_changes_nothing(scree_world *level, scree_edit edit)
{
    uint64_t brush_count = level_info_of(level).brush_count;
    scree_edit_result result = apply_edit(level, edit);

    assert_false(result.has_changed);
    assert_int_equal(result.amount_count, 0);
    assert_same_place(result.bounds.max, result.bounds.min, 0);
    assert_int_equal(level_info_of(level).brush_count, brush_count);
}

static void assert_has_true_volume(scree_edit edit)
{
    double length = edit.shape == SCREE_CAPSULE ? length_of(minus(edit.to, edit.at)) : 0;
    double volume = PI * edit.radius * edit.radius * (edit.radius * 4 / 3 + length);
    scree_world *level = new_level(NULL);
    scree_edit_result result = apply_edit(level, edit);

    assert_near(volume_gained(&result) / volume, 1, 1e-3);
    scree_world_destroy(level);
}

TEST(round_shapes_have_the_true_volume)
{
    random_stream random = {1};

    for (uint32_t i = 0; i < 150; i++) {
        double radius = pow(10, random_between(&random, -5, 4));
        double far = i % 3 ? 10 * radius : lesser(1e7, 1e6 * radius),
               length = radius * pow(10, random_between(&random, -4, 2));
        vec3 at = random_point_in(&random, (scree_box){{-far, -far, -far}, {far, far, far}});
        vec3 along = random_point_in(&random, (scree_box){{-1, -1, -1}, {1, 1, 1}});
        scree_edit edit =
            capsule_edit(SCREE_ADD, at, plus(at, scaled(i % 5 ? along : (vec3){0, 1, 0}, length)), radius);

        edit.shape = i % 2 ? SCREE_CAPSULE : SCREE_SPHERE;
        edit.segments = i < 64 ? 3 + i : 0;
        assert_has_true_volume(edit);
    }

    assert_has_true_volume(capsule_edit(SCREE_ADD, (vec3){1, 2, 3}, (vec3){1, 2, 3}, 2));
    assert_has_true_volume(capsule_edit(SCREE_ADD, (vec3){-9e5, 2, 3}, (vec3){7e5, 3e5, -1e5}, 0.25));
    assert_has_true_volume(sphere_edit(SCREE_ADD, 0, 0, 0, 1.6e7));
}

TEST(a_sphere_is_round_and_symmetric_and_has_the_faces_asked_for)
{
    const uint32_t segments[] = {0, 3, 8, 21, 60, 1000}, face_counts[] = {66, 6, 18, 146, 902, 902};

    for (size_t i = 0; i < COUNT_OF(segments); i++) {
        scree_world *level = new_level(NULL);
        scree_edit edit = with_material(7, sphere_edit(SCREE_ADD, 3, -5, 8, 2));

        edit.segments = segments[i];

        scree_box bounds = apply_edit(level, edit).bounds;
        level_triangles triangles = triangles_of(level);

        assert_int_equal(level_info_of(level).fragment_count, face_counts[i]);
        assert_same_place(box_center(bounds), edit.at, 1e-12);
        assert_near(box_size(bounds).y, box_size(bounds).x, 1e-12);
        assert_near(box_size(bounds).z, box_size(bounds).x, 1e-12);

        for (uint32_t t = 0; t < triangles.count; t++) {
            assert_int_equal(triangles.items[t].material, 7);
            assert_near(length_of(minus(triangles.items[t].corners[0], edit.at)), 2, 6.0 / face_counts[i]);
        }

        free(triangles.items);
        finish_level(level);
    }
}

TEST(shapes_that_a_level_cannot_take_are_refused)
{
    const scree_vec2 triangle[] = {{0, 0}, {1, 0}, {0, 1}};
    scree_world *level = new_level(NULL);

    assert_edit_refused(level, polygon_edit(SCREE_ADD, triangle, 3), SCREE_UNSUPPORTED);
    assert_edit_refused(level, sphere_edit(SCREE_ADD, 0, 0, 0, 0), SCREE_INVALID_ARGUMENT);
    assert_edit_refused(level, capsule_edit(SCREE_ADD, (vec3){0}, (vec3){1, 1, 1}, 1e-300),
                        SCREE_INVALID_ARGUMENT);
    assert_edit_refused(level, box_edit(SCREE_ADD, 0, 0, 0, 1, 1e-11, 1), SCREE_INVALID_ARGUMENT);
    assert_edit_refused(level, box_edit(SCREE_ADD, 0, 0, 0, 1, 1, -SCREE_LEVEL_LIMIT - 1.0),
                        SCREE_OUT_OF_RANGE);
    assert_edit_refused(level, sphere_edit(SCREE_ADD, SCREE_LEVEL_LIMIT, 0, 0, 1), SCREE_OUT_OF_RANGE);
    assert_edit_refused(level, sphere_edit(SCREE_ADD, 0, 0, 0, 1e300), SCREE_OUT_OF_RANGE);
    assert_edit_refused(level, capsule_edit(SCREE_ADD, (vec3){0}, (vec3){1e300, 0, 0}, 1),
                        SCREE_OUT_OF_RANGE);
    assert_edit_refused(level, (scree_edit){.radius = 1, .segments = 2}, SCREE_OUT_OF_RANGE);
    assert_edit_refused(level, (scree_edit){.radius = 1, .segments = UINT32_MAX}, SCREE_OUT_OF_RANGE);
    finish_level(level);
}

TEST(each_operation_reports_amounts_by_material)
{
    const struct {
        int32_t op;
        double removed[2], added, volume;
    } cases[] = {
        {SCREE_SUBTRACT, {4, 8}, 0, 244}, {SCREE_ADD, {4, 0}, 10, 262},         {SCREE_XOR, {4, 8}, 6, 250},
        {SCREE_PAINT, {4, 0}, 4, 256},    {SCREE_INTERSECT, {124, 120}, 0, 12},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scree_world *level = new_wall();
        scree_edit_result result =
            apply_edit(level, with_material(2, box_edit(cases[i].op, 10, 3, 3, 7, 1, 0)));

        assert_true(result.has_changed);
        assert_int_equal(result.amount_count, 2);
        assert_int_equal(result.amounts[0].material, 1);
        assert_amount(&result, 1, cases[i].removed[0], 0);
        assert_amount(&result, 2, cases[i].removed[1], cases[i].added);
        assert_near(survey_exact_update(level).volume, cases[i].volume, 1e-9);
        finish_level(level);
    }
}

TEST(bounds_hold_just_what_changed)
{
    scree_world *level = new_wall();
    scree_box bounds = apply_edit(level, box_edit(SCREE_SUBTRACT, -5, 0.1, 1, 0.3, 20, 20)).bounds;

    assert_same_place(bounds.min, ((vec3){0, 0.1, 1}), 1e-12);
    assert_same_place(bounds.max, ((vec3){0.3, 8, 2}), 1e-12);
    finish_level(level);
}

TEST(an_edit_that_changes_nothing_adds_no_brush)
{
    scree_world *level = new_wall();

    apply_edit(level, sphere_edit(SCREE_SUBTRACT, 8, 4, 1, 2));
    apply_edit(level, sphere_edit(SCREE_SUBTRACT, 10, 4, 1, 2));

    assert_changes_nothing(level, sphere_edit(SCREE_SUBTRACT, 8, 4, 1, 2));
    assert_changes_nothing(level, sphere_edit(SCREE_SUBTRACT, 9, 4, 1, 1.6));
    assert_changes_nothing(level, box_edit(SCREE_SUBTRACT, 0, 0, 2, 16, 8, 5));
    assert_changes_nothing(level, with_material(1, box_edit(SCREE_ADD, 0, 0, 0, 3, 3, 2)));
    assert_changes_nothing(level, with_material(1, sphere_edit(SCREE_PAINT, 0, 0, 0, 3)));
    assert_changes_nothing(level, box_edit(SCREE_INTERSECT, 0, 0, 0, 16, 8, 2));
    assert_changes_nothing(level, sphere_edit(SCREE_INTERSECT, 8, 4, 1, 10));

    assert_true(apply_edit(level, box_edit(SCREE_SUBTRACT, 0, 0, 2 - 1e-10, 16, 8, 5)).has_changed);
    finish_level(level);

    level = new_level(NULL);
    assert_changes_nothing(level, sphere_edit(SCREE_INTERSECT, 0, 0, 0, 1));
    finish_level(level);
}

TEST(no_operation_changes_an_indestructible_material)
{
    for (int32_t op = SCREE_ADD; op <= SCREE_PAINT; op++) {
        scree_world *level = new_wall();

        make_indestructible(level, 2);

        scree_edit_result result = apply_edit(level, with_material(3, sphere_edit(op, 8, 4, 1, 3)));

        assert_that(amount_of(&result, 1).removed > 20 && amount_of(&result, 2).removed == 0);
        assert_int_equal(level_sample_at(level, 9, 4, 1).material, 2);
        assert_int_equal(level_sample_at(level, 15, 7, 1).material, 2);
        assert_near(survey_level(level).volume, 256 + volume_gained(&result), 1e-3);
        assert_changes_nothing(level,
                               box_edit(op == SCREE_INTERSECT ? SCREE_SUBTRACT : op, 12, 0, 0, 14, 2, 2));
        finish_level(level);
    }
}

TEST(an_intersection_leaves_the_shape_and_is_undone_as_one_brush)
{
    scree_world *level = new_wall();
    uint64_t before = triangle_hash_of(level), brushes[4];
    scree_edit shape = capsule_edit(SCREE_INTERSECT, (vec3){3, 3, 1}, (vec3){12, 5, 0}, 2.5);
    scree_edit_result result = apply_edit(level, shape);
    double left = 256 + volume_gained(&result);

    assert_near(survey_update(level).volume, left, 1e-3);
    assert_int_equal(scree_level_get_brushes(level, brushes, 4, NULL), 3);
    remove_brush(level, brushes[2]);
    update_world(level);
    assert_int_equal(triangle_hash_of(level), before);

    shape.op = SCREE_SUBTRACT;
    result = apply_edit(level, shape);
    assert_near(-volume_gained(&result), left, 1e-9);
    finish_level(level);
}

TEST(a_solid_void_is_carved_as_material_zero_and_water_is_not_counted)
{
    scree_world *level = new_level(&(scree_level_desc){.void_volume = SCREE_VOLUME_SOLID});

    add_brush(level, filling(SCREE_VOLUME_WATER, box_brush(0, 0, 0, 4, 4, 4)));

    scree_edit_result result = apply_edit(level, box_edit(SCREE_SUBTRACT, 3, 0, 0, 6, 2, 2));
    assert_amount(&result, 0, 8, 0);

    result = apply_edit(level, with_material(5, box_edit(SCREE_ADD, -1, 0, 0, 2, 1, 1)));
    assert_amount(&result, 0, 1, 0);
    assert_amount(&result, 5, 0, 3);
    assert_near(survey_update(level).volume, -70, 1e-9);
    finish_level(level);
}

/* More materials overlap here than a region keeps track of at once. */
TEST(a_pile_of_many_materials_is_told_apart)
{
    scree_world *level = new_level(NULL);

    for (uint32_t material = 0; material < 60; material++)
        add_brush(level, made_of(material, box_brush(material, 0, 0, 100, 1, 1)));

    scree_edit_result result = apply_edit(level, box_edit(SCREE_SUBTRACT, -1, -1, -1, 60, 2, 2));

    assert_int_equal(result.amount_count, 60);

    for (uint32_t material = 0; material < 60; material++)
        assert_amount(&result, material, 1, 0);

    finish_level(level);
}

TEST(amounts_are_the_change_in_the_volume_of_the_mesh)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        scree_world *level =
            seed % 3 ? new_wall() : new_level(&(scree_level_desc){.void_volume = SCREE_VOLUME_SOLID});
        random_stream random = {seed};

        if (seed % 2)
            make_indestructible(level, 2);

        add_brush(level, converting(SCREE_VOLUME_AIR, SCREE_VOLUME_WATER, box_brush(-2, -2, -2, 12, 3, 4)));
        double volume = survey_update(level).volume;

        for (int batch = 0; batch < 8; batch++) {
            for (int i = 0; i < 4; i++)
                queue_edit(level, random_blast(&random, wall_bounds, 4));

            level_survey survey = survey_update(level);

            for (scree_edit_result result; scree_world_next_result(level, &result);)
                volume += volume_gained(&result);

            assert_near(survey.volume, volume, 1e-6 * survey.area);
        }

        finish_level(level);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(round_shapes_have_the_true_volume),
        cmocka_unit_test(a_sphere_is_round_and_symmetric_and_has_the_faces_asked_for),
        cmocka_unit_test(shapes_that_a_level_cannot_take_are_refused),
        cmocka_unit_test(each_operation_reports_amounts_by_material),
        cmocka_unit_test(bounds_hold_just_what_changed),
        cmocka_unit_test(an_edit_that_changes_nothing_adds_no_brush),
        cmocka_unit_test(no_operation_changes_an_indestructible_material),
        cmocka_unit_test(an_intersection_leaves_the_shape_and_is_undone_as_one_brush),
        cmocka_unit_test(a_solid_void_is_carved_as_material_zero_and_water_is_not_counted),
        cmocka_unit_test(a_pile_of_many_materials_is_told_apart),
        cmocka_unit_test(amounts_are_the_change_in_the_volume_of_the_mesh),
    };

    return RUN_TESTS(tests);
}
