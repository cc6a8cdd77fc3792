/* Panoramas on the CPU: their light through resizing and packing, and the sun that is found in them. */

#include "render/sky/sun_finding.h"
#include "render/support/panoramas.h"
#include "support/allocator.h"

#include <float.h>
#include <stdlib.h>

static const vec3 blue_sky = {0.2, 0.3, 0.6};

static test_allocator allocator;

static arena open_arena(void)
{
    scree_context_desc counted = test_allocator_desc(&allocator, 1);

    return (arena){.memory = heap_open(&counted)};
}

static void close_arena(arena *scratch)
{
    heap *memory = scratch->memory;

    arena_destroy(scratch);
    heap_close(memory);
    assert_nothing_leaked(&allocator);
}

static sky_sun sun_taken_from(test_panorama *drawn)
{
    arena scratch = open_arena();
    sky_sun sun;

    assert_ok(take_out_sun(drawn->pixels, drawn->sky.width, drawn->sky.height, &scratch, &sun));
    close_arena(&scratch);
    return sun;
}

static vec3 irradiance_of(sky_sun sun)
{
    return (vec3){sun.irradiance.red, sun.irradiance.green, sun.irradiance.blue};
}

static void assert_within_share(vec3 actual, vec3 expected, double share)
{
    assert_near(largest_magnitude(minus(actual, expected)) / largest_magnitude(expected), 0, share);
}

TEST(the_middle_faces_minus_z_with_x_to_its_right_and_y_above)
{
    panorama sky = {NULL, 6, 1001};

    assert_within_share(panorama_direction(&(panorama){NULL, 1, 1}, 0, 0), (vec3){0, 0, -1}, 1e-12);
    assert_within_share(panorama_direction(&sky, 4, 500), (vec3){1, 0, 0}, 1e-12);
    assert_within_share(panorama_direction(&sky, 4, 0), (vec3){0, 1, 0}, 0.002);
}

TEST(the_sun_is_found_where_it_was_put_even_on_the_seam_or_a_pole)
{
    const vec3 places[] = {{0.3, 0.5, -0.8}, {0, 0.2, 1}, {0, 1, 0}, {0.04, -1, 0.03}, {-1, 0, 0}};
    const double radii[] = {0.03, 0.04, 0.05, 0.1, 0.17};

    for (size_t i = 0; i < COUNT_OF(places); i++) {
        test_panorama drawn = even_panorama(512, blue_sky);

        panorama_add_disc(&drawn, places[i], radii[i], (vec3){900, 800, 600});
        sky_sun sun = sun_taken_from(&drawn);

        assert_within_share(sun.direction, unit(places[i]), 0.003);
        assert_near(sun.angular_radius, radii[i], 0.004);
        assert_near(sun.irradiance.blue / sun.irradiance.red, 600.0 / 900, 0.002);
        free(drawn.pixels);
    }
}

TEST(the_sun_and_what_is_left_give_the_light_of_the_whole)
{
    const vec3 to_sun = {0.3, 0.5, -0.8};
    const vec3 normals[] = {to_sun, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
    test_panorama whole = even_panorama(256, blue_sky), rest = even_panorama(256, blue_sky);

    panorama_add_disc(&whole, to_sun, 0.04, (vec3){900, 800, 600});
    panorama_add_disc(&whole, to_sun, 0.5, (vec3){1, 1, 1});
    memcpy(rest.pixels, whole.pixels, sizeof(float) * 3 * 256 * 128);

    sky_sun sun = sun_taken_from(&rest);
    assert_near(sun.irradiance.red, 900 * 3.1416 * 0.04 * 0.04, 0.4);

    for (size_t i = 0; i < COUNT_OF(normals); i++) {
        vec3 direct = scaled(irradiance_of(sun), greater(dot(sun.direction, unit(normals[i])), 0));

        assert_within_share(plus(panorama_irradiance(&rest.sky, normals[i]), direct),
                            panorama_irradiance(&whole.sky, normals[i]), 1e-4);
    }

    free(whole.pixels);
    free(rest.pixels);
}

TEST(the_area_with_the_most_light_wins_over_the_brightest_pixel)
{
    test_panorama drawn = even_panorama(256, blue_sky);

    /* Near a pole the small one has far more pixels, too. */
    panorama_add_disc(&drawn, (vec3){0, 1, 0}, 0.025, (vec3){500, 500, 500});
    panorama_add_disc(&drawn, (vec3){1, 0, 0}, 0.1, (vec3){60, 60, 60});

    assert_within_share(sun_taken_from(&drawn).direction, (vec3){1, 0, 0}, 0.005);
    assert_that(drawn.pixels[0] > 500);
    free(drawn.pixels);
}

TEST(an_even_sky_of_any_size_has_no_sun)
{
    for (uint32_t width = 1; width < 100; width = 3 * width + 1) {
        test_panorama drawn = even_panorama(width, width == 40 ? (vec3){0} : blue_sky);
        sky_sun sun = sun_taken_from(&drawn);

        assert_that(length_of(irradiance_of(sun)) == 0 && length_of(sun.direction) == 1);
        free(drawn.pixels);
    }
}

TEST(resizing_keeps_the_light_of_a_single_pixel)
{
    const uint32_t rows[] = {0, 17, 50}, widths[] = {1, 64, 100, 333};
    arena scratch = open_arena();

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        test_panorama drawn = even_panorama(101, (vec3){0});

        drawn.pixels[(size_t)3 * (101 * rows[i] + 100)] = 1000;
        vec3 mean = {1000 * panorama_solid_angle(&drawn.sky, rows[i]) / (4 * 3.14159265), 0, 0};

        for (size_t j = 0; j < COUNT_OF(widths); j++) {
            panorama resized = {panorama_resized(&drawn.sky, widths[j], 32, &scratch), widths[j], 32};

            assert_within_share(panorama_mean(&resized, -1, 1), mean, 1e-6);
        }

        free(drawn.pixels);
    }

    close_arena(&scratch);
}

static vec3 after_packing(float red, float green, arena *scratch)
{
    uint32_t texel = *panorama_packed(&(panorama){(float[]){red, green, 0}, 1, 1}, scratch);

    return scaled((vec3){texel & 511, texel >> 9 & 511, texel >> 18 & 511},
                  ldexp(1, (int)(texel >> 27) - 24));
}

TEST(packing_keeps_nine_bits_and_the_hue_of_what_is_too_bright)
{
    arena scratch = open_arena();

    for (int exponent = -14; exponent < 16; exponent++) {
        for (int step = -12; step < 4; step++) {
            float red = ldexpf(1 + (float)step / 4096, exponent);

            assert_within_share(after_packing(red, red / 3, &scratch), (vec3){red, red / 3, 0}, 1 / 510.0);
        }
    }

    assert_near(length_of(after_packing(0, 1e-30f, &scratch)), 0, 0);
    assert_within_share(after_packing(FLT_MAX / 2, FLT_MAX, &scratch), (vec3){32704, 65408, 0}, 0.002);
    close_arena(&scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_middle_faces_minus_z_with_x_to_its_right_and_y_above),
        cmocka_unit_test(the_sun_is_found_where_it_was_put_even_on_the_seam_or_a_pole),
        cmocka_unit_test(the_sun_and_what_is_left_give_the_light_of_the_whole),
        cmocka_unit_test(the_area_with_the_most_light_wins_over_the_brightest_pixel),
        cmocka_unit_test(an_even_sky_of_any_size_has_no_sun),
        cmocka_unit_test(resizing_keeps_the_light_of_a_single_pixel),
        cmocka_unit_test(packing_keeps_nine_bits_and_the_hue_of_what_is_too_bright),
    };

    return RUN_TESTS(tests);
}
