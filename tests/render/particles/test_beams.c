/* Pictures of bolts and trails. */

#include "render/support/darkroom.h"

enum {
    SIDE = 64,
    MIDDLE = SIDE / 2,
};

static const linear_color dim_red = {0.3f, 0, 0};

/* The tests share it, since it is slow to open. */
static studio *room;

static picture picture_of_bolt(const view *seen, bolt_desc bolt, const prop *wall)
{
    renderer_begin(room->painter, seen);
    draw_bolt(room->painter, &bolt);

    if (wall)
        draw_mesh(room->painter, wall->mesh, wall->materials, &wall->style);

    return studio_take(room);
}

/* It uses the picture up. */
static linear_color all_light_of(picture taken)
{
    linear_color light = light_in_picture(&taken);

    picture_destroy(&taken);
    return light;
}

static picture picture_of_trail(const view *seen, const vec3 *points, uint32_t count)
{
    renderer_begin(room->painter, seen);
    draw_trail(room->painter, &(trail_desc){points, count, 0.3, {0.6f, 0, 0}});
    return studio_take(room);
}

TEST(a_bolt_has_a_white_core_in_a_glow_and_flickers)
{
    view seen = view_in_the_dark(true);
    bolt_desc bolt = {.tail = {-3, 0, 0}, .head = {0.8, 0, 0}, .color = dim_red};
    picture first = picture_of_bolt(&seen, bolt, NULL), again = picture_of_bolt(&seen, bolt, NULL);
    linear_color core = light_seen_at(&first, &seen, (vec3){0.5, 0, 0});
    linear_color glow = light_seen_at(&first, &seen, (vec3){0.5, 0.25, 0});

    assert_that(core.green > core.red / 5);
    assert_that(glow.red > 0.005 && glow.red < core.red / 5 && glow.green == 0);
    assert_near(light_seen_at(&first, &seen, (vec3){0.5, 0.85, 0}).red, 0, 0);
    assert_int_equal(picture_differences(&first, &again, 0), 0);

    seen.time = 0.1;

    picture later = picture_of_bolt(&seen, bolt, NULL);

    seen.time = 0;
    bolt.seed = 1;

    picture other = picture_of_bolt(&seen, bolt, NULL);

    assert_that(picture_differences(&first, &later, 4) > 100);
    assert_that(picture_differences(&first, &other, 4) > 100);

    picture_destroy(&first);
    picture_destroy(&again);
    picture_destroy(&later);
    picture_destroy(&other);
}

TEST(a_bolt_is_round_from_its_end_even_if_it_is_half_in_a_wall_or_has_no_length)
{
    prop wall = prop_of(room, shape_card(0, 1), (material_desc){.color = 0x010101FF});
    const double ends[][2] = {{1, -3}, {-3, 1}, {1, 1}};

    for (uint32_t i = 0; i < 2 * COUNT_OF(ends); i++) {
        view seen = view_in_the_dark(i % 2);
        bolt_desc bolt = {.tail = {0, 0, ends[i / 2][0]}, .head = {0, 0, ends[i / 2][1]}, .color = dim_red};

        seen.turned_off |= TECHNIQUE_LIGHTS;

        picture taken = picture_of_bolt(&seen, bolt, &wall);

        /* These lie equally far from the picture's middle, which is between pixels. */
        float right = light_of_pixel(&taken, MIDDLE + 3, MIDDLE).red;

        assert_near(light_of_pixel(&taken, MIDDLE, MIDDLE).red, 0.52, 0.05);
        assert_that(right > 0.05 && right < 0.3);
        assert_near(light_of_pixel(&taken, MIDDLE - 1, MIDDLE - 4).red, right, 0.005);
        assert_near(light_of_pixel(&taken, MIDDLE - 3, MIDDLE + 2).red, right, 0.005);
        picture_destroy(&taken);
    }

    props_destroy(&wall, 1);
}

TEST(a_far_bolt_keeps_its_colour_and_does_not_flicker_between_pixels)
{
    view seen = view_in_the_dark(true);
    const double distance = 1000, pixel = distance * 0.4 / SIDE;
    float first = 0;

    for (int step = 0; step < 6; step++) {
        vec3 head = {step * pixel / 5, step * pixel / 7, -distance};
        bolt_desc bolt = {.tail = plus(head, (vec3){4, 0, 0}), .head = head, .color = {6, 0, 0}};
        linear_color light = all_light_of(picture_of_bolt(&seen, bolt, NULL));

        first = step == 0 ? light.red : first;
        assert_that(light.red > 0.3 && light.green == 0);
        assert_near(light.red / first, 1, 0.2);
    }
}

TEST(a_bolt_that_passes_the_camera_shows_only_ahead_and_a_wall_hides_it)
{
    prop wall = prop_of(room, shape_card(0, 1), (material_desc){.color = 0x010101FF});
    view seen = view_in_the_dark(true);
    bolt_desc passing = {.tail = {0.3, 0, 25}, .head = {0.3, 0, -5}, .radius = 0.03, .color = dim_red};
    bolt_desc behind = {.tail = {-1, 0, -1}, .head = {1, 0, -1}, .color = dim_red};
    picture taken = picture_of_bolt(&seen, passing, NULL);

    assert_that(light_of_pixel(&taken, SIDE - 1, MIDDLE).red > 0.2);
    assert_near(light_of_pixel(&taken, 0, MIDDLE).red, 0, 0);
    picture_destroy(&taken);

    seen.turned_off |= TECHNIQUE_LIGHTS;
    assert_that(all_light_of(picture_of_bolt(&seen, behind, NULL)).red > 50);
    assert_near(all_light_of(picture_of_bolt(&seen, behind, &wall)).red, 0, 0);

    props_destroy(&wall, 1);
}

TEST(a_bolt_lights_a_wall_along_its_length_and_within_its_reach)
{
    prop wall = prop_of(room, shape_card(0, 1), (material_desc){.color = 0xC8C8C8FF});
    view seen = view_in_the_dark(false);

    /* It is out of view, above the picture. */
    bolt_desc bolt = {.tail = {-4, 1.6, 0.8}, .head = {4, 1.6, 0.8}, .radius = 0.03, .color = {0, 20, 0}};
    picture taken = picture_of_bolt(&seen, bolt, &wall);
    linear_color near = light_seen_at(&taken, &seen, (vec3){0, 0.9, 0});

    assert_that(near.green > 0.1 && near.red == 0);
    assert_near(light_seen_at(&taken, &seen, (vec3){0.9, 0.9, 0}).green / near.green, 1, 0.1);
    assert_that(light_seen_at(&taken, &seen, (vec3){0, -0.9, 0}).green < near.green / 2);
    assert_near(all_light_of(picture_of_bolt(&seen, bolt, NULL)).green, 0, 0);
    picture_destroy(&taken);

    bolt.light_reach = 0.5;
    assert_near(all_light_of(picture_of_bolt(&seen, bolt, &wall)).green, 0, 0);

    bolt.light_reach = 0;
    bolt.head.y = 0;
    seen.turned_off |= TECHNIQUE_BOLTS;
    assert_near(all_light_of(picture_of_bolt(&seen, bolt, &wall)).green, 0, 0);

    props_destroy(&wall, 1);
}

TEST(a_trail_fades_along_its_way_and_has_no_joints)
{
    view seen = view_in_the_dark(true);
    vec3 points[41];

    for (uint32_t i = 0; i < COUNT_OF(points); i++)
        points[i] = (vec3){1.5 - 0.1 * i, 0, 0};

    picture fine = picture_of_trail(&seen, points, COUNT_OF(points));
    picture whole = picture_of_trail(&seen, (vec3[]){points[0], points[40]}, 2);

    assert_that(light_of_pixel(&fine, SIDE - 1, MIDDLE).red > 0.4);
    assert_int_equal(picture_differences(&fine, &whole, 3), 0);

    for (uint32_t x = 4; x < SIDE; x++)
        assert_that(light_of_pixel(&fine, x, MIDDLE).red > light_of_pixel(&fine, x - 4, MIDDLE).red);

    picture_destroy(&fine);
    picture_destroy(&whole);
}

TEST(a_trail_shows_from_its_end_and_not_at_all_without_a_length)
{
    view seen = view_in_the_dark(false);
    const vec3 away[] = {{0, 0, 0}, {0, 0, 0}, {0, 0, -2}, {0, 0, -4}};
    picture taken = picture_of_trail(&seen, away, 4);

    assert_that(light_of_pixel(&taken, MIDDLE, MIDDLE).red > 0.2);
    assert_near(light_of_pixel(&taken, MIDDLE + 12, MIDDLE).red, 0, 0);
    picture_destroy(&taken);

    uint32_t calls = renderer_get_stats(room->painter).draw_calls;

    for (uint32_t count = 0; count <= 2; count++) {
        assert_near(all_light_of(picture_of_trail(&seen, away, count)).red, 0, 0);
        assert_int_equal(renderer_get_stats(room->painter).draw_calls, calls - 1);
    }
}

static void assert_frame_is_refused(void)
{
    scree_error error = {0};

    renderer_end(room->painter, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
}

TEST(bad_effects_are_refused_and_extreme_ones_are_drawn)
{
    const bolt_desc bolts[] = {{.tail = {NAN, 0, 0}},
                               {.head = {0, 2e9, 0}},
                               {.radius = -1},
                               {.light_reach = NAN},
                               {.color = {0, 0, -1}}};
    const trail_desc trails[] = {{.point_count = 2},
                                 {.points = (vec3[]){{0, 0, 0}, {0, INFINITY, 0}}, .point_count = 2},
                                 {.width = -1},
                                 {.color = {NAN, 0, 0}}};
    view seen = view_in_the_dark(true);

    for (uint32_t i = 0; i <= COUNT_OF(bolts); i++) {
        renderer_begin(room->painter, &seen);
        draw_bolt(room->painter, i < COUNT_OF(bolts) ? &bolts[i] : NULL);
        assert_frame_is_refused();
    }

    for (uint32_t i = 0; i <= COUNT_OF(trails); i++) {
        renderer_begin(room->painter, &seen);
        draw_trail(room->painter, i < COUNT_OF(trails) ? &trails[i] : NULL);
        assert_frame_is_refused();
    }

    renderer_begin(room->painter, &seen);
    draw_particles(room->painter, NULL);
    assert_frame_is_refused();

    bolt_desc dazzling = {.tail = {-1e8, 0, 0}, .head = {1e8, 0, 0}, .color = {1e9f, 0, 0}};
    bolt_desc lost = {.tail = {0, 0, -1e300}, .head = {0, 0, -1e300}, .color = dim_red};

    assert_that(all_light_of(picture_of_bolt(&seen, dazzling, NULL)).red > SIDE);
    assert_near(all_light_of(picture_of_bolt(&seen, lost, NULL)).red, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bolt_has_a_white_core_in_a_glow_and_flickers),
        cmocka_unit_test(a_bolt_is_round_from_its_end_even_if_it_is_half_in_a_wall_or_has_no_length),
        cmocka_unit_test(a_far_bolt_keeps_its_colour_and_does_not_flicker_between_pixels),
        cmocka_unit_test(a_bolt_that_passes_the_camera_shows_only_ahead_and_a_wall_hides_it),
        cmocka_unit_test(a_bolt_lights_a_wall_along_its_length_and_within_its_reach),
        cmocka_unit_test(a_trail_fades_along_its_way_and_has_no_joints),
        cmocka_unit_test(a_trail_shows_from_its_end_and_not_at_all_without_a_length),
        cmocka_unit_test(bad_effects_are_refused_and_extreme_ones_are_drawn),
    };

    room = studio_open(SIDE, SIDE, 1);

    int status = RUN_TESTS(tests);

    studio_close(room);
    return status;
}
