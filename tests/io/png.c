/* Reading images: which pixels are solid, how they are traced, and their materials. */

#include "io/support/images.h"
#include "support/map/soundness.h"

#include <math.h>

#define WHITE 0xFFFFFFFFU

static const scree_map_read_desc along_pixels = {.trace = SCREE_TRACE_PIXELS};
static const scree_map_read_desc by_color = {.materials = true};

static scree_world *trace(int width, int height, pixel_source *pixel, const scree_map_read_desc *desc)
{
    return read_path(write_image("traced.png", width, height, pixel, PLAIN_PNG).text, desc);
}

/* The counts of an outline. Its arrays are gone. */
static scree_outline_data count_outline(const scree_world *map, bool by_material)
{
    map_outline outline = outline_of(map, by_material);

    scree_outline_destroy(outline.handle);
    return outline.data;
}

static double count_solid(int width, int height, pixel_source *pixel)
{
    double count = 0;

    for (int i = 0; i < width * height; i++)
        count += (pixel(i % width, i / width) & 0xFF) >= 128;

    return count;
}

static uint32_t noise_at(int x, int y)
{
    return (uint32_t)scramble((uint64_t)y * 4096 + (uint64_t)x + 1);
}

static uint32_t noise(int x, int y)
{
    return noise_at(x, y) % 2 ? WHITE : 0;
}

static uint32_t letter_l(int x, int y)
{
    return x >= 3 && y >= 2 && y < 20 && x < (y < 14 ? 9 : 25) ? WHITE : 0;
}

TEST(every_kind_of_png_gives_the_same_map)
{
    const int types[][2] = {
        {PNG_COLOR_TYPE_GRAY, 1},       {PNG_COLOR_TYPE_GRAY, 4},        {PNG_COLOR_TYPE_GRAY, 8},
        {PNG_COLOR_TYPE_GRAY, 16},      {PNG_COLOR_TYPE_PALETTE, 2},     {PNG_COLOR_TYPE_PALETTE, 8},
        {PNG_COLOR_TYPE_RGB, 8},        {PNG_COLOR_TYPE_RGB, 16},        {PNG_COLOR_TYPE_RGBA, 16},
        {PNG_COLOR_TYPE_GRAY_ALPHA, 8}, {PNG_COLOR_TYPE_GRAY_ALPHA, 16},
    };
    uint64_t expected = take_hash(trace(29, 23, noise, NULL));

    for (size_t i = 0; i < 4 * COUNT_OF(types); i++) {
        png_kind kind = {types[i / 4][0], types[i / 4][1], (i & 1) != 0, (i & 2) != 0};

        kind.black_is_clear &= !(kind.color_type & PNG_COLOR_MASK_ALPHA);
        assert_int_equal(take_hash(read_path(write_image("KIND.PNG", 29, 23, noise, kind).text, NULL)),
                         expected);
    }
}

static uint32_t fading_black(int x, int y)
{
    return (uint32_t)(x + 0 * y);
}

static uint32_t opaque_ramp(int x, int y)
{
    return (uint32_t)x << (8 + 8 * y) | 0xFF;
}

TEST(alpha_decides_unless_the_image_is_opaque)
{
    pixel_source *const sources[] = {fading_black, opaque_ramp};

    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        scree_world *map = trace(256, 3, sources[i], NULL);

        assert_bounds(map, (scree_vec2){128, 0}, (scree_vec2){256, 3}, 0);
        assert_near(take_area(map), 128 * 3, 0);
    }

    png_kind keyed = {PNG_COLOR_TYPE_RGB, 8, false, true};

    assert_near(take_area(read_path(write_image("key.png", 256, 3, opaque_ramp, keyed).text, NULL)), 255 * 3,
                0);
}

static uint32_t black_with_one_faded_pixel(int x, int y)
{
    return x == 1 && y == 1 ? 0xFE : 0xFF;
}

TEST(an_alpha_that_leaves_nothing_empty_gets_a_warning)
{
    pixel_source *const sources[] = {black_with_one_faded_pixel, fading_black, opaque_ramp};
    png_kind with_alpha = {PNG_COLOR_TYPE_RGBA, 8, false, false};

    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        scree_report report;
        test_path image = write_image("faded.png", 256, 3, sources[i], with_alpha);
        double area = take_area(read_source((scree_source){.path = image.text}, NULL, &report));

        assert_near(area, i == 0 ? 256 * 3 : 128 * 3, 0);
        assert_int_equal(report.warning_count, i == 0);
    }
}

TEST(pixel_tracing_puts_each_pixel_in_its_place_with_y_up)
{
    scree_world *map = trace(40, 30, noise, &along_pixels);

    for (int y = 0; y < 30; y++)
        for (int x = 0; x < 40; x++)
            assert_int_equal(material_at(map, x + 0.5, 29.5 - y), noise(x, y) ? 0 : EMPTY);

    assert_near(area_of(map), count_solid(40, 30, noise), 0);
    finish_map(map);
}

TEST(smooth_tracing_keeps_straight_edges_and_corners)
{
    scree_world *map = trace(29, 23, letter_l, NULL);

    assert_int_equal(count_outline(map, false).point_count, 6);
    assert_int_equal(take_hash(map), take_hash(trace(29, 23, letter_l, &along_pixels)));
}

static uint32_t rounded_box(int x, int y)
{
    return hypot(fmax(fabs(x - 39.5) - 24, 0), fmax(fabs(y - 19.5) - 7, 0)) < 8 ? WHITE : 0;
}

TEST(flats_between_curves_stay_level_and_upright)
{
    scree_world *map = trace(80, 40, rounded_box, NULL);

    assert_bounds(map, (scree_vec2){8, 5}, (scree_vec2){72, 35}, 0);
    scree_world_destroy(map);
}

static uint32_t disc(int x, int y)
{
    return hypot(x + 0.5 - 110.3, y + 0.5 - 110) < 100 ? WHITE : 0;
}

TEST(a_disc_becomes_a_round_polygon_of_few_points)
{
    scree_world *map = trace(220, 220, disc, NULL);
    map_outline outline = outline_of(map, false);

    assert_in_range(outline.data.point_count, 24, 64);

    for (uint32_t i = 0; i < outline.data.point_count; i++)
        assert_near(hypot(outline.data.points[i].x - 110.3, outline.data.points[i].y - 110), 100, 0.75);

    scree_outline_destroy(outline.handle);
    assert_near(take_area(map), count_solid(220, 220, disc), 10);
}

static int line_slope; /* in sixteenths */

static uint32_t thin_line(int x, int y)
{
    return x >= 2 && x < 98 && y == 2 + x * line_slope / 16 ? WHITE : 0;
}

TEST(a_line_one_pixel_wide_stays_whole_at_any_slope)
{
    for (line_slope = 0; line_slope <= 16; line_slope++) {
        scree_world *map = trace(100, 104, thin_line, NULL);
        scree_outline_data counts = count_outline(map, false);

        assert_int_equal(counts.ring_count, 1);
        assert_in_range(counts.point_count, 4, 16);
        assert_near(take_area(map), 96, 0.05 * 96);
    }
}

static uint32_t three_colors(int x, int y)
{
    if (!disc(x, y))
        return 0x12345600;

    if (x + y / 3 < 160)
        return 0x00FF00FF;

    return y < 60 + x / 7 ? 0x0000FFFF : 0xFF0000C0;
}

TEST(colors_become_materials_with_the_commonest_first)
{
    const uint32_t colors[] = {0x00FF00FF, 0xFF0000FF, 0x0000FFFF};
    scree_world *map = trace(220, 220, three_colors, &by_color);

    for (uint32_t i = 0; i < COUNT_OF(colors); i++) {
        scree_material material;

        assert_ok(scree_world_get_material(map, i, &material, NULL));
        assert_int_equal(material.color, colors[i]);
    }

    assert_int_equal(material_at(map, 50, 110), 0);
    assert_int_equal(material_at(map, 160, 70), 1);
    assert_int_equal(material_at(map, 170, 160), 2);
    assert_int_equal(count_outline(map, true).ring_count, 3);
    assert_int_equal(count_outline(map, false).ring_count, 1);
    finish_map(map);
}

static uint32_t confetti(int x, int y)
{
    return disc(x, y) ? 0x80000000U | noise_at((x + y / 2) / 7, (y + x / 3) / 5) % 5 << 13 | 0xFF : 0;
}

TEST(materials_leave_no_gaps_between_them)
{
    scree_world *map = trace(220, 220, confetti, &by_color);

    assert_int_equal(count_outline(map, false).ring_count, 1);
    assert_near(area_of(map), count_solid(220, 220, disc), 100);
    finish_map(map);
}

static uint32_t dither(int x, int y)
{
    return noise(x, y) & (noise_at(x, y) | 0xE0FFFFFF) & 0xFF0000FF;
}

TEST(single_pixels_of_many_colors_keep_their_area)
{
    double count = count_solid(60, 60, dither);

    assert_near(take_area(trace(60, 60, dither, &by_color)), count, 0.02 * count);
}

static uint32_t painting(int x, int y)
{
    return ((uint32_t)x << 24 | (uint32_t)y << 16 | 0x80FF) ^ (noise_at(x, y) & 0x07070700);
}

TEST(a_painting_is_reduced_to_a_few_large_patches)
{
    scree_report report;
    test_path path = write_image("painting.png", 256, 256, painting, PLAIN_PNG);
    scree_world *map = read_source((scree_source){.path = path.text}, &by_color, &report);

    assert_int_equal(warning_count(&report, "became 16 materials"), 1);
    assert_in_range(count_outline(map, true).polygon_count, 16, 64);

    for (int i = 0; i < 64; i++) {
        int x = 16 + i % 8 * 32, y = 16 + i / 8 * 32;
        scree_material material;

        assert_ok(scree_world_get_material(map, (uint32_t)material_at(map, x, 256 - y), &material, NULL));
        assert_near(material.color >> 24, x, 64);
        assert_near(material.color >> 16 & 0xFF, y, 64);
    }

    assert_near(take_area(map), 256 * 256, 0);
}

static void check_public_image(const char *path, const expected_row *row)
{
    scree_world *exact = read_path(path, &along_pixels);
    scree_world *smooth = read_path(path, NULL);

    assert_true(map_info_of(smooth).outline_vertices <= map_info_of(exact).outline_vertices);
    assert_near(take_area(exact), row->last, 0);
    assert_near(take_area(smooth), row->last, 0.02 * row->last);
}

TEST(public_images_have_the_area_of_their_pixels)
{
    for_each_expected("images", check_public_image);
}

TEST(a_tall_image_is_never_held_whole)
{
    test_path path = test_data_path("images/hedgewars/ClimbHome-mask.png");
    scree_context_desc frugal = {.threads = 1, .memory_limit = 32 << 20};
    scree_context *context = scree_context_create(SCREE_API_VERSION, &frugal, NULL);
    scree_error error = {0};

    scree_world_destroy(scree_map_read(context, &(scree_source){.path = path.text}, NULL, NULL, &error));
    scree_context_destroy(context);
    assert_no_error(&error);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_gives_the_same_map),
        cmocka_unit_test(alpha_decides_unless_the_image_is_opaque),
        cmocka_unit_test(an_alpha_that_leaves_nothing_empty_gets_a_warning),
        cmocka_unit_test(pixel_tracing_puts_each_pixel_in_its_place_with_y_up),
        cmocka_unit_test(smooth_tracing_keeps_straight_edges_and_corners),
        cmocka_unit_test(flats_between_curves_stay_level_and_upright),
        cmocka_unit_test(a_disc_becomes_a_round_polygon_of_few_points),
        cmocka_unit_test(a_line_one_pixel_wide_stays_whole_at_any_slope),
        cmocka_unit_test(colors_become_materials_with_the_commonest_first),
        cmocka_unit_test(materials_leave_no_gaps_between_them),
        cmocka_unit_test(single_pixels_of_many_colors_keep_their_area),
        cmocka_unit_test(a_painting_is_reduced_to_a_few_large_patches),
        cmocka_unit_test(public_images_have_the_area_of_their_pixels),
        cmocka_unit_test(a_tall_image_is_never_held_whole),
    };

    return RUN_TESTS(tests);
}
