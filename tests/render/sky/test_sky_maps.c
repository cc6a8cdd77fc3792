/* The sky of space, and the life of any sky map. */

#include "render/support/props.h"
#include "support/scratch.h"

#include <float.h>

static const vec3 to_sun = {0, 1, 0.2}, pole = {0, 1, 0}, core = {1, 0, 0};

static studio *room;

TEST(a_renderer_opens)
{
    room = studio_open(128, 128, 1);
    assert_ok(renderer_set_quality(room->painter, QUALITY_LOW, 0, NULL));
}

static sky_map *space_of(uint64_t seed)
{
    space_sky_desc desc = {.seed = seed, .to_sun = to_sun, .galaxy_pole = pole, .galaxy_core = core};
    scree_error error = {0};
    sky_map *sky = sky_map_of_space(room->painter, &desc, &error);

    assert_no_error(&error);
    return sky;
}

static picture picture_towards(const sky_map *sky, vec3 way, double field_of_view)
{
    view seen = {.camera = {.forward = way, .field_of_view = field_of_view}, .light = {.sky_map = sky}};

    return picture_of_props(room, &seen, NULL, 0);
}

static double mean_brightness_towards(const sky_map *sky, vec3 way)
{
    picture taken = picture_towards(sky, way, 0.5);
    double sum = 0;

    for (uint32_t i = 0; i < taken.width * taken.height; i++)
        sum += brightness_of(picture_at(&taken, i % taken.width, i / taken.width));

    sum /= taken.width * taken.height;
    picture_destroy(&taken);
    return sum;
}

/* The pixels that are far brighter than all that lie two away. */
static uint32_t count_points(const picture *taken)
{
    uint32_t count = 0;

    for (uint32_t y = 2; y < taken->height - 2; y++) {
        for (uint32_t x = 2; x < taken->width - 2; x++) {
            int half = brightness_of(picture_at(taken, x, y)) / 2 - 10;

            count += brightness_of(picture_at(taken, x - 2, y)) < half &&
                     brightness_of(picture_at(taken, x + 2, y)) < half &&
                     brightness_of(picture_at(taken, x, y - 2)) < half &&
                     brightness_of(picture_at(taken, x, y + 2)) < half;
        }
    }

    return count;
}

TEST(space_is_dark_but_for_its_galaxy_and_stars_that_are_points)
{
    sky_map *sky = space_of(1);
    double void_brightness = mean_brightness_towards(sky, (vec3){0, -1, 0});
    double rim_brightness = mean_brightness_towards(sky, (vec3){-1, 0, 0});

    assert_that(void_brightness < 20 && rim_brightness > void_brightness + 5);
    assert_that(mean_brightness_towards(sky, core) > rim_brightness + 20);

    /* In the narrow view a texel of the cube is over five pixels wide. */
    picture wide = picture_towards(sky, (vec3){0, -1, 0}, 0.7),
            narrow = picture_towards(sky, (vec3){0, -1, 0}, 0.14);

    assert_that(count_points(&wide) > 30 && count_points(&narrow) > 5);
    picture_destroy(&wide);
    picture_destroy(&narrow);
    sky_map_destroy(sky);
}

TEST(the_sun_shines_from_where_it_is_seen_and_the_shade_is_not_black)
{
    sky_map *sky = space_of(1);
    sky_sun sun = sky_map_sun(sky);
    picture taken = picture_towards(sky, to_sun, 0.5);
    prop rock = prop_of(room, shape_sphere(1, 16), (material_desc){.color = 0x777777FF});
    view seen = {.camera = {.at = {4, 0, 0}, .forward = {-1, 0, 0}}, .light = {.sky_map = sky}};

    assert_near(length_of(minus(sun.direction, unit(to_sun))), 0, 1e-12);
    assert_color(picture_at(&taken, taken.width / 2, taken.height / 2), 0xFFFFFFFF, 1);
    assert_that(picture_count(&taken, 0xFFFFFFFF, 2) < taken.width * taken.height / 20);
    picture_destroy(&taken);

    taken = picture_of_props(room, &seen, &rock, 1);
    assert_in_range(brightness_of(color_seen_at(&taken, &seen, (vec3){0.7, 0.7, 0})), 110, 160);
    assert_in_range(brightness_of(color_seen_at(&taken, &seen, (vec3){0.7, -0.7, 0})), 30, 60);

    picture_destroy(&taken);
    props_destroy(&rock, 1);
    sky_map_destroy(sky);
}

/* Its sky is gone before the next is made. */
static picture picture_of_seed(uint64_t seed)
{
    sky_map *sky = space_of(seed);
    picture taken = picture_towards(sky, core, 1);

    sky_map_destroy(sky);
    return taken;
}

TEST(a_seed_gives_one_sky)
{
    picture pictures[] = {picture_of_seed(7), picture_of_seed(8), picture_of_seed(7)};

    assert_int_equal(picture_differences(&pictures[0], &pictures[2], 0), 0);
    assert_that(picture_differences(&pictures[0], &pictures[1], 8) > room->width * room->height / 5);

    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        picture_destroy(&pictures[i]);
}

/* The picture is that of a planet along -Z, with the sun above it and a little behind the camera. */
static picture picture_of_planet(const view *seen, planet_desc planet)
{
    space_sky_desc desc = {.to_sun = to_sun, .galaxy_pole = {0, 0, 1}, .planet = planet};
    view lit = *seen;
    sky_map *sky = sky_map_of_space(room->painter, &desc, NULL);

    assert_non_null(sky);
    lit.light.sky_map = sky;

    picture taken = picture_of_props(room, &lit, NULL, 0);

    sky_map_destroy(sky);
    return taken;
}

TEST(a_planet_has_its_size_a_day_towards_the_sun_blue_air_and_rings_around_its_pole)
{
    const view seen = {.camera.field_of_view = 1};
    const double limb = tan(0.2);
    picture empty = picture_of_planet(&seen, (planet_desc){0});
    picture bare = picture_of_planet(&seen, (planet_desc){.angular_radius = 0.2});
    picture ringed = picture_of_planet(
        &seen, (planet_desc){.angular_radius = 0.2, .pole = {0, 1, 0.4}, .has_rings = true});
    uint32_t air = color_seen_at(&bare, &seen, (vec3){0, 1.03 * limb, -1});

    picture_show(&ringed, "planet");
    assert_that(brightness_of(color_seen_at(&bare, &seen, (vec3){0, 0.8 * limb, -1})) > 60);
    assert_that(brightness_of(color_seen_at(&bare, &seen, (vec3){0, -0.8 * limb, -1})) < 45);
    assert_that(linear_channel(air, 2) > 0.1 && linear_channel(air, 2) > 2 * linear_channel(air, 0));

    const vec3 above = {0, 1.3 * limb, -1}, beside = {1.75 * limb, 0, -1};

    assert_color(color_seen_at(&ringed, &seen, above), color_seen_at(&empty, &seen, above), 4);
    assert_color(color_seen_at(&bare, &seen, beside), color_seen_at(&empty, &seen, beside), 4);
    assert_that(brightness_of(color_seen_at(&ringed, &seen, beside)) > 50);

    picture_destroy(&empty);
    picture_destroy(&bare);
    picture_destroy(&ringed);
}

TEST(fog_in_space_has_the_colour_of_the_haze)
{
    sky_map *sky = sky_map_of_space(room->painter, &(space_sky_desc){.haze = {0.4f, 0, 0.1f}}, NULL);
    prop rock = prop_of(room, shape_sphere(1, 16), (material_desc){0});
    view seen = {.camera.at = {0, 0, 4}, .light = {.sky_map = sky, .fog_distance = 0.1}};
    picture taken = picture_of_props(room, &seen, &rock, 1);
    uint32_t fogged = color_seen_at(&taken, &seen, (vec3){0});

    assert_near(linear_channel(fogged, 0), 0.4, 0.03);
    assert_near(linear_channel(fogged, 1), 0, 0.03);
    picture_destroy(&taken);
    props_destroy(&rock, 1);
    sky_map_destroy(sky);
}

TEST(the_brightest_pixels_that_there_are_give_white)
{
    float pixels[3 * 64 * 32];
    prop ball = prop_of(room, shape_sphere(1, 8), (material_desc){0});

    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = i / 3 == 1000 ? FLT_MAX : 1e20f;

    sky_map *sky = sky_map_from_pixels(room->painter, pixels, 64, 32, NULL);
    view seen = {.camera.at.z = 4, .light = {.sky_map = sky}};
    picture taken = picture_of_props(room, &seen, &ball, 1);

    assert_int_equal(picture_count(&taken, 0xFFFFFFFF, 0), taken.width * taken.height);
    picture_destroy(&taken);
    props_destroy(&ball, 1);
    sky_map_destroy(sky);
}

TEST(bad_skies_are_refused)
{
    const space_sky_desc descs[] = {{.to_sun.x = NAN},
                                    {.galaxy_pole.y = INFINITY},
                                    {.galaxy_core.z = NAN},
                                    {.sun.red = -1},
                                    {.fill.blue = NAN},
                                    {.haze.red = -1},
                                    {.planet.direction.x = NAN},
                                    {.planet.pole.x = INFINITY},
                                    {.planet.angular_radius = NAN},
                                    {.planet.angular_radius = -0.1},
                                    {.planet.angular_radius = 1}};
    const float bad_values[] = {-1, NAN, INFINITY};
    renderer *painter = room->painter;
    scree_error error = {0};

    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        assert_null(sky_map_of_space(painter, &descs[i], &error));
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }

    for (size_t i = 0; i < COUNT_OF(bad_values); i++) {
        assert_null(sky_map_from_pixels(painter, (float[]){1, 1, 1, 1, 1, bad_values[i]}, 2, 1, &error));
        assert_int_equal(error.element, 1);
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }

    assert_null(sky_map_from_pixels(painter, bad_values, 0, 1, &error));
    assert_error(&error, SCREE_OUT_OF_RANGE);
    assert_null(sky_map_from_pixels(painter, NULL, 1, 1, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(sky_map_read(painter, scratch_text("text.hdr", "Hello").text, &error));
    assert_error(&error, SCREE_BAD_DATA);
    assert_null(sky_map_of_space(NULL, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
}

TEST(a_sky_lights_only_the_renderer_that_made_it)
{
    studio *other = studio_open(4, 4, 1);
    sky_map *sky = sky_map_from_pixels(room->painter, (float[]){1, 1, 1}, 1, 1, NULL);
    scree_error error = {0};

    renderer_begin(other->painter, &(view){.light.sky_map = sky});
    renderer_end(other->painter, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    sky_map_destroy(sky);
    studio_close(other);
}

TEST(a_file_is_read_whole_or_not_at_all_when_memory_runs_out)
{
    test_path path = scratch_text("brown.hdr", "#?RADIANCE\n\n-Y 1 +X 1\n\x80\x40\x20\x80");
    sky_map *sky = NULL;
    uint64_t allowed = 0;

    /* Most allocations are those of one face of one level or another, so it skips ever more. */
    for (; !sky; allowed += 1 + allowed / 8) {
        scree_error error = {0};

        test_allocator_refuse_after(&room->allocator, allowed);
        sky = sky_map_read(room->painter, path.text, &error);
        test_allocator_stop_refusing(&room->allocator);
        assert_error(&error, sky ? SCREE_OK : SCREE_OUT_OF_MEMORY);
    }

    picture taken = picture_towards(sky, core, 1);

    assert_that(allowed > 10);
    assert_int_equal(picture_count(&taken, 0xBC8963FF, 2), taken.width * taken.height);
    picture_destroy(&taken);
    sky_map_destroy(sky);
}

TEST(it_closes_with_no_message_and_no_leak)
{
    /* Even with a sky's work still waiting for a frame. */
    sky_map_destroy(space_of(1));
    studio_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_renderer_opens),
        cmocka_unit_test(space_is_dark_but_for_its_galaxy_and_stars_that_are_points),
        cmocka_unit_test(the_sun_shines_from_where_it_is_seen_and_the_shade_is_not_black),
        cmocka_unit_test(a_seed_gives_one_sky),
        cmocka_unit_test(a_planet_has_its_size_a_day_towards_the_sun_blue_air_and_rings_around_its_pole),
        cmocka_unit_test(fog_in_space_has_the_colour_of_the_haze),
        cmocka_unit_test(the_brightest_pixels_that_there_are_give_white),
        cmocka_unit_test(bad_skies_are_refused),
        cmocka_unit_test(a_sky_lights_only_the_renderer_that_made_it),
        cmocka_unit_test(a_file_is_read_whole_or_not_at_all_when_memory_runs_out),
        cmocka_unit_test(it_closes_with_no_message_and_no_leak),
    };

    return RUN_TESTS(tests);
}
