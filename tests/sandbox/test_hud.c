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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_figures_show_under_a_long_name_and_leave_the_middle_free),
        cmocka_unit_test(the_keys_give_way_where_they_would_cover_much_of_the_picture),
    };

    room = studio_open(WIDTH, HEIGHT, 1);

    int status = RUN_TESTS(tests);

    studio_close(room);
    return status;
}
