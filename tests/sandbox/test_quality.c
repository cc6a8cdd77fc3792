/* The gallery at each quality, under validation. */

#include "cli/support/program.h"
#include "sandbox/shell/shell.h"

static void assert_gallery_renders_at(const char *quality)
{
    char command_line[128];

    SET_TEXT(command_line,
             "--scene gallery --quality %s --screenshot shot.png --size 96x54 --no-overlay --validate --json",
             quality);

    int status = scree(command_line);

    assert_string_equal(complained, "");
    assert_int_equal(status, 0);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(result, "quality")), quality);
    assert_int_equal(number_of(result, "validation_messages"), 0);
    assert_true(number_of(result, "lights") > 1000);
    assert_int_equal(number_of(result, "dropped_lights"), 0);
}

TEST(the_gallery_renders_at_low_quality)
{
    assert_gallery_renders_at("low");
}

TEST(the_gallery_renders_at_medium_quality)
{
    assert_gallery_renders_at("medium");
}

TEST(the_gallery_renders_at_high_quality)
{
    assert_gallery_renders_at("high");
}

TEST(an_exhibit_opens_the_gallery_and_without_reaches_the_renderer)
{
    assert_int_equal(figure_from("--exhibit lights --without lights,nebulae --quality low --screenshot "
                                 "shot.png --size 16x9 --frames 1 --json",
                                 "lights"),
                     0);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(result, "scene")), "gallery");
}

TEST(the_key_goes_round_the_qualities)
{
    static const render_quality expected[] = {QUALITY_LOW, QUALITY_MEDIUM};
    const sandbox_settings settings = {
        .scene = MAP_SCENE, .size = {16, 9}, .chosen.quality = QUALITY_HIGH, .validate = true};
    input controls = {.pressed[KEY_F1 + 1] = true};
    scree_error error = {0};
    shell app;

    assert_ok(shell_start(&app, &settings, NULL, &error));

    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        shell_follow_commands(&app, &controls);
        assert_ok(shell_draw(&app, settings.size, NULL, &error));
        assert_int_equal(renderer_get_stats(app.shared.painter).quality, expected[i]);
    }

    assert_ok(shell_stop(&app, &settings, SCREE_OK, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gallery_renders_at_low_quality),
        cmocka_unit_test(the_gallery_renders_at_medium_quality),
        cmocka_unit_test(the_gallery_renders_at_high_quality),
        cmocka_unit_test(an_exhibit_opens_the_gallery_and_without_reaches_the_renderer),
        cmocka_unit_test(the_key_goes_round_the_qualities),
    };

    return RUN_TESTS(tests);
}
