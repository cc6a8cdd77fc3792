/* The scree command from the outside: its flags, what it prints, and how it exits. */

#include "cli/support/program.h"
#include "io/support/images.h"

static void write_square(void)
{
    scratch_text("square.wkt", "POLYGON ((0 0, 100 0, 100 100, 0 100, 0 0))");
}

TEST(help_and_version_go_to_standard_output)
{
    const char *const requests[][2] = {{"--help", "scree info"},
                                       {"map --help", "--edits"},
                                       {"info -h", "--json"},
                                       {"--version", "scree 0."}};

    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        assert_int_equal(scree(requests[i][0]), 0);
        assert_contains(printed, requests[i][1]);
        assert_string_equal(complained, "");
    }
}

TEST(wrong_usage_exits_with_2_before_any_work)
{
    const char *const mistakes[][2] = {
        {"", "scree map"},
        {"mop", "no command `mop`"},
        {"map --colour", "no option --colour"},
        {"map --edits", "needs a value"},
        {"map -o --json", "needs a value"},
        {"map --json=1", "takes no value"},
        {"map --threads -1", "from 0 to 256"},
        {"map --seed 1x", "whole number"},
        {"map --resolution 0", "above zero"},
        {"map --resolution=nan", "above zero"},
        {"map --trace rough", "smooth|pixels"},
        {"map --indestructible 1,,2", "commas"},
        {"map --chunk-vertices 7", "from 8"},
        {"map --edits a --edits b", "too many"},
        {"map a.png b.png", "-o"},
        {"map absent.png -o out.jpg", "out.jpg: the name must end in"},
        {"map -o out.fbx", "out.fbx: the name must end in"},
        {"info", "needs a file"},
        {"terrain --colour", "see `scree terrain --help`"},
    };

    assert_each_fails(mistakes, COUNT_OF(mistakes), 2);
}

TEST(bad_input_exits_with_1_and_keeps_the_old_output)
{
    const char *const failures[][2] = {
        {"map absent.png -o kept.svg", "scree: absent.png: cannot read"},
        {"map cut.wkt -o kept.svg --json", "scree: cut.wkt:2: expected"},
        {"map --edits slip.txt -o kept.svg", "scree: slip.txt:2: "},
        {"map --edits far.txt -o kept.svg", "scree: far.txt:3: "},
        {"map -o absent/out.svg", "scree: absent/out.svg: cannot write"},
    };

    scratch_text("kept.svg", "old");
    scratch_text("cut.wkt", "POLYGON ((0 0,\n1 0");
    scratch_text("slip.txt", "\nadd circle 1 2");
    scratch_text("far.txt", "add circle 0 0 1\n\nadd circle 1e12 0 1");

    assert_each_fails(failures, COUNT_OF(failures), 1);

    char *kept = test_read_file(scratch_path("kept.svg").text, NULL);

    assert_string_equal(kept, "old");
    free(kept);
}

TEST(edits_are_applied_in_order_and_reported_as_json)
{
    write_square();
    scratch_text("edits.txt", "paint rect 0 0 100 10 material 4\nsubtract rect 0 0 50 100\n");

    assert_near(figure_from("map square.wkt --edits=edits.txt --json", "area"), 5000, 0);
    assert_near(figure_from("map --json --indestructible 2,4 --edits edits.txt -- square.wkt", "area"), 5500,
                0);
    assert_true(number_of(result, "triangles") >= 4);
    assert_true(number_of(cJSON_GetObjectItem(result, "ms"), "read") > 0);
    assert_true(number_of(cJSON_GetObjectItem(result, "ms"), "work") > 0);
    assert_near(number_of(cJSON_GetObjectItem(result, "ms"), "write"), 0, 0);
}

TEST(the_sample_depends_on_the_seed_alone)
{
    uint64_t hash = hash_from("map --json --seed 5 --threads 1 --simd scalar");

    assert_int_equal(hash_from("map --json --seed=5 --threads=8"), hash);
    assert_int_not_equal(hash_from("map --json --seed 6"), hash);
}

TEST(the_sample_is_carved_only_without_edits)
{
    scratch_text("none.txt", "");
    assert_true(figure_from("map --json", "area") <
                figure_from("map --json --edits none.txt", "area") - 10000);
}

TEST(one_run_writes_every_format_and_a_save_keeps_its_hash)
{
    uint64_t hash = hash_from(
        "map --json -o all.png -o all.SVG -o all.geojson -o all.wkt -o all.obj -o all.glb -o=all.scree");
    double area = number_of(result, "area");

    assert_int_equal(count_scratch_files("all."), 8);
    assert_int_equal(hash_from("map all.scree --json -o all.scree"), hash);
    assert_int_equal(hash_from("info all.scree --json"), hash);
    assert_near(figure_from("map all.SVG --json", "area"), area, 1e-6 * area);
    assert_near(figure_from("map all.png --json", "area"), area, 1e-3 * area);
}

static uint32_t two_slopes(int x, int y)
{
    return x < y ? (x < 40 ? 0xFF0000FFU : 0x0000FFFFU) : 0;
}

TEST(options_reach_the_reader)
{
    write_image("slopes.png", 64, 64, two_slopes, PLAIN_PNG);

    assert_true(figure_from("map slopes.png --json", "triangles") < 10);
    assert_near(figure_from("map slopes.png --json --trace pixels --chunk-vertices 999", "chunks"),
                figure_from("map slopes.png --json", "chunks"), 0);
    assert_true(figure_from("map slopes.png --json --trace pixels --chunk-vertices 8", "chunks") > 10);
    assert_near(figure_from("info slopes.png --json --resolution 1/16", "resolution"), 0.0625, 0);

    assert_int_equal(scree("info slopes.png --materials --trace=pixels"), 0);
    assert_contains(printed, "a map, in PNG format");
    assert_contains(printed, "material 1    area 276, #0000ff");
}

TEST(names_are_printed_as_plain_text)
{
    scratch_text("a\nb.obj", "usemtl \x1B[2J\xE9\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nl 1 2\n");

    assert_int_equal(scree("info a\nb.obj"), 0);
    assert_contains(printed, "a?b.obj: a model");
    assert_contains(printed, "`?[2J?`");
    assert_contains(complained, "scree: a?b.obj:");
}

TEST(warnings_go_to_standard_error_unless_quiet)
{
    scratch_text("words.svg", "<svg>\n<text/><text/><rect width='9' height='9'/></svg>");

    assert_int_equal(scree("map words.svg -o words.wkt"), 0);
    assert_contains(complained, "words.svg:2: warning: ignored text");
    assert_contains(complained, "(2 times)");
    assert_contains(printed, "wrote words.wkt");

    assert_int_equal(scree("map words.svg --quiet"), 0);
    assert_string_equal(complained, "");
    assert_string_equal(printed, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(wrong_usage_exits_with_2_before_any_work),
        cmocka_unit_test(bad_input_exits_with_1_and_keeps_the_old_output),
        cmocka_unit_test(edits_are_applied_in_order_and_reported_as_json),
        cmocka_unit_test(the_sample_depends_on_the_seed_alone),
        cmocka_unit_test(the_sample_is_carved_only_without_edits),
        cmocka_unit_test(one_run_writes_every_format_and_a_save_keeps_its_hash),
        cmocka_unit_test(options_reach_the_reader),
        cmocka_unit_test(names_are_printed_as_plain_text),
        cmocka_unit_test(warnings_go_to_standard_error_unless_quiet),
    };

    return RUN_TESTS(tests);
}
