/* Lines and dots, in pictures. */

#include "render/support/studio.h"

#include <scree/map.h>

#define BLACK 0x000000FFU
#define WHITE 0xFFFFFFFFU
#define PINK 0xFF30C0FFU

enum {
    SIDE = 64
};

/* A unit is a pixel, and the origin is at the bottom left. */
static studio *room;

static const view FLAT_VIEW = {.camera = {.at = {32, 32, 10}, .forward = {0, 0, -1}, .flat_height = SIDE},
                               .background = BLACK};

static const view DEEP_VIEW = {.camera = {.forward = {0, 0, -1}}, .background = BLACK};

static uint32_t take_count(uint32_t color, int tolerance)
{
    picture taken = studio_take(room);
    uint32_t count = picture_count(&taken, color, tolerance);

    picture_destroy(&taken);
    return count;
}

/* How much of the picture white covers, in pixels. */
static double take_coverage(void)
{
    picture taken = studio_take(room);
    double sum = 0;

    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        double level = (picture_at(&taken, i % SIDE, i / SIDE) >> 24) / 255.0;

        sum += level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
    }

    picture_destroy(&taken);
    return sum;
}

TEST(a_line_has_its_width_and_its_exact_color)
{
    renderer_begin(room->painter, &FLAT_VIEW);
    draw_line(room->painter, (vec3){-9, 10, 0}, (vec3){99, 10, 0}, &(line_style){PINK, 4, false});

    picture taken = studio_take(room);

    assert_int_equal(picture_count(&taken, PINK, 1), 4 * SIDE);
    assert_int_equal(picture_count(&taken, BLACK, 1), (SIDE - 4) * SIDE);
    assert_true(color_distance(picture_at(&taken, 0, SIDE - 10), PINK) <= 1);
    picture_destroy(&taken);
}

TEST(slanted_lines_and_dots_cover_their_area)
{
    const double widths[] = {0.5, 1.5, 9};

    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        double area = 50 * widths[i] + 0.7854 * widths[i] * widths[i];

        renderer_begin(room->painter, &FLAT_VIEW);
        draw_line(room->painter, (vec3){10, 10, 0}, (vec3){50, 40, 0},
                  &(line_style){.width = (float)widths[i]});
        assert_near(take_coverage() / area, 1, 0.04);
    }

    renderer_begin(room->painter, &DEEP_VIEW);
    draw_dot(room->painter, (vec3){1, 2, -50}, &(line_style){.width = 10});
    assert_near(take_coverage(), 78.54, 1.5);
}

TEST(a_circle_lies_across_its_axis_whatever_the_length_of_that)
{
    const line_style style = {.width = 2};

    renderer_begin(room->painter, &FLAT_VIEW);
    draw_circle(room->painter, (vec3){32, 32, 0}, (vec3){0, 0, 7}, 25, &style);
    assert_near(take_coverage(), 2 * 157, 20);

    /* From its edge it is a diameter, with round ends. */
    renderer_begin(room->painter, &FLAT_VIEW);
    draw_circle(room->painter, (vec3){32, 32, -30}, (vec3){0, 0.1, 0}, 25, &style);
    assert_near(take_coverage(), 2 * 50, 5);
}

TEST(a_line_through_the_near_plane_ends_at_the_pictures_edge)
{
    const line_style style = {.width = 2};

    /* Along the ground, from behind the camera to the horizon. */
    renderer_begin(room->painter, &DEEP_VIEW);
    draw_line(room->painter, (vec3){0, -1, 5}, (vec3){0, -1, -1e9}, &style);

    picture taken = studio_take(room);

    assert_int_equal(picture_count(&taken, WHITE, 1), SIDE);
    assert_int_equal(picture_at(&taken, SIDE / 2, SIDE - 1), WHITE);
    assert_int_equal(picture_at(&taken, SIDE / 2, SIDE / 2 - 3), BLACK);
    picture_destroy(&taken);
}

TEST(what_is_behind_the_camera_or_overflows_is_left_out)
{
    renderer_begin(room->painter, &DEEP_VIEW);
    draw_line(room->painter, (vec3){-1, 0, 5}, (vec3){1, 0, 3}, NULL);
    draw_dot(room->painter, (vec3){0, 0, 0}, NULL);
    draw_dot(room->painter, (vec3){1e307, 0, -5}, NULL);
    assert_int_equal(take_count(BLACK, 0), SIDE * SIDE);
}

static picture take_long_line(vec3 center, double reach)
{
    view seen = FLAT_VIEW;
    vec3 way = {3 * reach, reach, 0};

    seen.camera.at = plus(center, (vec3){0, 0, 10});
    seen.camera.flat_height = 0.01;
    renderer_begin(room->painter, &seen);
    draw_line(room->painter, minus(center, way), plus(center, scaled(way, 0.7)), NULL);
    return studio_take(room);
}

TEST(a_line_is_steady_however_far_out_its_ends_are)
{
    picture near = take_long_line((vec3){0}, 1);
    picture far = take_long_line((vec3){1234567.891, -7654321.123, 0}, 98765.4321);

    assert_true(picture_count(&near, WHITE, 40) > SIDE / 2);
    assert_int_equal(picture_differences(&near, &far, 2), 0);
    picture_destroy(&near);
    picture_destroy(&far);
}

TEST(a_box_has_each_edge_once)
{
    const line_style faint = {.color = 0xFFFFFF40, .width = 2};

    renderer_begin(room->painter, &FLAT_VIEW);
    draw_box_edges(room->painter, (scree_box){{10, 10, 0}, {50, 30, 0}}, &faint);
    assert_near(take_coverage() / (120 * 2 * 0.25), 1, 0.06);

    /* Seen along its diagonal, a cube's twelve edges are each sqrt(2/3) as long. */
    view seen = {.camera = {.at = {50, 50, 50}, .forward = {-1, -1, -1}, .flat_height = SIDE},
                 .background = BLACK};

    renderer_begin(room->painter, &seen);
    draw_box_edges(room->painter, (scree_box){{0, 0, 0}, {30, 30, 30}}, &faint);
    assert_near(take_coverage() / (12 * 30 * 0.8165 * 2 * 0.25), 1, 0.06);
}

static uint32_t count_line_over(const view *seen, const world_batches *wall, double z, bool on_top)
{
    renderer_begin(room->painter, seen);

    if (wall)
        draw_world(room->painter, wall, NULL);

    draw_line(room->painter, (vec3){20, 30, z}, (vec3){44, 34, z}, &(line_style){PINK, 5, on_top});
    return take_count(PINK, 1);
}

TEST(a_wall_hides_lines_behind_it_but_not_on_it)
{
    scree_world *map = scree_map_create(room->context, NULL, NULL);
    material_set *materials = material_set_create(room->painter, &(material_desc){0}, 1, NULL);
    world_batches *wall = world_batches_create(room->painter, map, materials, NULL);
    const view_camera slanted = {.at = {32, 0, 12}, .forward = {0, 32, -12}};
    const view views[] = {FLAT_VIEW,
                          {.camera = slanted, .background = BLACK},
                          {.camera = slanted, .background = BLACK, .resolution = 0.5}};

    scree_world_edit(map, &(scree_edit){.shape = SCREE_RECT, .at = {-99, -99, 0}, .to = {99, 99, 0}}, NULL);
    assert_ok(scree_world_update(map, NULL));
    assert_ok(world_batches_update(wall, NULL));

    for (size_t i = 0; i < COUNT_OF(views); i++) {
        uint32_t whole = count_line_over(&views[i], NULL, 0, false);

        assert_true(whole > 80);
        assert_int_equal(count_line_over(&views[i], wall, 0, false), whole);
        assert_int_equal(count_line_over(&views[i], wall, -8, false), 0);
        assert_true(count_line_over(&views[i], wall, -8, true) > 80);
    }

    world_batches_destroy(wall);
    material_set_destroy(materials);
    scree_world_destroy(map);
}

TEST(all_of_very_many_dots_are_drawn_in_a_few_calls)
{
    const uint32_t dots_per_pixel = 50;

    renderer_begin(room->painter, &FLAT_VIEW);

    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t x = 0; x < SIDE; x++)
            for (uint32_t i = 0; i < dots_per_pixel; i++)
                draw_dot(room->painter, (vec3){x + 0.5, y + 0.5, 0}, &(line_style){PINK, 1, true});

    assert_int_equal(take_count(PINK, 1), SIDE * SIDE);
    assert_true(renderer_get_stats(room->painter).draw_calls <= 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_has_its_width_and_its_exact_color),
        cmocka_unit_test(slanted_lines_and_dots_cover_their_area),
        cmocka_unit_test(a_circle_lies_across_its_axis_whatever_the_length_of_that),
        cmocka_unit_test(a_line_through_the_near_plane_ends_at_the_pictures_edge),
        cmocka_unit_test(what_is_behind_the_camera_or_overflows_is_left_out),
        cmocka_unit_test(a_line_is_steady_however_far_out_its_ends_are),
        cmocka_unit_test(a_box_has_each_edge_once),
        cmocka_unit_test(a_wall_hides_lines_behind_it_but_not_on_it),
        cmocka_unit_test(all_of_very_many_dots_are_drawn_in_a_few_calls),
    };

    room = studio_open(SIDE, SIDE, 0);

    int status = RUN_TESTS(tests);

    studio_close(room);
    return status;
}
