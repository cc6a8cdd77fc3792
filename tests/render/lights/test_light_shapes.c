/* Each shape of light gives what the physics says, and a bad one is refused. */

#include "core/trig.h"
#include "render/support/props.h"

#include <string.h>

#define PI (RADIANS_PER_TURN / 2)

/* So far that the fade towards it does not show. */
#define LONG_REACH 1000

enum {
    SIDE = 32,
    STEPS = 200, /* of a numerical integral */
};

enum {
    WHITE,
    BLACK,
    METAL,
    CARD_COUNT,
};

/* All tests share one, since opening it takes most of their time. */
static studio *room;
static prop cards[CARD_COUNT];

static int open_room(void **state)
{
    (void)state;
    room = studio_open(SIDE, SIDE, 1);
    cards[WHITE] = prop_of(room, shape_card(0, 1), (material_desc){.color = 0xFFFFFFFF});
    cards[BLACK] = prop_of(room, shape_card(0, 1), (material_desc){.color = 0x000000FF});
    cards[METAL] =
        prop_of(room, shape_card(0, 1), (material_desc){.color = 0xFFFFFFFF, .gloss = 0.88f, .metallic = 1});
    return 0;
}

static int close_room(void **state)
{
    (void)state;
    props_destroy(cards, CARD_COUNT);
    studio_close(room);
    return 0;
}

static view view_in_the_dark(void)
{
    view seen = view_of_card();

    seen.light.lamp = NO_LIGHT;
    seen.turned_off = TECHNIQUE_BLOOM | TECHNIQUE_TONE_MAPPING;
    return seen;
}

static picture picture_under(view seen, int card, light_desc light)
{
    renderer_begin(room->painter, &seen);
    draw_mesh(room->painter, cards[card].mesh, cards[card].materials, NULL);
    draw_light(room->painter, &light);
    return studio_take(room);
}

static double linear_red(const picture *taken, uint32_t x, uint32_t y)
{
    double value = (picture_at(taken, x, y) >> 24) / 255.0;

    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static vec3 point_of_pixel(uint32_t x, uint32_t y)
{
    return (vec3){(x + 0.5) * 2 / SIDE - 1, 1 - (y + 0.5) * 2 / SIDE, 0};
}

/* Scattered light */

/* On the card, from a light of intensity 1. */
typedef double irradiance_law(const light_desc *light, vec3 at);

/* The black card has the same highlight as the white one, so their difference is what is scattered. */
static void check_irradiance(view seen, light_desc light, irradiance_law *law, double tolerance)
{
    picture white = picture_under(seen, WHITE, light), black = picture_under(seen, BLACK, light);
    double brightest = 0;

    for (uint32_t y = 0; y < SIDE; y += 3) {
        for (uint32_t x = 0; x < SIDE; x++) {
            double expected = light.intensity.red * law(&light, point_of_pixel(x, y)) / PI;

            assert_near(linear_red(&white, x, y) - linear_red(&black, x, y), expected,
                        0.002 + tolerance * expected);
            brightest = greater(brightest, expected);
        }
    }

    assert_that(brightest > 0.2);
    assert_int_equal(picture_at(&white, SIDE / 2, SIDE / 2) & 0xFFFF00, 0);
    picture_destroy(&white);
    picture_destroy(&black);
}

static double from_point(vec3 light, vec3 at)
{
    vec3 way = minus(light, at);

    return greater(way.z, 0) / pow(length_of(way), 3);
}

static double inverse_square(const light_desc *light, vec3 at)
{
    return from_point(plus(light->at, scaled(light->span, 0.5)), at);
}

static double fading(const light_desc *light, vec3 at)
{
    double left = greater(1 - pow(length_of(minus(light->at, at)) / light->reach, 4), 0);

    return left * left * inverse_square(light, at);
}

static double within_cone(const light_desc *light, vec3 at)
{
    double cosine = dot(unit(minus(at, light->at)), unit(light->direction));
    double share = (cosine - cos(light->outer_angle)) / (cos(light->inner_angle) - cos(light->outer_angle));

    return pow(lesser(greater(share, 0), 1), 2) * inverse_square(light, at);
}

static double summed_along_tube(const light_desc *light, vec3 at)
{
    double sum = 0;

    for (int i = 0; i < STEPS; i++)
        sum += from_point(plus(light->at, scaled(light->span, (i + 0.5) / STEPS)), at);

    return sum / STEPS;
}

/* Over the directions in which it is seen, as a sunflower's spiral. Its radiance is 1 / (pi r^2). */
static double summed_over_sphere(const light_desc *light, vec3 at)
{
    vec3 way = minus(light->at, at), axis = unit(way), across, up;
    double cap = 1 - sqrt(1 - light->radius * light->radius / dot(way, way)), sum = 0;

    plane_frame(axis, &across, &up);

    for (int i = 0; i < STEPS; i++) {
        double cosine = 1 - cap * (i + 0.5) / STEPS, sine = sqrt(1 - cosine * cosine);
        scree_vec2 turn = unit_vector(i * 0.381966011250105);

        sum += greater(axis.z * cosine + (across.z * turn.x + up.z * turn.y) * sine, 0);
    }

    return sum / STEPS * 2 * cap / (light->radius * light->radius);
}

TEST(a_point_follows_the_inverse_square_and_fades_out_at_its_reach)
{
    light_desc point = {.at = {0.3, -0.2, 0.7}, .intensity = {.red = 1.2f}, .reach = LONG_REACH};

    check_irradiance(view_in_the_dark(), point, inverse_square, 0.02);

    point.reach = 1.2;
    check_irradiance(view_in_the_dark(), point, fading, 0.02);

    /* Left to itself, it ends where that is not seen. */
    point.reach = 0;
    check_irradiance(view_in_the_dark(), point, inverse_square, 0.02);
}

TEST(a_spot_fades_between_its_two_angles)
{
    light_desc spot = {.at = {-0.6, 0.1, 0.9},
                       .intensity = {.red = 2},
                       .reach = LONG_REACH,
                       .direction = {3, 0, -5},
                       .inner_angle = 0.25,
                       .outer_angle = 0.6};

    check_irradiance(view_in_the_dark(), spot, within_cone, 0.02);

    spot.outer_angle = 1.2;
    check_irradiance(view_in_the_dark(), spot, within_cone, 0.02);
}

TEST(a_tube_gives_the_sum_of_its_points_that_are_above_the_surface)
{
    light_desc tube = {
        .at = {-0.8, -0.5, 0.3}, .intensity = {.red = 0.7f}, .reach = LONG_REACH, .span = {1.5, 0.9, 0.2}};

    check_irradiance(view_in_the_dark(), tube, summed_along_tube, 0.02);

    /* Through the card's plane, one way and the other. */
    tube = (light_desc){
        .at = {1.5, 0, -1}, .intensity = {.red = 2.5f}, .reach = LONG_REACH, .span = {-0.4, 0.3, 2.5}};
    check_irradiance(view_in_the_dark(), tube, summed_along_tube, 0.02);

    tube.at = plus(tube.at, tube.span);
    tube.span = scaled(tube.span, -1);
    check_irradiance(view_in_the_dark(), tube, summed_along_tube, 0.02);
}

TEST(a_sphere_gives_the_sum_of_its_disc_even_as_it_sets)
{
    light_desc sphere = {
        .at = {0.2, 0.1, 0.8}, .intensity = {.red = 1.5f}, .reach = LONG_REACH, .radius = 0.6};

    check_irradiance(view_in_the_dark(), sphere, summed_over_sphere, 0.02);

    /* Half sunk, where a point would give nothing. There the shader's curve is a fit. */
    sphere = (light_desc){.at = {2.2, 0, 0}, .intensity = {.red = 9}, .reach = LONG_REACH, .radius = 0.8};
    check_irradiance(view_in_the_dark(), sphere, summed_over_sphere, 0.05);
}

TEST(without_area_lights_a_tube_is_a_point_at_its_middle)
{
    light_desc tube = {.at = {-0.8, 0, 0.6},
                       .intensity = {.red = 0.8f},
                       .reach = LONG_REACH,
                       .radius = 0.2,
                       .span = {1.6, 0, 0}};
    view seen = view_in_the_dark();

    seen.turned_off |= TECHNIQUE_AREA_LIGHTS;
    check_irradiance(seen, tube, inverse_square, 0.02);
}

/* Highlights */

TEST(a_mirror_shows_a_sphere_at_its_own_radiance_and_size)
{
    light_desc sphere = {.at = {0, 0, 1}, .intensity = {.red = 0.5f}, .reach = LONG_REACH, .radius = 0.5};
    picture taken = picture_under(view_in_the_dark(), METAL, sphere);
    double radiance = sphere.intensity.red / (PI * sphere.radius * sphere.radius);

    for (uint32_t x = 0; x < SIDE; x++) {
        double aside = length_of(point_of_pixel(x, SIDE / 2));

        if (aside < 0.5 * sphere.radius)
            assert_near(linear_red(&taken, x, SIDE / 2), radiance, 0.15 * radiance);
        if (aside > 1.3 * sphere.radius)
            assert_near(linear_red(&taken, x, SIDE / 2), 0, 0.05 * radiance);
    }

    picture_destroy(&taken);
}

TEST(a_mirror_shows_a_tube_as_a_streak_from_end_to_end)
{
    light_desc tube = {.at = {-0.6, 0, 2},
                       .intensity = {.red = 0.2f},
                       .reach = LONG_REACH,
                       .radius = 0.12,
                       .span = {1.2, 0, 0}};
    picture taken = picture_under(view_in_the_dark(), METAL, tube);
    double radiance = tube.intensity.red / (tube.radius * (2 * tube.span.x + PI * tube.radius));

    for (uint32_t x = 0; x < SIDE; x++) {
        double along = fabs(point_of_pixel(x, 0).x);

        if (along < 0.6)
            assert_near(linear_red(&taken, x, SIDE / 2), radiance, 0.35 * radiance);
        if (along > 0.9)
            assert_near(linear_red(&taken, x, SIDE / 2), 0, 0.05 * radiance);

        assert_near(linear_red(&taken, x, SIDE / 4), 0, 0.05 * radiance);
    }

    picture_destroy(&taken);
}

TEST(the_part_of_a_tube_that_is_under_a_surface_makes_no_highlight)
{
    light_desc whole = {
        .at = {0.9, 0, -1}, .intensity = {.red = 2}, .reach = LONG_REACH, .span = {-1.8, 0, 2}};
    light_desc half = {.intensity = {.red = 1}, .reach = LONG_REACH, .span = {-0.9, 0, 1}};
    picture of_whole = picture_under(view_in_the_dark(), BLACK, whole);
    picture of_half = picture_under(view_in_the_dark(), BLACK, half);

    assert_that(linear_red(&of_half, SIDE / 2 - 2, SIDE / 2) > 0.01);
    assert_int_equal(picture_differences(&of_whole, &of_half, 2), 0);
    picture_destroy(&of_whole);
    picture_destroy(&of_half);
}

/* Pictures with no tiles */

TEST(a_cloak_shows_what_lies_behind_it_under_the_brightest_of_many_lights)
{
    prop ball = prop_of(room, shape_sphere(0.4, 12), (material_desc){0});
    view seen = view_in_the_dark();

    seen.camera = (view_camera){.at = {0, 0, 4}, .field_of_view = 0.45};
    renderer_begin(room->painter, &seen);
    draw_mesh(room->painter, cards[WHITE].mesh, cards[WHITE].materials, NULL);
    draw_mesh(room->painter, ball.mesh, ball.materials, &(draw_style){.at = {0, 0, 1}, .cloak = 1});

    for (int i = 0; i < 200; i++)
        draw_light(room->painter, &(light_desc){.at = {0, 0, -3}, .intensity = {0, 1, 0}, .reach = 1});

    draw_light(room->painter, &(light_desc){.at = {0, 0, 3}, .intensity = {.red = 15}, .reach = LONG_REACH});

    picture taken = studio_take(room);

    assert_near(linear_red(&taken, SIDE / 2, SIDE / 2), 15 / (9 * PI), 0.08);
    picture_destroy(&taken);
    props_destroy(&ball, 1);
}

/* Odd and bad lights */

TEST(a_light_of_any_size_or_strength_leaves_no_black_or_broken_pixel)
{
    const linear_color dazzling = {1e15f, 1e15f, 1e15f};
    const vec3 touching = point_of_pixel(5, 5);
    const light_desc lights[] = {
        {.at = {touching.x, touching.y, 1e-4}, .intensity = dazzling},
        {.at = touching, .intensity = dazzling, .radius = 0.1},
        {.at = touching, .intensity = dazzling, .radius = 0.1, .span = {1, 0, 0}},
        {.at = {0, 0, 1}, .intensity = dazzling, .radius = 1e-30, .span = {1e-30, 0, 0}},
        {.at = {-5e8, 0, 1e3}, .intensity = dazzling, .reach = 1e9, .span = {1e9, 0, 0}},
        {.at = {0, 0, 9},
         .intensity = dazzling,
         .direction = {0, 0, -1e-300},
         .inner_angle = 1,
         .outer_angle = 1},
    };
    view seen = view_in_the_dark();

    seen.turned_off = 0;

    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        picture taken = picture_under(seen, WHITE, lights[i]);

        assert_int_equal(picture_count(&taken, 0xFFFFFFFF, 3), SIDE * SIDE);
        picture_destroy(&taken);
    }
}

TEST(a_light_that_could_not_show_is_not_counted)
{
    const light_desc lights[] = {
        {.at = {0, 0, 1}},
        {.at = {0, 0, -1e300}, .intensity = {.red = 1}},
        {.at = {0, 0, 7}, .intensity = {.red = 1}, .reach = 1},
        {.at = {2, 0, 0}, .intensity = {.red = 1}, .reach = 5, .direction = {1, 0, 0}, .outer_angle = 0.2},
    };

    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        picture taken = picture_under(view_in_the_dark(), WHITE, lights[i]);

        assert_int_equal(renderer_get_stats(room->painter).lights, 0);
        picture_destroy(&taken);
    }
}

static void check_refused(const light_desc *light, const char *words)
{
    view seen = view_in_the_dark();
    scree_error error = {0};

    renderer_begin(room->painter, &seen);
    draw_light(room->painter, light);
    renderer_end(room->painter, &error);

    assert_that(strstr(error.message, "draw_light") && strstr(error.message, words));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
}

TEST(a_bad_light_fails_its_frame_and_no_other)
{
    check_refused(NULL, "no light");
    check_refused(&(light_desc){.at = {0, NAN, 0}}, "place");
    check_refused(&(light_desc){.direction = {INFINITY, 0, 0}, .outer_angle = 1}, "direction");
    check_refused(&(light_desc){.intensity = {1, -1, 1}}, "intensity");
    check_refused(&(light_desc){.intensity = {1, 1, NAN}}, "intensity");
    check_refused(&(light_desc){.intensity = {INFINITY, 1, 1}}, "intensity");
    check_refused(&(light_desc){.reach = -1}, "reach");
    check_refused(&(light_desc){.radius = 2e9}, "radius");
    check_refused(&(light_desc){.span = {0, 0, NAN}}, "span");
    check_refused(&(light_desc){.direction = {1, 0, 0}, .inner_angle = 0.5, .outer_angle = 0.4}, "angles");
    check_refused(&(light_desc){.direction = {1, 0, 0}, .outer_angle = 30}, "angles");
    check_refused(&(light_desc){.direction = {1, 0, 0}}, "no outer angle");

    check_irradiance(view_in_the_dark(), (light_desc){.at = {0, 0, 1}, .intensity = {.red = 2}},
                     inverse_square, 0.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_follows_the_inverse_square_and_fades_out_at_its_reach),
        cmocka_unit_test(a_spot_fades_between_its_two_angles),
        cmocka_unit_test(a_tube_gives_the_sum_of_its_points_that_are_above_the_surface),
        cmocka_unit_test(a_sphere_gives_the_sum_of_its_disc_even_as_it_sets),
        cmocka_unit_test(without_area_lights_a_tube_is_a_point_at_its_middle),
        cmocka_unit_test(a_mirror_shows_a_sphere_at_its_own_radiance_and_size),
        cmocka_unit_test(a_mirror_shows_a_tube_as_a_streak_from_end_to_end),
        cmocka_unit_test(the_part_of_a_tube_that_is_under_a_surface_makes_no_highlight),
        cmocka_unit_test(a_cloak_shows_what_lies_behind_it_under_the_brightest_of_many_lights),
        cmocka_unit_test(a_light_of_any_size_or_strength_leaves_no_black_or_broken_pixel),
        cmocka_unit_test(a_light_that_could_not_show_is_not_counted),
        cmocka_unit_test(a_bad_light_fails_its_frame_and_no_other),
    };

    return test_exit_status(cmocka_run_group_tests(tests, open_room, close_room));
}
