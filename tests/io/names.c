/* Whatever a name holds, it stays a name in the files that are written, and in messages. */

#include "io/support/models.h"
#include "io/support/scenes.h"

/* Quotes, markup, a line of OBJ, a terminal's escape, Latin-1, a next-line and then a good character. */
#define WILD_NAME "a\"\\</g>\nv 9 9 9 #\x1B\xE9\xC2\x85../\xC3\xAB"

static test_path write_block(const char *file, const char *name)
{
    const scree_texture picture = {.data = (const uint8_t *)"\x89PNG", .size = 4, .extension = ".png"};
    const scree_model_material material = {.name = name, .textures[SCREE_TEXTURE_COLOR] = &picture};
    const scree_entity entity = {.name = name, .level = scene_of(WORLD(BLOCK("stone" PLAIN)), NULL)->world};
    const scree_scene_data scene = {.entities = (const scree_entity *[]){&entity},
                                    .entity_count = 1,
                                    .materials = (const scree_model_material *[]){&material},
                                    .material_count = 1};
    test_path path = scratch_path(file);

    assert_ok(scree_scene_write(shared_context(), &scene, path.text, NULL, NULL, NULL));
    return path;
}

static const scree_model_material *assert_is_the_block(test_path path)
{
    const read_model *read = model_at(path);

    assert_int_equal(read->report.warning_count, 0);
    assert_near(read->survey.volume, BLOCK_VOLUME, 1e-6);
    assert_non_null(read->data.materials[0]->textures[SCREE_TEXTURE_COLOR]);
    return read->data.materials[0];
}

TEST(a_name_adds_no_line_to_an_obj_and_no_member_to_a_glb)
{
    assert_string_equal(assert_is_the_block(write_block("wild.obj", WILD_NAME))->name,
                        "a\"_</g>_v_9_9_9_____../\xC3\xAB");
    assert_string_equal(assert_is_the_block(write_block("wild.glb", WILD_NAME))->name,
                        "a__</g>_v 9 9 9 #___../\xC3\xAB");
}

TEST(an_obj_of_any_name_finds_its_library_and_textures)
{
    const char *const files[] = {"take #2.obj", "#1.obj", "-s 2.obj", " b.obj", "c\nf 1 2 3\n.obj"};

    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_string_equal(assert_is_the_block(write_block(files[i], "stone"))->name, "stone");
}

TEST(the_names_of_a_drawings_materials_are_not_written)
{
    const char *const files[] = {"map.svg", "map.geojson", "map.obj"};
    scree_world *map = read_text("{\"type\": \"Feature\", \"properties\": {\"material\": \"\\\"><wild>\\n\", "
                                 "\"fill\": \"\\\"><wild>\"}, \"geometry\": "
                                 "{\"type\": \"Polygon\", \"coordinates\": [[[0, 0], [9, 0], [0, 4]]]}}");

    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *text = test_read_file(write_map(map, files[i]).text, NULL);

        assert_null(strstr(text, "wild"));
        free(text);
    }

    assert_near(take_area(map), 18, 0);
}

TEST(errors_and_warnings_are_one_line_of_utf8)
{
    const char *text = "\x1B[2J\xE9\xC3\xAB";
    scree_error error = {0};

    assert_null(scree_map_read(shared_context(), &(scree_source){"a\nb.wkt", text, strlen(text)}, NULL, NULL,
                               &error));
    assert_contains(error.message, "a?b.wkt:1: ");
    assert_contains(error.message, "`?[2J?\xC3\xAB`");

    test_path model = scratch_edited("lost.obj", tetrahedron_obj, "v ", "mtllib \x1B[2J\xE9.mtl\nv ");

    assert_int_equal(warning_count(&model_at(model)->report, "?[2J?.mtl"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_adds_no_line_to_an_obj_and_no_member_to_a_glb),
        cmocka_unit_test(an_obj_of_any_name_finds_its_library_and_textures),
        cmocka_unit_test(the_names_of_a_drawings_materials_are_not_written),
        cmocka_unit_test(errors_and_warnings_are_one_line_of_utf8),
    };

    return RUN_TESTS(tests);
}
