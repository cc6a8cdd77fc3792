/* Pictures of where the sun's shadows fall. */

#include "render/support/sundial.h"

/* A slab of side 2 floats at a height of 3, so that the sun throws its shadow 3 to the left. */
static void check_shadow_of_slab(studio *room, prop props[2], vec3 origin, double size)
{
    view seen = {
        .camera = {.at = plus(origin, (vec3){-3 * size, 8 * size, 3 * size}), .forward = {0, -8, -3}},
        .light = {.to_sun = {1, 1, 0}},
        .background = 0x000000FF};

    props[0].style.at = origin;
    props[1].style.at = plus(origin, (vec3){0, 3 * size, 0});
    props[1].style.scale = size;

    picture taken = picture_of_props(room, &seen, props, 2);
    int sunny = brightness_of(color_seen_at(&taken, &seen, plus(origin, (vec3){-6 * size, 0, 0})));

    static const scree_vec2 sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int i = 0; i < 4; i++) {
        vec3 middle = plus(origin, (vec3){-3 * size, 0, 0}),
             outwards = {sides[i].x * size, 0, sides[i].y * size};
        int inside = brightness_of(color_seen_at(&taken, &seen, plus(middle, scaled(outwards, 0.7))));
        int outside = brightness_of(color_seen_at(&taken, &seen, plus(middle, scaled(outwards, 1.3))));

        assert_near(outside, sunny, 4);
        assert_that(props[1].style.casts_no_shadow ? inside > sunny - 4 : inside < sunny - 50);
    }

    picture_destroy(&taken);
}

TEST(a_shadow_falls_where_geometry_says_in_every_cascade)
{
    studio *room = studio_open(176, 176, 0);
    prop props[] = {floor_in(room),
                    prop_of(room, shape_box((vec3){-1, -0.01, -1}, (vec3){1, 0.01, 1}), (material_desc){0})};

    check_shadow_of_slab(room, props, (vec3){0}, 0.3);
    check_shadow_of_slab(room, props, (vec3){0}, 1.3);
    check_shadow_of_slab(room, props, (vec3){3e7, -2e6, 1e7}, 4);

    props[1].style.casts_no_shadow = true;
    check_shadow_of_slab(room, props, (vec3){0}, 1.3);

    props_destroy(props, 2);
    studio_close(room);
}

TEST(a_caster_far_towards_the_sun_still_casts)
{
    studio *room = studio_open(16, 16, 0);
    prop props[] = {floor_in(room), floor_in(room)};
    view seen = {.camera = {.at = {0, 2, 0}, .forward = {0, -1, -1}},
                 .light = {.to_sun = {0, 1, 0}},
                 .background = 0xFF};

    props[1].style.at.y = 5000;

    picture open = picture_of_props(room, &seen, props, 1), roofed = picture_of_props(room, &seen, props, 2);

    assert_that(brightness_of(picture_at(&roofed, 8, 8)) < brightness_of(picture_at(&open, 8, 8)) - 50);

    picture_destroy(&open);
    picture_destroy(&roofed);
    props_destroy(props, 2);
    studio_close(room);
}

/* One map would give the ship's fin a texel or two. */
TEST(a_ship_shades_itself_while_rocks_shade_each_other_far_off)
{
    studio *room = studio_open(352, 352, 1);
    test_shape ship = shape_box((vec3){-4, -0.1, -4}, (vec3){4, 0, 4});

    shape_append(&ship, shape_box((vec3){0, 0, -1}, (vec3){0.1, 1, 1}));

    prop props[] = {prop_of(room, ship, (material_desc){0}),
                    prop_of(room, shape_sphere(50, 32), (material_desc){0}),
                    prop_of(room, shape_sphere(15, 16), (material_desc){0})};
    view seen = view_of_floor(0, 0);
    vec3 to_sun = direction_of((vec3){1, 1, 1}), rock = {0, -100, -700};

    seen.camera = (view_camera){.at = {0, 8, 16}, .forward = {0, -0.4, -1}};
    seen.light.to_sun = to_sun;
    seen.light.shadow_distance = 1000;
    props[1].style.at = rock;
    props[2].style.at = plus(rock, scaled(to_sun, 400));

    sunlight light = sunlight_on(room, &seen, props, 3);

    assert_near(sunlight_seen_at(&light, &seen, (vec3){-0.5, 0, -0.5}), 0, 0.03);
    assert_near(sunlight_seen_at(&light, &seen, (vec3){-1.4, 0, -1}), 1, 0.03);
    assert_near(sunlight_seen_at(&light, &seen, (vec3){0.5, 0, 0}), 1, 0.03);
    assert_near(sunlight_seen_at(&light, &seen, plus(rock, scaled(to_sun, 50))), 0, 0.03);
    assert_near(sunlight_seen_at(&light, &seen, plus(rock, (vec3){0, 10, 49})), 1, 0.03);

    sunlight_destroy(&light);
    props_destroy(props, 3);
    studio_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_falls_where_geometry_says_in_every_cascade),
        cmocka_unit_test(a_caster_far_towards_the_sun_still_casts),
        cmocka_unit_test(a_ship_shades_itself_while_rocks_shade_each_other_far_off),
    };

    return RUN_TESTS(tests);
}
