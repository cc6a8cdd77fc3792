/* The hierarchy of transforms, against points that are worked out by hand. */

#include "render/description/transform.h"
#include "support/test.h"

#define QUARTER_TURN 1.5707963267948966
#define assert_at(actual, ...) assert_near(length_of(minus(actual, (vec3){__VA_ARGS__})), 0, 1e-12)

static const vec3 x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

TEST(a_transform_scales_and_turns_about_its_anchor)
{
    transform door = {.position = {10, 0, 0},
                      .anchor = {1, 1, 0},
                      .rotation = versor_about(scaled(z_axis, 7), QUARTER_TURN),
                      .scale = {2, 3, 1}};

    assert_at(transform_point(&door, door.anchor), 10, 0, 0);
    assert_at(transform_point(&door, (vec3){2, 1, 0}), 10, 2, 0);
    assert_at(transform_point(&door, (vec3){1, 2, 0}), 7, 0, 0);
    assert_at(transform_point(&(transform){0}, (vec3){1, 2, 3}), 1, 2, 3);
    assert_at(transform_point(NULL, (vec3){1, 2, 3}), 1, 2, 3);
}

TEST(a_child_follows_each_change_of_its_parents)
{
    transform hull = {.position = {0, 0, 5}, .scale = {4, 1, 1}};
    transform wing = {
        .parent = &hull, .position = x_axis, .rotation = versor_about(z_axis, QUARTER_TURN / 2)};
    transform gun = {.parent = &wing, .position = {sqrt(2), 0, 0}};

    assert_at(transform_point(&gun, (vec3){0}), 8, 1, 5);
    assert_at(transform_direction(&gun, x_axis), 4 / sqrt(17), 1 / sqrt(17), 0);

    hull.rotation = versor_about(y_axis, QUARTER_TURN);
    assert_at(transform_point(&gun, (vec3){0}), 0, 1, -3);
    assert_at(transform_point_from_world(&gun, transform_point(&gun, (vec3){1, 2, 3})), 1, 2, 3);
}

TEST(parents_in_a_circle_give_no_number)
{
    transform egg = {0}, hen = {.parent = &egg};

    egg.parent = &hen;
    assert_true(isnan(transform_point(&hen, x_axis).x));
    assert_true(isnan(transform_direction(&hen, x_axis).x));
}

static vec3 turned(versor rotation, vec3 v)
{
    return transform_point(&(transform){.rotation = rotation}, v);
}

TEST(rotations_face_join_and_take_the_shorter_way)
{
    const vec3 headings[] = {{1, 0, 0}, {0, 0, 3}, {0, 0, -1}, {0, -2, 0}, {0, 1, 0}, {1, -2, 3}};

    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        versor facing = versor_facing(headings[i], y_axis);

        assert_at(plus(turned(facing, z_axis), unit(headings[i])), 0, 0, 0);
        assert_near(turned(facing, y_axis).y, length_of(cross(unit(headings[i]), y_axis)), 1e-12);
    }

    versor roll = versor_about(z_axis, QUARTER_TURN), pitch = versor_about(x_axis, QUARTER_TURN);

    assert_at(turned(versor_product(pitch, roll), x_axis), 0, 0, 1);
    assert_at(turned(versor_between((versor){0}, versor_about(z_axis, 3 * QUARTER_TURN), 1.0 / 3), x_axis),
              sqrt(3) / 2, -0.5, 0);
    assert_at(turned(versor_between(roll, roll, 0.3), x_axis), 0, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transform_scales_and_turns_about_its_anchor),
        cmocka_unit_test(a_child_follows_each_change_of_its_parents),
        cmocka_unit_test(parents_in_a_circle_give_no_number),
        cmocka_unit_test(rotations_face_join_and_take_the_shorter_way),
    };

    return RUN_TESTS(tests);
}
