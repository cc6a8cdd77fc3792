/* Writing scenes and levels, and reading their saves. */

#include "io/support/scenes.h"
#include "io/support/images.h"
#include "io/support/models.h"

static test_path write_scene(const scree_scene_data *data, const char *name)
{
    test_path path = scratch_path(name);
    scree_error error = {0};

    scree_scene_write(shared_context(), data, path.text, NULL, NULL, &error);
    assert_no_error(&error);
    return path;
}

static uint32_t count_in_file(const char *name, const char *words)
{
    size_t size;
    char *bytes = test_read_file(scratch_path(name).text, &size);
    uint32_t count = 0;

    for (size_t at = 0; at + strlen(words) <= size; at++)
        count += memcmp(bytes + at, words, strlen(words)) == 0;

    free(bytes);
    return count;
}

static void assert_same_files(test_path a, test_path b)
{
    size_t a_size, b_size;
    char *a_bytes = test_read_file(a.text, &a_size), *b_bytes = test_read_file(b.text, &b_size);

    assert_int_equal(a_size, b_size);
    assert_memory_equal(a_bytes, b_bytes, a_size);
    free(a_bytes);
    free(b_bytes);
}

static uint32_t red(int x, int y)
{
    return 0xFF0000FF + (uint32_t)(x * y << 8);
}

static const read_scene *textured_level(void)
{
    write_image("stone.png", 8, 4, red, PLAIN_PNG);
    return scene_of(small_level_map, &(scree_scene_read_desc){.textures = scratch_path("").text});
}

TEST(every_format_holds_a_closed_solid)
{
    const char *text = WORLD(BOX(0.1, 0.2, 0.3, 16.1, 16.2, 4.3, "a") BOX(3.7, 3.3, 1, 5.7, 5.3, 9.3, "b"));
    const char *const names[] = {"solid.obj", "solid.glb", "solid.stl"};
    const read_scene *read = scene_of(text, NULL);

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        mesh_survey survey = model_at(write_scene(&read->data, names[i]))->survey;

        assert_int_equal(survey.open_edges, 0);
        assert_int_equal(survey.data.triangle_count, world_info_of(read->world).triangle_count);
        assert_near(survey.volume, 16 * 16 * 4 + 2 * 2 * 5, 1e-3);
    }
}

TEST(each_entity_that_is_drawn_is_a_named_object)
{
    const read_scene *read = textured_level();

    write_scene(&read->data, "named.obj");
    assert_int_equal(count_in_file("named.obj", "\no "), 2);
    assert_int_equal(count_in_file("named.obj", "\no worldspawn\n"), 1);
    assert_int_equal(count_in_file("named.obj", "\no func_door_1_the_gate\n"), 1);
    assert_int_equal(count_in_file("named.obj", "\nusemtl *water\n"), 1);
    assert_int_equal(count_in_file("named.mtl", "newmtl"), 3);
    assert_int_equal(count_in_file("named.mtl", "\nd 0.6\n"), 1);
    assert_int_equal(count_in_file("named.mtl", "map_Kd named_texture_0.png"), 1);
    assert_same_files(scratch_path("named_texture_0.png"), scratch_path("stone.png"));

    write_scene(&read->data, "named.glb");
    assert_int_equal(count_in_file("named.glb", "\"name\":\"func_door_1_the_gate\""), 2);
    assert_int_equal(count_in_file("named.glb", "\"*water\",\"alphaMode\":\"BLEND\",\"doubleSided\":true"),
                     1);
    assert_int_equal(count_in_file("named.glb", "\"stone\",\"alphaMode\":\"OPAQUE\",\"doubleSided\":false"),
                     1);
    assert_int_equal(count_in_file("named.glb", "\x89PNG"), 1);
}

TEST(a_save_keeps_entities_materials_and_hashes)
{
    const read_scene *read = textured_level();
    uint64_t world = hash_of(read->world), door = hash_of(read->data.entities[1]->level);
    test_path glb = write_scene(&read->data, "first.glb"), save = write_scene(&read->data, "first.scree");

    read = scene_from((scree_source){.path = save.text}, NULL);
    assert_int_equal(read->report.save_kind, SCREE_KIND_SCENE);
    assert_int_equal(hash_of(read->world), world);
    assert_int_equal(hash_of(read->data.entities[1]->level), door);
    assert_string_equal(read->data.entities[3]->values[1], "1 2 3");
    assert_null(read->data.entities[3]->level);
    assert_same_files(write_scene(&read->data, "second.glb"), glb);
    assert_same_files(write_scene(&read->data, "second.scree"), save);

    read = scene_from((scree_source){.path = save.text}, &(scree_scene_read_desc){.world_only = true});
    assert_int_equal(read->data.entity_count, 1);
    assert_int_equal(hash_of(read->world), world);
}

TEST(faces_may_have_more_than_256_materials)
{
    char *text = map_of_many_textures(300);
    test_path save = write_scene(&scene_of(text, NULL)->data, "many.scree");
    const read_scene *read = scene_from((scree_source){.path = save.text}, NULL);

    assert_near(world_info_of(read->world).amount, 300, 1e-9);
    write_scene(&read->data, "many.obj");
    write_scene(&read->data, "many.glb");
    assert_int_equal(count_in_file("many.obj", "usemtl"), 300);
    assert_int_equal(count_in_file("many.mtl", "newmtl t299\n"), 1);
    assert_int_equal(count_in_file("many.glb", "\"material\":299}"), 1);
    free(text);
}

TEST(any_level_can_be_written)
{
    scree_world *level = new_level(NULL);
    scree_brush_desc box = box_brush(0, 0, 0, 1, 2, 3);
    scree_error error = {0};

    add_brush(level, box);
    update_world(level);
    assert_near(model_at(write_map(level, "box.stl"))->survey.volume, 6, 1e-9);

    box = box_brush(5, 0, 0, 6, 1, 1);
    box.styles = &(scree_face_style){.material = 65535};
    box.style_count = 1;
    add_brush(level, box);
    add_brush(level, made_of(2, filling(SCREE_VOLUME_WATER, box_brush(9, 0, 0, 10, 1, 1))));
    assert_ok(scree_world_set_material(level, 2, &(scree_material){.color = 0x2040FF80}, NULL));
    update_world(level);

    write_map(level, "own.glb");
    assert_int_equal(count_in_file("own.glb", "\"material_65535\""), 1);
    assert_int_equal(count_in_file("own.glb", "\"material_2\",\"alphaMode\":\"BLEND\",\"doubleSided\":true"),
                     1);

    const read_scene *read = scene_from((scree_source){.path = write_map(level, "own.scree").text}, NULL);

    assert_int_equal(read->report.save_kind, SCREE_KIND_LEVEL);
    assert_int_equal(hash_of(read->world), hash_of(level));

    scree_world_write(shared_context(), level, scratch_path("own.png").text, NULL, NULL, &error);
    assert_error(&error, SCREE_UNSUPPORTED);
    assert_int_equal(count_scratch_files("own.png"), 0);
    scree_world_destroy(level);
}

static void assert_not_written(const scree_entity *entity, const char *name, scree_status code)
{
    scree_scene_data data = {.entities = &entity, .entity_count = 1};
    scree_error error = {0};

    scree_scene_write(shared_context(), &data, scratch_path(name).text, NULL, NULL, &error);
    assert_error(&error, code);
    assert_int_equal(count_scratch_files("wrong"), 0);
}

TEST(wrong_arguments_are_errors)
{
    scree_world *map = read_text("POLYGON ((0 0, 1 0, 0 1))"),
                *level = scene_of(small_level_map, NULL)->world;
    scree_source source = text_source(small_level_map);
    scree_error error = {0};

    assert_not_written(NULL, "wrong.obj", SCREE_INVALID_ARGUMENT);
    assert_not_written(&(scree_entity){.level = level, .key_count = 1}, "wrong.scree",
                       SCREE_INVALID_ARGUMENT);
    assert_not_written(&(scree_entity){.level = map}, "wrong.glb", SCREE_UNSUPPORTED);
    assert_not_written(&(scree_entity){.level = level}, "wrong.map", SCREE_UNSUPPORTED);

    assert_null(
        scree_scene_read(shared_context(), &source, &(scree_scene_read_desc){.scale = -1}, NULL, &error));
    assert_error(&error, SCREE_OUT_OF_RANGE);
    assert_null(scree_scene_read(NULL, &source, NULL, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_scene_build(NULL, NULL, NULL), SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_scene_get_data(NULL, &(scree_scene_data){0}, NULL), SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_scene_write(shared_context(), NULL, "a.obj", NULL, NULL, NULL),
                     SCREE_INVALID_ARGUMENT);
    scree_scene_destroy(NULL);
    scree_world_destroy(map);
}

static scree_status try_reading(scree_context *context, const char *path, scree_error *error)
{
    test_path folder = scratch_path("");

    scree_scene_destroy(scree_scene_read(context, &(scree_source){.path = path},
                                         &(scree_scene_read_desc){.textures = folder.text}, NULL, error));
    return error->code;
}

static const read_scene *unharmed;

/* What failed to build builds at the next try, as if nothing had happened. */
static scree_status try_building(scree_context *context, const char *path, scree_error *error)
{
    test_path folder = scratch_path("");
    scree_scene *scene =
        scree_scene_read(context, &(scree_source){.path = path},
                         &(scree_scene_read_desc){.textures = folder.text, .no_build = true}, NULL, error);
    scree_scene_data data;

    if (scene) {
        scree_scene_build(scene, NULL, error);
        assert_ok(scree_scene_build(scene, NULL, NULL));
        assert_ok(scree_scene_get_data(scene, &data, NULL));
        assert_int_equal(hash_of(data.entities[0]->level), hash_of(unharmed->world));
    }

    scree_scene_destroy(scene);
    return error->code;
}

static scree_status try_writing(scree_context *context, const char *path, scree_error *error)
{
    scree_status status = scree_scene_write(context, &unharmed->data, path, NULL, NULL, error);

    assert_int_equal(count_scratch_files(".tmp"), 0);
    return status;
}

TEST(any_allocation_may_fail)
{
    const char flawed[] = WORLD(BOX(0, 0, 0, 0, 1, 1, "a") BLOCK("a" PLAIN));

    unharmed = textured_level();
    fail_each_allocation(try_building,
                         scratch_gzip("frugal.map.gz", small_level_map, strlen(small_level_map), 1).text);
    fail_each_allocation(try_reading, scratch_text("flawed.map", flawed).text);
    fail_each_allocation(try_writing, scratch_path("frugal.obj").text);
    fail_each_allocation(try_writing, scratch_path("frugal.glb").text);
    fail_each_allocation(try_writing, scratch_path("frugal.scree").text);
    fail_each_allocation(try_reading, scratch_path("frugal.scree").text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_holds_a_closed_solid),
        cmocka_unit_test(each_entity_that_is_drawn_is_a_named_object),
        cmocka_unit_test(a_save_keeps_entities_materials_and_hashes),
        cmocka_unit_test(faces_may_have_more_than_256_materials),
        cmocka_unit_test(any_level_can_be_written),
        cmocka_unit_test(wrong_arguments_are_errors),
        cmocka_unit_test(any_allocation_may_fail),
    };

    return RUN_TESTS(tests);
}
