/* The dialects of Quake map, what editors do to them, and brushes that have no shape. */

#include "io/support/scenes.h"

#include <stdio.h>

#define MATRIX "( ( 1 0 0 ) ( 0 1 0 ) ) "
#define DOOM_BLOCK                                                                                           \
    "{ brushDef3 {\n( 0 0 1 -8 ) " MATRIX "\"a\" 0 0 0\n( 0 0 -1 0 ) " MATRIX "\"a\"\n( 1 0 0 -16 ) " MATRIX \
    "\"a\"\n( -1 0 0 0 ) " MATRIX "\"a\"\n( 0 1 0 -32 ) " MATRIX "\"a\"\n( 0 -1 0 0 ) " MATRIX               \
    "\"a\"\n} }\n"

static void assert_is_block(const read_scene *read, const char *texture)
{
    level_survey survey = survey_exact_update(read->world);
    scree_box bounds = world_info_of(read->world).bounds;

    assert_near(survey.volume, BLOCK_VOLUME, 1e-9);
    assert_near(taxicab_norm(minus(bounds.min, (vec3){0, 0, -32})), 0, 0);
    assert_near(taxicab_norm(minus(bounds.max, (vec3){16, 8, 0})), 0, 0);
    assert_int_equal(read->data.material_count, 1);
    assert_string_equal(read->data.materials[0]->name, texture);
}

static void assert_each_is_block(const char *const (*cases)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const read_scene *read = scene_of(cases[i][0], NULL);

        assert_is_block(read, cases[i][1]);
        assert_int_equal(read->report.warning_count, 0);
        assert_int_equal(read->report.format, SCREE_FORMAT_QUAKE_MAP);
    }
}

TEST(every_dialect_gives_the_same_block_with_y_up)
{
    const char *const dialects[][2] = {
        {WORLD(BLOCK("a 0 0 0 1 1")), "a"},
        {WORLD(BLOCK("a [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1")), "a"},
        {WORLD(BLOCK("e1u1/a 0 0 0 1 1 1 0 0")), "e1u1/a"},
        {WORLD(BLOCK("a [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 0 1 300")), "a"},
        {WORLD(BLOCK("base/a 0 0 0 0.5 0.5 134217728 0 0")), "base/a"},
        {WORLD(BLOCK("a 0 0 0 1 1 32")), "a"},
        {WORLD(BLOCK("a 0 0 0 1 1 0 0 0 255 128 0")), "a"},
        {WORLD(BLOCK("a 0 0 0 1 1 +detail -solid lightvalue 30")), "a"},
        {WORLD("{\nbrushDef\n{\n\"group\" \"1\"\n" BLOCK_FACES(MATRIX "a 0 0 0") "}\n}\n"), "a"},
        {"Version 2\n" WORLD(DOOM_BLOCK), "a"},
    };

    assert_each_is_block(dialects, COUNT_OF(dialects));
}

TEST(a_texture_may_have_any_name)
{
    const char *const names[][2] = {
        {WORLD(BLOCK("{fence" PLAIN)), "{fence"},
        {WORLD(BLOCK("}" PLAIN)), "}"},
        {WORLD(BLOCK("\"two words\"" PLAIN)), "two words"},
        {WORLD(BLOCK("128" PLAIN)), "128"},
        {WORLD(BLOCK("-0" PLAIN " 0 0 0")), "-0"},
        {WORLD(BLOCK("1e5 [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1")), "1e5"},
        {WORLD(BLOCK("+0button" PLAIN)), "+0button"},
        {WORLD(BLOCK("#a;b//c" PLAIN)), "#a;b//c"},
        {WORLD(BLOCK("(null)" PLAIN)), "(null)"},
        {WORLD(BLOCK("[x]" PLAIN)), "[x]"},
        {WORLD(BLOCK("caf\xE9" PLAIN)), "caf\xE9"},
        {WORLD(BLOCK(PLAIN)), ""},
        {WORLD(BLOCK("[ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1")), ""},
        {WORLD(CAPPED_BLOCK("Wall" PLAIN, "WALL" PLAIN)), "Wall"},
    };

    assert_each_is_block(names, COUNT_OF(names));
}

TEST(the_layout_of_the_text_does_not_matter)
{
    const char *const layouts[][2] = {
        {"\xEF\xBB\xBF// { \"\r\n; old\r\n/* {\n */" WORLD(BLOCK("a" PLAIN " //TX1 {\r")) "\x1A", "a"},
        {WORLD(BLOCK("a" PLAIN "// close")), "a"},
        {"{\n" BLOCK("a" PLAIN) "\"ClassName\"\t\"WorldSpawn\"}", "a"},
        {"{" BLOCK("a" PLAIN) "}", "a"},
        {ENTITY("light", "") WORLD(BLOCK("a" PLAIN)), "a"},
        {WORLD(BLOCK("a [1 0 0 0][0 -1 0 0] 1E1 +1. .5")), "a"},
        {WORLD("{(0 0 8)(0 1 8)(1 0 8) a" PLAIN "\n" BLOCK_FACES("a" PLAIN) "(99 0 0)(99 0 1)(99 1 0) a" PLAIN
                                                                            "}"),
         "a"},
        {WORLD("{\n" CAPPED_FACES(-0, 0.0, 0e9, 1.6e1, +320E-1, 008.000, "a" PLAIN, "a" PLAIN) "}"), "a"},
    };
    const char padded[] = WORLD(BLOCK("a" PLAIN)) "\0\0";

    assert_each_is_block(layouts, COUNT_OF(layouts));
    assert_is_block(scene_from((scree_source){.data = padded, .size = sizeof padded}, NULL), "a");
}

TEST(values_keep_their_bytes)
{
    const char *const values[] = {"C:\\quake\\", "say \\\"hi\\\" now", "\\\"hi\\\"",
                                  "two\nlines",  "// { \xE0",          ""};

    for (size_t i = 0; i < COUNT_OF(values); i++) {
        char text[256];

        (void)snprintf(text, sizeof text, "{ \"a\" \"%s\" \"b\" \"%s\"\n}", values[i], values[i]);

        const scree_entity *world = scene_of(text, NULL)->data.entities[0];

        assert_int_equal(world->key_count, 2);
        assert_string_equal(world->keys[1], "b");
        assert_string_equal(world->values[0], values[i]);
        assert_string_equal(world->values[1], values[i]);
    }
}

TEST(decimals_are_exact_up_to_eighteen_digits_and_places)
{
    const struct {
        const char *text;
        scree_decimal value;
    } numbers[] = {
        {"0.1", {1, 1}},
        {"-1234.5678901234567", {-12345678901234567, 13}},
        {"1.500000", {15, 1}},
        {"12e3", {12000, 0}},
        {"2.5e-7", {25, 8}},
        {"0.000000000000000000000012e24", {12, 0}},
        {"2.22045e-16", {222, 18}},
        {"-5e-19", {-1, 18}},
        {"4.9e-19", {0, 0}},
        {"1e-99999999999", {0, 0}},
        {"0e99999999999", {0, 0}},
        {"123456.78901234567849999", {123456789012345678, 12}},
        {"123456.7890123456785", {123456789012345679, 12}},
        {"63.99999999999999999999999", {64, 0}},
    };

    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char text[256];

        (void)snprintf(text, sizeof text, "{ { ( %s 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a" PLAIN " } }",
                       numbers[i].text);

        const scree_entity *world =
            scene_of(text, &(scree_scene_read_desc){.no_build = true})->data.entities[0];

        assert_null(world->level);
        assert_int_equal(world->brush_count, 1);
        assert_int_equal(world->brushes[0]->decimals[0].digits, numbers[i].value.digits);
        assert_int_equal(world->brushes[0]->decimals[0].places, numbers[i].value.places);
    }
}

TEST(a_gap_that_no_double_could_hold_is_kept)
{
    const char *touching = WORLD(BOX(0, 0, 0, 1, 1, 1, "a") BOX(1.0000000000000000, 0, 0, 2, 1, 1, "a"));
    const char *apart = WORLD(BOX(0, 0, 0, 1, 1, 1, "a") BOX(1.0000000000000001, 0, 0, 2, 1, 1, "a"));

    assert_near(survey_level(scene_of(touching, NULL)->world).area, 10, 1e-12);
    assert_near(survey_level(scene_of(apart, NULL)->world).area, 12, 1e-12);
}

TEST(each_brush_without_a_shape_is_skipped_with_its_line)
{
    /* clang-format off */
    const char *text = WORLD(
        BOX(0, 0, 0, -1, 1, 1, "a")
        BOX(0, 0, 0, 0, 1, 1, "a")
        BOX(0, 0, 0, 1e9, 1, 1, "a")
        BOX(0, 0, 0, 1e400, 1, 1, "a")
        BOX(0, 0, 0, -nan, 1, 1, "a")
        "{\n( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) a" PLAIN "\n" BLOCK_FACES("a" PLAIN) "}\n"
        "{\n( 0 0 8 ) ( 0 1 8 ) ( 1 0 8 ) a" PLAIN "\n}\n"
        "{\n}\n"
        BLOCK("a" PLAIN));
    /* clang-format on */
    const int64_t lines[] = {3, 11, 19, 27, 35, 43, 52, 55};
    const read_scene *read = scene_of(text, NULL);

    assert_is_block(read, "a");
    assert_int_equal(read->report.warning_count, COUNT_OF(lines));

    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        uint32_t found = 0;

        for (size_t k = 0; k < COUNT_OF(lines); k++)
            found += read->report.warnings[k].line == lines[i];

        assert_int_equal(found, 1);
        assert_contains(read->report.warnings[i].message, "a brush is skipped: ");
    }
}

TEST(skipped_brushes_beyond_the_reports_room_are_counted)
{
    char text[1024] = "{";
    uint64_t total = 0;

    for (size_t i = 0; i <= 200; i++)
        text[i + 1] = i % 2 || i == 200 ? '}' : '{';

    const scree_report *report = &scene_of(text, NULL)->report;

    for (uint32_t i = 0; i < report->warning_count; i++)
        total += strstr(report->warnings[i].message, "is skipped") ? report->warnings[i].count : 0;

    assert_int_equal(total, 100);
    assert_int_equal(warning_count(report, "the world has no brushes"), 1);
}

TEST(patches_are_skipped_with_a_counted_warning)
{
    /* clang-format off */
    const char *text = WORLD(
        "{\npatchDef2\n{\n{fence\n( 3 3 0 0 0 )\n(\n( ( 0 0 0 0 0 ) )\n)\n}\n}\n"
        BLOCK("a" PLAIN)
        "{ patchDef3 { \"a }\" ( 3 3 4 4 0 0 0 ) ( ) } }\n"
        "{patchDef2{ a (3 3 0 0 0)((0 0))}}\n"
        "{\nterrainDef\n{\n2 2 64 64 // }\n}\n}\n");
    /* clang-format on */
    const read_scene *read = scene_of(text, NULL);

    assert_is_block(read, "a");
    assert_int_equal(warning_count(&read->report, "a patch is skipped"), 4);
    assert_int_equal(read->report.warnings[0].line, 3);
}

TEST(a_mapping_that_is_not_a_number_costs_no_brush)
{
    const char *const texts[] = {WORLD(BLOCK("a -nan(ind) 0 0 1 1")), WORLD(BLOCK("a 0 0 1.#QNAN 1 1")),
                                 WORLD(BLOCK("a 0 0 0 1e-300 1")),
                                 WORLD(BLOCK("a [ inf 0 0 0] [ 0 1e999 0 -1.#IND] 0 1 1"))};

    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const read_scene *read = scene_of(texts[i], NULL);

        assert_is_block(read, "a");
        assert_int_equal(warning_count(&read->report, "numbers out of range"), 1);
    }
}

TEST(a_doom_entity_lies_at_its_origin)
{
    const char *text = WORLD("") ENTITY("func_static", "\"origin\" \"100 200 300\"\n" DOOM_BLOCK)
        ENTITY("func_rotating", "\"origin\" \"100 200 300\"\n" BLOCK("a" PLAIN));
    const read_scene *read = scene_of(text, &(scree_scene_read_desc){.scale = 2});

    assert_near(
        taxicab_norm(minus(world_info_of(read->data.entities[1]->level).bounds.max, (vec3){232, 616, -400})),
        0, 0);
    assert_near(
        taxicab_norm(minus(world_info_of(read->data.entities[2]->level).bounds.max, (vec3){32, 16, 0})), 0,
        0);
}

TEST(gzip_is_told_by_its_contents_and_may_have_several_members)
{
    const char text[] = WORLD(BLOCK("a" PLAIN));

    scratch_gzip("packed.map", text, 100, 1);

    test_path path = scratch_gzip("packed.map", text + 100, strlen(text) - 100, 1);

    assert_is_block(scene_from((scree_source){.path = path.text}, NULL), "a");
    assert_int_equal(scree_path_get_format("E1M1.MAP.GZ", NULL), SCREE_FORMAT_QUAKE_MAP);
    assert_int_equal(scree_path_get_format("e1m1.gz", NULL), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_same_block_with_y_up),
        cmocka_unit_test(a_texture_may_have_any_name),
        cmocka_unit_test(the_layout_of_the_text_does_not_matter),
        cmocka_unit_test(values_keep_their_bytes),
        cmocka_unit_test(decimals_are_exact_up_to_eighteen_digits_and_places),
        cmocka_unit_test(a_gap_that_no_double_could_hold_is_kept),
        cmocka_unit_test(each_brush_without_a_shape_is_skipped_with_its_line),
        cmocka_unit_test(skipped_brushes_beyond_the_reports_room_are_counted),
        cmocka_unit_test(patches_are_skipped_with_a_counted_warning),
        cmocka_unit_test(a_mapping_that_is_not_a_number_costs_no_brush),
        cmocka_unit_test(a_doom_entity_lies_at_its_origin),
        cmocka_unit_test(gzip_is_told_by_its_contents_and_may_have_several_members),
    };

    return RUN_TESTS(tests);
}
