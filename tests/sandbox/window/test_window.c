/* The real program in a real window, with xdotool as its user. Run it on an X server with no window manager.
   The window takes its events in order, so a save shows all that was done before it. */

#include "platform/support/windowed_program.h"

#define THE_WINDOW "search", "--name", "scree sandbox"

static test_path save(const char *expected_name)
{
    XDOTOOL("key", "ctrl+s");
    wait_for_file(expected_name);
    return scratch_path(expected_name);
}

static uint64_t count_brushes(test_path path)
{
    scree_scene *scene =
        scree_scene_read(shared_context(), &(scree_source){.path = path.text}, NULL, NULL, NULL);
    scree_scene_data data;
    scree_level_info info;

    assert_ok(scree_scene_get_data(scene, &data, NULL));
    assert_ok(scree_level_get_info(data.entities[0]->level, &info, NULL));
    scree_scene_destroy(scene);
    return info.brush_count;
}

TEST(a_user_edits_two_scenes_resizes_saves_and_quits)
{
    scratch_text("square.wkt", "POLYGON((0 0, 100 0, 100 100, 0 100, 0 0))");
    open_program("square.wkt --size 160x100 --validate --json");

    wait_for_title("scree sandbox: map");
    XDOTOOL("mousemove", "0", "0", THE_WINDOW, "windowfocus", "--sync", "mousemove", "--window", "%1", "80",
            "50");
    XDOTOOL("click", "1");

    double erased = take_area(read_path(save("square-1.scree").text, NULL));

    assert_in_range(erased, 5000, 9999);

    XDOTOOL("key", "Tab");
    wait_for_title("scree sandbox: csg");

    uint64_t brushes = count_brushes(save("csg-1.scree"));

    XDOTOOL(THE_WINDOW, "windowsize", "--sync", "200", "120");
    XDOTOOL("key", "2", "click", "1", "key", "F1");
    assert_int_equal(count_brushes(save("csg-2.scree")), brushes + 1);

    XDOTOOL("key", "ctrl+z");
    assert_int_equal(count_brushes(save("csg-3.scree")), brushes);

    XDOTOOL("key", "shift+Tab");
    wait_for_title("scree sandbox: map");
    assert_near(take_area(read_path(save("square-2.scree").text, NULL)), erased, 0);

    XDOTOOL("key", "Escape");
    assert_int_equal(await_program(), 0);
    assert_contains(complained, "/csg-3.scree");
    assert_int_equal(number_of(result, "validation_messages"), 0);
    assert_int_equal(number_of(result, "width"), 200);
    assert_int_equal(number_of(result, "height"), 120);
}

TEST(a_window_closes_after_the_frames_that_were_asked_for)
{
    assert_int_equal(figure_from("square.wkt --size 64x48 --frames 3 --json", "frames"), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_user_edits_two_scenes_resizes_saves_and_quits, end_program),
        cmocka_unit_test(a_window_closes_after_the_frames_that_were_asked_for),
    };

    return RUN_TESTS(tests);
}
