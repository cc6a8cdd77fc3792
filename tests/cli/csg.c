/* scree csg from the outside, and the other commands on levels. */

#include "cli/support/program.h"
#include "io/support/images.h"
#include "io/support/models.h"
#include "io/support/scenes.h"

enum {
    FLOOR_VOLUME = 64 * 64 * 8,
    DOOR_VOLUME = 4 * 32 * 32,
    POOL_VOLUME = 16 * 16 * 4,
    TRIGGER_VOLUME = 16 * 16 * 16,
};

static void write_level(void)
{
    scratch_text("small.map", small_level_map);
}

TEST(the_sample_is_closed_and_the_same_on_any_thread_count)
{
    uint64_t hash = hash_from("csg --json --threads 1");

    assert_int_equal(hash_from("csg --json --threads 2 -o keep.scree"), hash);
    assert_string_equal(complained, "");
    assert_int_equal(hash_from("csg keep.scree --json"), hash);
    assert_int_not_equal(hash_from("csg --json --seed 1"), hash);

    const char *const runs[] = {"csg --all-solid --json -o keep.obj",
                                "csg --all-solid --void solid --json -o keep.obj"};

    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        double volume = figure_from(runs[i], "volume");
        mesh_survey survey = model_at(scratch_path("keep.obj"))->survey;

        assert_int_equal(survey.open_edges, 0);
        assert_int_equal(volume < 0, i == 1);
        assert_near(survey.volume / volume, 1, 1e-6);
        assert_near(survey.area / number_of(result, "area"), 1, 1e-6);
        assert_int_equal(survey.data.triangle_count, number_of(result, "triangles"));
    }

    assert_near(figure_from("csg --scale 2 --json", "volume") / figure_from("csg --json", "volume"), 8, 1e-4);
}

TEST(each_option_changes_what_is_solid)
{
    write_level();
    assert_near(figure_from("csg small.map --json", "volume"), FLOOR_VOLUME + DOOR_VOLUME, 1e-6);
    assert_int_equal(number_of(result, "objects"), 2);
    assert_int_equal(number_of(result, "brushes"), 4);
    assert_that(number_of(cJSON_GetObjectItem(result, "ms"), "read") > 0);
    assert_that(number_of(cJSON_GetObjectItem(result, "ms"), "work") > 0);

    assert_near(figure_from("csg small.map --world-only --json", "volume"), FLOOR_VOLUME, 1e-6);
    assert_near(figure_from("csg small.map --all-solid --json", "volume"),
                FLOOR_VOLUME + DOOR_VOLUME + POOL_VOLUME + TRIGGER_VOLUME, 1e-6);
    assert_near(figure_from("csg small.map --void solid --world-only --json", "volume"), -FLOOR_VOLUME, 1e-6);
    assert_near(figure_from("csg small.map --scale 1/32 --world-only --json", "volume"), 1, 1e-9);
}

TEST(edits_carve_the_world_and_go_on_from_a_save)
{
    write_level();
    scratch_text("first.txt", "subtract box 40 4 -8 48 9 -16\n");
    scratch_text("second.txt", "subtract sphere 64 8 -64 5\nadd box 0 -1 0 1 0 -1 material 200\n");
    scratch_text(
        "both.txt",
        "subtract box 40 4 -8 48 9 -16\nsubtract sphere 64 8 -64 5\nadd box 0 -1 0 1 0 -1 material 200\n");

    assert_near(figure_from("csg small.map --edits first.txt -o half.scree --json", "volume"),
                FLOOR_VOLUME + DOOR_VOLUME - 8 * 4 * 8, 1e-6);

    uint64_t hash = hash_from("csg small.map --edits both.txt --json");

    assert_int_equal(hash_from("csg half.scree --edits second.txt -o half.scree -o half.glb --json"), hash);
    assert_int_equal(hash_from("info half.scree --json"), hash);
}

static uint32_t white(int x, int y)
{
    return x + y ? 0xFFFFFFFF : 0xFF;
}

TEST(warnings_name_the_file_and_the_line)
{
    scratch_text("flawed.map",
                 WORLD(BLOCK("a" PLAIN) BOX(0, 0, 0, 0, 1, 1, "b") "{ patchDef2 { } } { patchDef2 { } }"));
    write_image("a.png", 4, 4, white, PLAIN_PNG);

    assert_int_equal(scree("csg flawed.map --textures . -o flawed.scree"), 0);
    assert_contains(complained, "scree: flawed.map:11: warning: a brush is skipped: ");
    assert_contains(complained,
                    "scree: flawed.map:19: warning: a patch is skipped, as only brushes are read (2 times)");
    assert_contains(complained, "the first is `b`");
    assert_contains(printed, "1 brush: 12 triangles in 1 object");

    assert_int_equal(scree("csg flawed.scree --scale 2"), 0);
    assert_contains(complained, "a save is built already");

    assert_int_equal(scree("csg flawed.map --quiet"), 0);
    assert_string_equal(complained, "");
    assert_string_equal(printed, "");
}

TEST(mistakes_and_bad_input_have_their_own_status)
{
    const char *const mistakes[][2] = {
        {"csg --void water", "air|solid"},
        {"csg --scale 0", "above zero"},
        {"csg --scale 1e9", "to 1000"},
        {"csg --textures", "needs a value"},
        {"csg -o out.map", "out.map: the name must end in .glb"},
    };
    const char *const failures[][2] = {
        {"csg absent.map", "scree: absent.map: cannot read"},
        {"csg cut.map --json -o out.obj", "scree: cut.map:3: expected"},
        {"info cut.map", "scree: cut.map:3: expected"},
        {"csg small.map --textures absent", "`absent` is not a folder"},
        {"csg --edits flat.txt", "scree: flat.txt:1: "},
        {"csg --edits far.txt", "scree: far.txt:2: "},
        {"map small.map", "is a brush level"},
    };

    write_level();
    scratch_text("cut.map", "{\n{\n( 0 0");
    scratch_text("flat.txt", "subtract circle 0 0 1");
    scratch_text("far.txt", "\nadd sphere 1e12 0 0 1");
    assert_each_fails(mistakes, COUNT_OF(mistakes), 2);
    assert_each_fails(failures, COUNT_OF(failures), 1);
    assert_int_equal(count_scratch_files("out."), 0);
}

TEST(info_describes_a_level)
{
    write_level();
    scratch_gzip("small.map.gz", small_level_map, strlen(small_level_map), 1);

    uint64_t hash = hash_from("csg small.map --world-only --json");

    assert_int_equal(hash_from("info small.map.gz --world-only --json"), hash);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(result, "kind")), "level");

    assert_int_equal(scree("info small.map"), 0);
    assert_contains(printed, "small.map: a brush level");
    assert_contains(printed, "`func_door_1_the gate`, with 12 triangles");
    assert_contains(printed, "`*water`");
}

TEST(a_levels_world_can_be_fractured)
{
    write_level();
    assert_near(figure_from("fracture small.map --pieces 8 --json", "volume"), FLOOR_VOLUME, 0.1);
    assert_int_equal(number_of(result, "pieces"), 8);

    double volume = figure_from("csg --json -o keep.scree", "volume");

    assert_near(figure_from("fracture keep.scree --colliders --json -o ruin.glb", "volume") / volume, 1,
                1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_is_closed_and_the_same_on_any_thread_count),
        cmocka_unit_test(each_option_changes_what_is_solid),
        cmocka_unit_test(edits_carve_the_world_and_go_on_from_a_save),
        cmocka_unit_test(warnings_name_the_file_and_the_line),
        cmocka_unit_test(mistakes_and_bad_input_have_their_own_status),
        cmocka_unit_test(info_describes_a_level),
        cmocka_unit_test(a_levels_world_can_be_fractured),
    };

    return RUN_TESTS(tests);
}
