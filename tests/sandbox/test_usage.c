/* The options of scree-sandbox, and what it says when it cannot run. */

#include "cli/support/program.h"

TEST(the_help_names_every_option)
{
    static const char *const options[] = {"--scene map|csg|terrain|fracture|gallery",
                                          "--quality low|medium|high",
                                          "--exhibit NAME",
                                          "--without NAME,...",
                                          "--heat-map",
                                          "--sky HDR",
                                          "--no-overlay",
                                          "Exhibits: all lights",
                                          "Techniques: lights light-tiles",
                                          "--screenshot PNG",
                                          "--size WxH",
                                          "--frames N",
                                          "--gpu",
                                          "--validate",
                                          "--json"};

    assert_int_equal(scree("--help"), 0);

    for (size_t i = 0; i < COUNT_OF(options); i++)
        assert_contains(printed, options[i]);
}

TEST(wrong_usage_exits_with_2)
{
    static const char *const cases[][2] = {
        {"--fly", "scree-sandbox: there is no option --fly"},
        {"--scene moon", "--scene takes map|csg|terrain|fracture"},
        {"--scene", "--scene needs a value"},
        {"--size 640", "--size takes WxH"},
        {"--size 0x10", "--size takes WxH"},
        {"--size 10x-4", "--size takes WxH"},
        {"--size 10x10x10", "--size takes WxH"},
        {"--size 4294967297x10", "--size takes WxH"},
        {"--frames 0", "--frames takes a whole number from 1"},
        {"--screenshot level.map", "must end in .png"},
        {"--quality best", "--quality takes low|medium|high"},
        {"--exhibit moon", "no exhibit `moon`"},
        {"--exhibit cloak --scene csg", "--exhibit is for the gallery"},
        {"--without fog", "`fog` is none"},
        {"--without bloom,shadow", "`shadow` is none"},
        {"--without bloom,", "`` is none"},
        {"a.hdr --sky b.hdr", "expected one sky"},
        {"a.map b.map", "expected one file"},
    };

    assert_each_fails(cases, COUNT_OF(cases), 2);
}

TEST(a_bad_file_is_named_and_no_picture_is_written)
{
    static const char *const cases[][2] = {
        {"missing.map", "missing.map: cannot read it"},
        {". --screenshot bad.png", ".: cannot read it"},
        {"cut.map --screenshot bad.png --size 8x8", "cut.map:"},
        {"words.scree --screenshot bad.png --size 8x8", "words.scree"},
        {"words.nrrd --screenshot bad.png --size 8x8", "words.nrrd"},
        {"words.glb --screenshot bad.png --size 8x8", "words.glb"},
        {"words.glb --scene gallery --screenshot bad.png --size 8x8", "words.glb"},
        {"cut.map --scene gallery --screenshot bad.png", "try --scene csg"},
        {"--sky missing.hdr --screenshot bad.png --size 8x8", "missing.hdr"},
        {"words.HDR --screenshot bad.png --size 8x8", "words.HDR"},
        {"cut.map --scene terrain --screenshot bad.png", "try --scene csg"},
    };

    scratch_text("cut.map", "{\n\"classname\" \"worldspawn\"\n{\n( 0 0");
    scratch_text("words.scree", "not what it claims");
    scratch_text("words.nrrd", "not what it claims");
    scratch_text("words.HDR", "not what it claims");
    scratch_text("words.glb", "not what it claims");

    assert_each_fails(cases, COUNT_OF(cases), 1);
    assert_int_equal(count_scratch_files("bad.png"), 0);
}

TEST(the_number_of_frames_can_be_set_and_the_picture_may_be_one_pixel)
{
    scratch_text("square.wkt", "POLYGON((0 0, 9 0, 9 9, 0 9, 0 0))");

    assert_int_equal(figure_from("square.wkt --screenshot dot.png --size 1x1 --frames 2 --json", "frames"),
                     2);
    assert_null(cJSON_GetObjectItem(result, "validation_messages"));
    assert_int_equal(count_scratch_files("dot.png"), 1);

    assert_int_equal(scree("square.wkt --screenshot nowhere/dot.png --size 1x1 --frames 1 --json"), 1);
    assert_contains(complained, "nowhere/dot.png");
    assert_string_equal(printed, "");
}

TEST(without_a_display_it_suggests_a_screenshot)
{
    assert_int_equal(scree("--scene map"), 1);
    assert_contains(complained, "--screenshot");
}

/* It must run last. */
TEST(without_a_driver_it_says_what_to_install)
{
    setenv("VK_ICD_FILENAMES", scratch_path("no-driver.json").text, true);
    setenv("VK_DRIVER_FILES", scratch_path("no-driver.json").text, true);

    assert_int_equal(scree("--screenshot none.png"), 1);
    assert_contains(complained, "mesa-vulkan-drivers");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_help_names_every_option),
        cmocka_unit_test(wrong_usage_exits_with_2),
        cmocka_unit_test(a_bad_file_is_named_and_no_picture_is_written),
        cmocka_unit_test(the_number_of_frames_can_be_set_and_the_picture_may_be_one_pixel),
        cmocka_unit_test(without_a_display_it_suggests_a_screenshot),
        cmocka_unit_test(without_a_driver_it_says_what_to_install),
    };

    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XDG_RUNTIME_DIR");
    return RUN_TESTS(tests);
}
