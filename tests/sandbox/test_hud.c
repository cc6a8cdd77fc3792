/* The overlay's layout. */

#include "render/support/studio.h"
#include "sandbox/shell/hud.h"

#define BLACK 0x000000FFU

enum {
    WIDTH = 640,
    HEIGHT = 360,
};

static studio *room;

static picture picture_of_hud(const char *name)
{
    hud overlay = {.figures = {{"Frame", "16.7 ms", -1}}, .figure_count = 1};

    SET_TEXT(overlay.device, "%s", name);
    renderer_begin(room->painter, &(view){.background = BLACK});
    draw_hud(room->painter, &overlay, MAP_SCENE, (float)room->width, (float)room->height);
    return studio_take(room);
}

TEST(the_figures_show_under_a_long_name_and_leave_the_middle_free)
{
    static const char *const names[] = {"llvmpipe", "NVIDIA GeForce GTX 1660 Ti with Max-Q Design"};

    studio_resize(room, WIDTH, HEIGHT);

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        picture taken = picture_of_hud(names[i]);

        assert_int_not_equal(picture_at(&taken, WIDTH - 20, 20), BLACK);
        assert_int_equal(picture_at(&taken, 2 * WIDTH / 3, 20), BLACK);
        picture_destroy(&taken);
    }
}

static bool shows_keys_at(uint32_t width, uint32_t height)
{
    studio_resize(room, width, height);

    picture taken = picture_of_hud("GPU");
    bool is_covered = picture_at(&taken, 12, 100) != BLACK;

    picture_destroy(&taken);
    return is_covered;
}

TEST(the_keys_give_way_where_they_would_cover_much_of_the_picture)
{
    assert_true(shows_keys_at(WIDTH, HEIGHT));
    assert_true(shows_keys_at(HEIGHT, WIDTH));
    assert_false(shows_keys_at(400, 225));
}

static picture picture_of_gallery_hud(hud overlay)
{
    renderer_begin(room->painter, &(view){.background = BLACK});
    draw_hud(room->painter, &overlay, GALLERY_SCENE, (float)room->width, (float)room->height);
    return studio_take(room);
}

TEST(the_legend_shows_each_switch_that_is_off)
{
    studio_resize(room, 960, 540);

    picture all_on = picture_of_gallery_hud((hud){.switched_on = UINT32_MAX});

    for (const picture_switch *each = picture_switches; each->key; each++) {
        picture one_off = picture_of_gallery_hud((hud){.switched_on = ~each->bit});

        assert_in_range(picture_differences(&all_on, &one_off, 30), 20, 1000);
        picture_destroy(&one_off);
    }

    picture_destroy(&all_on);
}

static uint32_t warning_pixels_after(uint32_t light_count)
{
    hud overlay = {.is_hidden = true};

    renderer_begin(room->painter, &(view){0});

    for (uint32_t i = 0; i < light_count; i++)
        draw_light(room->painter, &(light_desc){.at = {0, 0, -50}, .intensity = {1, 1, 1}, .reach = 0.01});

    studio_end(room);
    hud_take_stats(&overlay, &(stage){.context = room->context, .painter = room->painter});

    picture taken = picture_of_gallery_hud(overlay);
    uint32_t covered = taken.width * taken.height - picture_count(&taken, BLACK, 0);

    picture_destroy(&taken);
    return covered;
}

TEST(an_overflow_of_lights_shows_even_with_the_overlay_hidden)
{
    studio_resize(room, 200, 64);
    assert_int_equal(warning_pixels_after(10), 0);
    assert_true(warning_pixels_after(100000) > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_figures_show_under_a_long_name_and_leave_the_middle_free),
        cmocka_unit_test(the_keys_give_way_where_they_would_cover_much_of_the_picture),
        cmocka_unit_test(the_legend_shows_each_switch_that_is_off),
        cmocka_unit_test(an_overflow_of_lights_shows_even_with_the_overlay_hidden),
    };

    room = studio_open(WIDTH, HEIGHT, 1);

    int status = RUN_TESTS(tests);

    studio_close(room);
    return status;
}
