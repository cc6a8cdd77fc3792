/* A screenshot of each scene after its script, under validation. */

#include "cli/support/program.h"
#include "cli/support/screenshot.h"

#include <stdio.h>

static void assert_scene_renders(const char *scene)
{
    char command_line[128];

    (void)snprintf(command_line, sizeof command_line,
                   "--scene %s --screenshot shot.png --size 192x108 --validate --json", scene);

    int status = scree(command_line);

    assert_string_equal(complained, "");
    assert_int_equal(status, 0);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(result, "scene")), scene);
    assert_int_equal(number_of(result, "validation_messages"), 0);
    assert_in_range(number_of(result, "world_draw_calls"), 1, 8);
    assert_true(number_of(result, "triangles") > 1000);
    assert_screenshot_is_varied("shot.png", 192, 108);
    assert_int_equal(count_scratch_files(".tmp"), 0);
}

TEST(the_map_scene_renders_with_no_validation_message)
{
    assert_scene_renders("map");
}

TEST(the_csg_scene_renders_with_no_validation_message)
{
    assert_scene_renders("csg");
}

TEST(the_terrain_scene_renders_with_no_validation_message)
{
    assert_scene_renders("terrain");
}

TEST(the_fracture_scene_renders_with_no_validation_message)
{
    assert_scene_renders("fracture");
}

TEST(compute_shaders_break_the_props_into_the_same_pieces)
{
    assert_int_equal(scree("--scene fracture --screenshot shot.png --size 64x48 --json"), 0);
    assert_null(cJSON_GetObjectItem(result, "device"));

    double triangles = number_of(result, "triangles");

    assert_int_equal(scree("--scene fracture --screenshot shot.png --size 64x48 --json --gpu --validate"), 0);
    assert_string_equal(complained, "");
    assert_non_null(cJSON_GetStringValue(cJSON_GetObjectItem(result, "device")));
    assert_int_equal(number_of(result, "triangles"), triangles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_map_scene_renders_with_no_validation_message),
        cmocka_unit_test(the_csg_scene_renders_with_no_validation_message),
        cmocka_unit_test(the_terrain_scene_renders_with_no_validation_message),
        cmocka_unit_test(the_fracture_scene_renders_with_no_validation_message),
        cmocka_unit_test(compute_shaders_break_the_props_into_the_same_pieces),
    };

    return RUN_TESTS(tests);
}
