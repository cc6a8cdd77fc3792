/* Segments, triangles, arcs and fading panels, in pictures. */

#include "render/support/studio.h"

#include "core/trig.h"

#define BLACK 0x000000FFU
#define WHITE 0xFFFFFFFFU
#define TURN ((float)RADIANS_PER_TURN)

enum {
    SIDE = 128,
    HALF_COVERED = 255 - 188, /* from white, in sRGB */
};

static studio *room;

static void begin(void)
{
    renderer_begin(room->painter, &(view){.background = BLACK});
}

/* Ends the frame. One pixel must be white, and another black. */
static void expect_figure(double area, scree_vec2 inside, scree_vec2 outside)
{
    picture taken = studio_take(room);

    assert_near(picture_count(&taken, WHITE, HALF_COVERED), area, 0.03 * area);
    assert_int_equal(picture_at(&taken, (uint32_t)inside.x, (uint32_t)inside.y), WHITE);
    assert_int_equal(picture_at(&taken, (uint32_t)outside.x, (uint32_t)outside.y), BLACK);
    picture_destroy(&taken);
}

TEST(a_segment_has_its_width_and_round_ends)
{
    begin();
    draw_segment(room->painter, (scree_vec2){20, 20}, (scree_vec2){80, 100}, &(line_style){.width = 10});
    expect_figure(100 * 10 + 25 * TURN / 2, (scree_vec2){18, 18}, (scree_vec2){86, 108});
}

TEST(a_triangle_is_filled_whichever_way_it_winds)
{
    scree_vec2 a = {10, 20}, b = {110, 20}, c = {33, 100};

    begin();
    draw_triangle(room->painter, &(triangle_style){{a, b, c}, .color = WHITE});
    expect_figure(100 * 80 * 0.5, (scree_vec2){50, 50}, (scree_vec2){100, 90});

    begin();
    draw_triangle(room->painter, &(triangle_style){{c, b, a}, .color = WHITE});
    expect_figure(100 * 80 * 0.5, (scree_vec2){50, 50}, (scree_vec2){100, 90});
}

TEST(an_arc_runs_clockwise_from_straight_up)
{
    scree_vec2 upper_right = {99, 28}, upper_left = {28, 28};
    arc_style arc = {.center = {64, 64}, .radius = 50, .width = 8, .sweep = TURN / 4, .color = WHITE};

    begin();
    draw_arc(room->painter, &arc);
    expect_figure(50 * 8 * TURN / 4, upper_right, upper_left);

    arc.from = TURN / 16;
    arc.sweep = -TURN * 7 / 8;
    begin();
    draw_arc(room->painter, &arc);
    expect_figure(50 * 8 * TURN * 7 / 8, upper_left, upper_right);
}

TEST(a_ring_has_no_seam_and_a_disc_no_hole)
{
    begin();
    draw_arc(room->painter,
             &(arc_style){{64.5, 64.5}, .radius = 40, .width = 6, .sweep = TURN, .color = WHITE});
    expect_figure(40 * 6 * TURN, (scree_vec2){64, 24}, (scree_vec2){64, 64});

    begin();
    draw_arc(room->painter,
             &(arc_style){{64.5, 64.5}, .radius = 20, .width = 40, .sweep = TURN, .color = WHITE});
    expect_figure(40 * 40 * TURN / 2, (scree_vec2){64, 64}, (scree_vec2){64, 20});
}

TEST(a_panel_fades_to_the_right)
{
    begin();
    draw_panel(room->painter, &(panel_style){.width = SIDE, .height = 64, .color = WHITE, .fade = 1});
    expect_figure(SIDE * 64 * 0.5, (scree_vec2){0, 30}, (scree_vec2){SIDE - 1, 30});
}

TEST(a_figure_that_is_not_finite_is_the_frames_fault)
{
    scree_error error = {0};

    begin();
    draw_segment(room->painter, (scree_vec2){0, 1e300}, (scree_vec2){0}, NULL);
    renderer_end(room->painter, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    begin();
    draw_triangle(room->painter, &(triangle_style){.corners[2].x = NAN});
    renderer_end(room->painter, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    begin();
    draw_arc(room->painter, &(arc_style){.width = 1, .sweep = INFINITY});
    renderer_end(room->painter, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_segment_has_its_width_and_round_ends),
        cmocka_unit_test(a_triangle_is_filled_whichever_way_it_winds),
        cmocka_unit_test(an_arc_runs_clockwise_from_straight_up),
        cmocka_unit_test(a_ring_has_no_seam_and_a_disc_no_hole),
        cmocka_unit_test(a_panel_fades_to_the_right),
        cmocka_unit_test(a_figure_that_is_not_finite_is_the_frames_fault),
    };

    room = studio_open(SIDE, SIDE, 1);

    int status = RUN_TESTS(tests);

    studio_close(room);
    return status;
}
