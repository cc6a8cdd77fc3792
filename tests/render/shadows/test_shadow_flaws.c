/* The usual flaws of shadow maps: acne, leaks, and edges that crawl. */

#include "render/support/sundial.h"

/* Nothing convex shades its own lit side, so any difference is acne. */
static void check_no_acne(studio *room, const prop *convex, vec3 to_sun)
{
    view seen = {.camera = {.at = {0, 2.5, 5}, .forward = {0, -0.4, -1}},
                 .light = {.to_sun = to_sun},
                 .background = 0xFF};
    picture shadowed = picture_of_props(room, &seen, convex, 1);

    seen.light.has_no_shadows = true;

    picture plain = picture_of_props(room, &seen, convex, 1);

    assert_int_equal(picture_differences(&shadowed, &plain, 3), 0);
    picture_destroy(&shadowed);
    picture_destroy(&plain);
}

TEST(a_surface_does_not_shade_itself)
{
    studio *room = studio_open(96, 64, 0);
    prop props[] = {floor_in(room), prop_of(room, shape_sphere(2, 32), (material_desc){0})};
    static const vec3 suns[] = {{0, 1, 0}, {1, 1, 1}, {1, 0.4, 0.2}, {-0.3, 0.08, -1}};

    for (int i = 0; i < 4; i++) {
        check_no_acne(room, &props[0], suns[i]);
        check_no_acne(room, &props[1], suns[i]);
    }

    props_destroy(props, 2);
    studio_close(room);
}

TEST(no_light_leaks_into_a_closed_room)
{
    studio *room = studio_open(96, 192, 1);
    test_shape walls = shape_box((vec3){-3.2, -0.2, -3.2}, (vec3){3.2, 3.2, 3.2});

    shape_append(&walls, shape_inside_out(shape_box((vec3){-3, 0, -3}, (vec3){3, 3, 3})));

    prop closed = prop_of(room, walls, (material_desc){0});
    static const vec3 suns[] = {{0, 1, 0}, {0.2, 1, 0.3}, {-1, 0.2, -0.4}, {1, 0.5, 0.1}};
    view seen = view_of_floor(0, 0);

    seen.camera = (view_camera){.at = {2, 1.5, 2}, .forward = {-1, 0, -1}, .field_of_view = 1.5};

    for (int i = 0; i < 4; i++) {
        seen.light.to_sun = suns[i];

        sunlight light = sunlight_on(room, &seen, &closed, 1);

        assert_that(picture_count(&light.open, 0xFF, 4) < room->width * room->height * 3 / 4);
        assert_int_equal(picture_count(&light.shaded, 0xFF, 4), room->width * room->height);
        sunlight_destroy(&light);
    }

    props_destroy(&closed, 1);
    studio_close(room);
}

TEST(an_edge_is_soft_and_stays_still_as_the_camera_moves)
{
    const uint32_t side = 64, shift = 3;

    studio *room = studio_open(side, side, 0);
    test_shape roof = shape_turned(shape_box((vec3){-5, 4, -5}, (vec3){0, 4.1, 5}), (vec3){0, 1, 0}, 0.4);
    prop props[] = {floor_in(room), prop_of(room, roof, (material_desc){0})};

    /* From under the roof, and so near that a texel is several pixels wide. */
    view seen = {.camera = {.at = {0, 2, 0}, .forward = {0, -1, 0}, .up = {0, 0, -1}, .flat_height = 0.25},
                 .light = {.to_sun = {0, 1, 0}},
                 .background = 0xFF};
    picture before = picture_of_props(room, &seen, props, 2);

    seen.camera.at.x += shift * seen.camera.flat_height / side;

    picture after = picture_of_props(room, &seen, props, 2);
    uint32_t dark = picture_at(&before, 0, side / 2), bright = picture_at(&before, side - 1, side / 2);

    assert_that(brightness_of(bright) > brightness_of(dark) + 50);
    assert_that(picture_count(&before, dark, 5) + picture_count(&before, bright, 5) < side * (side - 4));

    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = shift; x < side; x++)
            assert_color(picture_at(&after, x - shift, y), picture_at(&before, x, y), 2);
    }

    picture_destroy(&before);
    picture_destroy(&after);
    props_destroy(props, 2);
    studio_close(room);
}

/* Through so long a lens that a texel is many pixels wide, and every step of the edge shows. */
TEST(an_edge_stays_still_as_the_camera_creeps_and_turns)
{
    studio *room = studio_open(96, 96, 1);
    test_shape roof = shape_turned(shape_box((vec3){-5, 9, -5}, (vec3){0, 9.1, 5}), (vec3){0, 1, 0}, 0.4);
    prop props[] = {floor_in(room), prop_of(room, roof, (material_desc){0})};
    view first = view_of_floor(5, 0), seen;

    first.camera.field_of_view = 0.04;
    first.light.to_sun = (vec3){0, 1, 0};
    first.turned_off |= TECHNIQUE_SOFT_SHADOWS;

    sunlight before = sunlight_on(room, &first, props, 2);

    assert_that(sunlight_seen_at(&before, &first, (vec3){-0.06, 0, 0}) < 0.1);
    assert_that(sunlight_seen_at(&before, &first, (vec3){0.06, 0, 0}) > 0.9);

    for (int step = 1; step <= 6; step++) {
        seen = first;

        if (step <= 3)
            seen.camera.at = plus(seen.camera.at, scaled((vec3){0.004, 0, 0.003}, step));
        else
            seen.camera.forward = (vec3){0.001 * step, -1, 0.002 * (step - 5)};

        sunlight after = sunlight_on(room, &seen, props, 2);

        for (int column = -10; column <= 10; column++) {
            for (int row = -10; row <= 10; row++) {
                vec3 point = {0.005 * column, 0, 0.005 * row};

                assert_near(sunlight_seen_at(&after, &seen, point), sunlight_seen_at(&before, &first, point),
                            0.05);
            }
        }

        sunlight_destroy(&after);
    }

    sunlight_destroy(&before);
    props_destroy(props, 2);
    studio_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_surface_does_not_shade_itself),
        cmocka_unit_test(no_light_leaks_into_a_closed_room),
        cmocka_unit_test(an_edge_is_soft_and_stays_still_as_the_camera_moves),
        cmocka_unit_test(an_edge_stays_still_as_the_camera_creeps_and_turns),
    };

    return RUN_TESTS(tests);
}
