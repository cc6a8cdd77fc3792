/* Brushes that coincide, touch, or barely miss each other. */

#include "core/trig.h"
#include "support/brush/levels.h"

static void assert_measures(level_survey survey, double volume, double area)
{
    assert_near(survey.volume, volume, 1e-5);
    assert_near(survey.area, area, 1e-5);
}

TEST(an_empty_level_has_no_triangles_whatever_its_void)
{
    for (uint32_t volume = 0; volume < 3; volume++) {
        scree_world *level = new_level(&(scree_level_desc){.void_volume = volume});

        assert_int_equal(survey_update(level).triangle_count, 0);
        assert_int_equal(level_sample_at(level, 1, 2, 3).volume, volume);
        finish_level(level);
    }
}

TEST(a_stack_of_identical_brushes_is_drawn_once)
{
    const scree_brush_desc box = box_brush(0, 0, 0, 1, 2, 3);
    const scree_brush_desc shapes[] = {box, turned_by(0.7, (vec3){1, 2, 3}, (vec3){0.1, 0, 0}, box)};

    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        scree_world *level = new_level(NULL);

        for (int copy = 0; copy < 200; copy++)
            add_brush(level, shapes[i]);

        for (uint64_t brush = 200; brush > 195; brush--) {
            level_survey survey = survey_exact_update(level);

            assert_measures(survey, 6, 22);
            assert_int_equal(survey.triangle_count, 12);
            remove_brush(level, brush);
        }

        add_brush(level, filling(SCREE_VOLUME_AIR, shapes[i]));
        assert_int_equal(survey_update(level).triangle_count, 0);
        finish_level(level);
    }
}

TEST(a_stack_of_coplanar_brushes_has_no_inner_faces)
{
    scree_world *level = new_level(NULL);

    for (int i = 0; i < 40; i++)
        add_brush(level, at_time(i * 7 % 5, box_brush(i * 0.25, 0, 0, i * 0.25 + 4, 1, 2)));

    assert_measures(survey_exact_update(level), 13.75 * 2, 13.75 * 6 + 4);
    finish_level(level);
}

TEST(cubes_that_touch_at_a_face_an_edge_or_a_point_are_closed)
{
    for (int place = 0; place < 27; place++) {
        const int x = place % 3 - 1, y = place / 3 % 3 - 1, z = place / 9 - 1, apart = x * x + y * y + z * z;
        const double areas[] = {6, 10, 12, 12};

        for (uint32_t void_volume = 0; void_volume < 2; void_volume++) {
            scree_world *level = new_level(&(scree_level_desc){.void_volume = void_volume});

            add_brush(level, filling(!void_volume, box_brush(0, 0, 0, 1, 1, 1)));
            update_world(level);
            add_brush(level, filling(!void_volume, box_brush(x, y, z, x + 1, y + 1, z + 1)));
            assert_measures(survey_exact_update(level), (apart ? 2 : 1) * (void_volume ? -1 : 1),
                            areas[apart]);
            finish_level(level);
        }
    }
}

TEST(an_edge_gains_and_loses_the_corners_of_a_brush_that_touches_it)
{
    const scree_brush_desc visitors[] = {
        box_brush(1, 4, 4, 2, 5, 5), box_brush(3, 4, 4, 9, 5, 5), box_brush(1, 4, 3, 2, 5, 4),
        shape_brush(SCREE_BRUSH_CONE, (scree_box){{0, -2, 3}, {2, 0, 5}}, 4)};
    scree_world *level = new_level(NULL);

    add_brush(level, box_brush(0, 0, 0, 4, 4, 4));
    level_survey alone = survey_exact_update(level);

    for (size_t i = 0; i < COUNT_OF(visitors); i++) {
        uint64_t visitor = add_brush(level, visitors[i]);

        assert_true(survey_exact_update(level).volume > 64);
        remove_brush(level, visitor);
        assert_int_equal(survey_exact_update(level).hash, alone.hash);
    }

    finish_level(level);
}

TEST(decimals_meet_where_their_doubles_do_not)
{
    scree_world *level = new_level(NULL);
    double x = 0;

    for (int i = 0; i < 30; i++) {
        add_brush(level, box_brush(i / 10.0, 0.1 + 0.2, 0, x + 0.1, 0.7, 1.1));
        x += 0.1;
    }

    add_brush(level, box_brush(0, 0, 0, 3, 0.3, 1.1));

    level_survey survey = survey_exact_update(level);
    assert_measures(survey, 3 * 0.7 * 1.1, 2 * (3 * 0.7 + 3 * 1.1 + 0.7 * 1.1));
    assert_int_equal(survey.lumps, 1);
    finish_level(level);
}

TEST(brushes_that_are_turned_alike_still_meet_exactly)
{
    scree_world *level = new_level(NULL);

    for (int i = 0; i < 5; i++) {
        scree_brush_desc slice = box_brush(0.37 * i, 0, 0, 0.37 * (i + 1), 1, 2);
        add_brush(level, turned_by(1, (vec3){3, -1, 2}, (vec3){0.123456789, 0.5, 1}, slice));
    }

    assert_measures(survey_exact_update(level), 3.7, 1.85 * 6 + 4);
    finish_level(level);
}

TEST(a_barely_turned_copy_adds_and_takes_next_to_nothing)
{
    const vec3 axes[] = {{0, 1, 0}, {1, 1, 0}, {1, 2, 3}}, pivots[] = {{0, 0, 0}, {32, 32, 32}, {7.3, 64, 0}};
    const scree_brush_desc cube = box_brush(0, 0, 0, 64, 64, 64);

    for (int i = 0; i < 8 * 9; i++) {
        int places = 2 + i / 9;
        double radians = pow(10, -places), slack = 6 * 64 * 64 * (111 * radians + 1e-5);
        scree_brush_desc turned = turned_by(radians, axes[i % 3], pivots[i / 3 % 3], cube);
        scree_world *level = new_level(NULL);

        add_brush(level, cube);
        uint64_t copy = add_brush(level, turned);
        level_survey joined = survey_update(level);

        assert_near(joined.volume, 64 * 64 * 64, slack);
        assert_near(joined.area, 6 * 64 * 64, slack / 8);

        change_brush(level, copy, filling(SCREE_VOLUME_AIR, turned));
        assert_near(survey_update(level).volume, joined.volume - 64 * 64 * 64, 0.2);
        finish_level(level);
    }
}

TEST(a_box_minus_an_angled_brush_keeps_the_right_volume)
{
    for (int degrees = 0; degrees <= 45; degrees += 5) {
        double radians = degrees * RADIANS_PER_TURN / 360;
        scree_brush_desc slot = filling(SCREE_VOLUME_AIR, box_brush(-20, 1, -0.5, 20, 3, 0.5));
        scree_world *level = new_level(NULL);

        add_brush(level, box_brush(-2, 0, -4, 2, 2, 4));
        add_brush(level, turned_by(radians, (vec3){0, 1, 0}, (vec3){0}, slot));

        /* The slot's two walls come, and its two mouths go. */
        assert_measures(survey_exact_update(level), 64 - 4 / cos(radians), 112 + (8 - 2) / cos(radians));
        finish_level(level);
    }
}

TEST(planes_that_repeat_or_miss_the_brush_change_nothing)
{
    const scree_plane planes[] = {{{-1, 0, 0}, 0}, {{1, 0, 0}, 9}, {{1, 0, 0}, 1}, {{3, 0, 0}, 3},
                                  {{0, -1, 0}, 0}, {{1, 1, 0}, 2}, {{0, 1, 0}, 1}, {{1, 1, 1}, 3},
                                  {{0, 0, -1}, 0}, {{0, 0, 1}, 1}};
    scree_world *level = new_level(NULL), *plain = new_level(NULL);

    add_brush(plain, box_brush(0, 0, 0, 1, 1, 1));
    add_brush(level,
              (scree_brush_desc){
                  .shape = SCREE_BRUSH_PLANES, .planes = planes, .count = COUNT_OF(planes), .volume = 1});

    level_survey survey = survey_exact_update(level);
    assert_measures(survey, 1, 6);
    assert_int_equal(survey.triangle_count, survey_update(plain).triangle_count);
    finish_level(level);
    finish_level(plain);
}

TEST(brushes_at_the_limit_and_thinner_than_a_float_are_closed)
{
    const double far = SCREE_LEVEL_LIMIT;
    scree_world *level = new_level(NULL);

    add_brush(level, box_brush(-far, -far, -far, far, far, far));
    assert_near(survey_exact_update(level).volume / (far * far * far), 8, 1e-12);

    add_brush(level, filling(SCREE_VOLUME_AIR, box_brush(far - 8, far - 8, far - 8, far, far, far)));
    survey_exact_update(level);

    add_brush(level, filling(SCREE_VOLUME_AIR, box_brush(1, -far, 0, 1 + 1e-10, far, 1)));
    add_brush(level,
              shape_brush(SCREE_BRUSH_SPHERE, (scree_box){{far - 9, far - 9, far - 9}, {far, far, far}}, 0));
    survey_update(level);

    assert_int_equal(level_sample_at(level, 1, 0, 0.5).volume, SCREE_VOLUME_AIR);
    assert_int_equal(level_sample_at(level, 1 + 1e-10, 0, 0.5).volume, SCREE_VOLUME_SOLID);
    finish_level(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_level_has_no_triangles_whatever_its_void),
        cmocka_unit_test(a_stack_of_identical_brushes_is_drawn_once),
        cmocka_unit_test(a_stack_of_coplanar_brushes_has_no_inner_faces),
        cmocka_unit_test(cubes_that_touch_at_a_face_an_edge_or_a_point_are_closed),
        cmocka_unit_test(an_edge_gains_and_loses_the_corners_of_a_brush_that_touches_it),
        cmocka_unit_test(decimals_meet_where_their_doubles_do_not),
        cmocka_unit_test(brushes_that_are_turned_alike_still_meet_exactly),
        cmocka_unit_test(a_barely_turned_copy_adds_and_takes_next_to_nothing),
        cmocka_unit_test(a_box_minus_an_angled_brush_keeps_the_right_volume),
        cmocka_unit_test(planes_that_repeat_or_miss_the_brush_change_nothing),
        cmocka_unit_test(brushes_at_the_limit_and_thinner_than_a_float_are_closed),
    };

    return RUN_TESTS(tests);
}
