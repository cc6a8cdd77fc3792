/* Pictures of the sun's shadows, and of ambient occlusion. */

#include "render/support/props.h"

static prop floor_in(studio *room)
{
    return prop_of(room, shape_box((vec3){-200, -1, -200}, (vec3){200, 0, 200}), (material_desc){0});
}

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

TEST(occlusion_darkens_a_corner_and_leaves_open_ground_alone)
{
    studio *room = studio_open(128, 128, 0);
    prop props[] = {floor_in(room),
                    prop_of(room, shape_box((vec3){-9, 0, -1}, (vec3){9, 2, 0}), (material_desc){0})};
    view seen = {.camera = {.at = {0, 3, 6}, .forward = {0, -0.5, -1}},
                 .light = {.to_sun = {0, 1, -1}},
                 .background = 0x406080FF};
    picture plain = picture_of_props(room, &seen, props, 2);

    seen.light.occlusion_reach = 1;

    picture occluded = picture_of_props(room, &seen, props, 2);
    vec3 corner = {0, 0, 0.2}, open_ground = {0, 0, 3}, top_of_wall = {0, 1.9, 0};

    assert_that(brightness_of(color_seen_at(&occluded, &seen, corner)) <
                brightness_of(color_seen_at(&plain, &seen, corner)) - 15);
    assert_color(color_seen_at(&occluded, &seen, open_ground), color_seen_at(&plain, &seen, open_ground), 1);
    assert_color(color_seen_at(&occluded, &seen, top_of_wall), color_seen_at(&plain, &seen, top_of_wall), 1);
    assert_color(picture_at(&occluded, 64, 0), seen.background, 0);

    picture_destroy(&plain);
    picture_destroy(&occluded);
    props_destroy(props, 2);
    studio_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_falls_where_geometry_says_in_every_cascade),
        cmocka_unit_test(a_caster_far_towards_the_sun_still_casts),
        cmocka_unit_test(a_surface_does_not_shade_itself),
        cmocka_unit_test(an_edge_is_soft_and_stays_still_as_the_camera_moves),
        cmocka_unit_test(occlusion_darkens_a_corner_and_leaves_open_ground_alone),
    };

    return RUN_TESTS(tests);
}
