/* Every kind of file finds its scene and shows in it, and so does every save and export. */

#include "io/support/files.h"
#include "sandbox/shell/shell.h"

#include <unistd.h>

static const sandbox_settings settings = {.scene = MAP_SCENE, .size = {64, 36}, .validate = true};

/* One for all of the tests, as a renderer takes long to start. */
static shell app;

static input idle_controls(void)
{
    return (input){.width = settings.size.width, .height = settings.size.height};
}

static void press(int modifier, int key)
{
    input controls = idle_controls();

    controls.held[modifier] = controls.held[key] = controls.pressed[key] = true;
    shell_follow_commands(&app, &controls);
}

static void drop(const char *path)
{
    input controls = idle_controls();

    controls.dropped_path = path;
    shell_follow_commands(&app, &controls);
}

static void assert_opens(const char *path, int32_t scene)
{
    input controls = idle_controls();
    scree_error error = {0};

    drop(path);
    assert_contains(app.overlay.notice, "Opened");
    assert_int_equal(app.shown, scene);

    shell_update(&app, &controls, 0.1, &error);
    shell_draw(&app, settings.size, NULL, &error);
    assert_no_error(&error);
    assert_true(renderer_get_stats(app.shared.painter).triangles > 0);
}

static void show(int32_t scene)
{
    for (int i = 0; i < SCENE_COUNT && app.shown != scene; i++)
        press(app.shown < scene ? KEY_TAB : KEY_SHIFT, KEY_TAB);

    assert_int_equal(app.shown, scene);
}

TEST(a_save_of_each_scene_opens_again_without_its_extension)
{
    static const char *const names[] = {"map-1.scree", "csg-1.scree", "terrain-1.scree", "fracture-1.scree"};

    for (int32_t scene = 0; scene < GALLERY_SCENE; scene++) {
        show(scene);
        press(KEY_CONTROL, 'S');
        assert_contains(app.overlay.notice, names[scene]);
    }

    for (int32_t scene = 0; scene < GALLERY_SCENE; scene++) {
        assert_int_equal(rename(names[scene], "renamed"), 0);
        assert_opens("renamed", scene);
    }
}

TEST(saving_and_exporting_never_overwrite)
{
    test_path taken = scratch_text("square-1.scree", "mine");

    assert_opens(scratch_text("square.wkt", "POLYGON((0 0, 9 0, 9 9, 0 9, 0 0))").text, MAP_SCENE);
    press(KEY_CONTROL, 'S');
    assert_contains(app.overlay.notice, "/square-2.scree");
    press(KEY_CONTROL, 'S');
    assert_contains(app.overlay.notice, "/square-3.scree");

    press(KEY_CONTROL, 'E');
    assert_contains(app.overlay.notice, "Exported");
    assert_near(take_area(read_path(strchr(app.overlay.notice, '/'), NULL)), 81, 1e-6);

    char *kept = test_read_file(taken.text, NULL);

    assert_string_equal(kept, "mine");
    free(kept);
}

TEST(a_bad_file_leaves_the_scene_and_shows_why)
{
    static const char *const names[] = {"bad.svg", "bad.map", "bad.vox", "bad.stl", "bad"};
    shell before = app;

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        drop(scratch_text(names[i], "{ ( 0").text);
        assert_true(app.overlay.notice_is_failure);
        assert_contains(app.overlay.notice, names[i]);
        assert_int_equal(app.shown, before.shown);
        assert_memory_equal(app.slots, before.slots, sizeof app.slots);
    }
}

TEST(each_scene_keeps_its_state_while_another_is_shown)
{
    show(CSG_SCENE);

    input controls = idle_controls();

    controls.held['W'] = true;
    assert_ok(shell_update(&app, &controls, 0.1, NULL));

    vec3 at = csg_scene.look(app.slots[CSG_SCENE].scene).camera.at;

    app.overlay.edit_milliseconds = 1;
    press(KEY_SHIFT, KEY_TAB);
    assert_int_equal(app.shown, MAP_SCENE);
    assert_near(app.overlay.edit_milliseconds, 0, 0);
    assert_ok(shell_update(&app, &controls, 0.1, NULL));
    show(CSG_SCENE);
    assert_true(length_of(minus(csg_scene.look(app.slots[CSG_SCENE].scene).camera.at, at)) == 0);
}

TEST(public_files_of_every_kind_open_in_their_scene)
{
    static const struct {
        const char *path;
        int32_t scene;
    } files[] = {
        {"polygons/earcut/fixtures/bad-hole.json", MAP_SCENE},
        {"images/dterrain/terrain_simple.png", MAP_SCENE},
        {"drawings/bootstrap-icons/bricks.svg", MAP_SCENE},
        {"levels/id/dm4.map", CSG_SCENE},
        {"levels/ericw/q1_mountain.map", CSG_SCENE}, /* whose start faces away from it */
        {"models/kaykit-dungeon/wall.gltf.glb", FRACTURE_SCENE},
        {"models/odedstein-meshes/wingnut.obj", FRACTURE_SCENE},
        {"models/trimesh/plate_holes.STL", FRACTURE_SCENE},
        {"volumes/mmmm/obj_tree1.vox", TERRAIN_SCENE},
        {"volumes/vtk-data/nut.nrrd", TERRAIN_SCENE},
        {"volumes/vtk-data/st_helens_16bit.png", TERRAIN_SCENE},
    };

    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_opens(test_data_path(files[i].path).text, files[i].scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_of_each_scene_opens_again_without_its_extension),
        cmocka_unit_test(saving_and_exporting_never_overwrite),
        cmocka_unit_test(a_bad_file_leaves_the_scene_and_shows_why),
        cmocka_unit_test(each_scene_keeps_its_state_while_another_is_shown),
        cmocka_unit_test(public_files_of_every_kind_open_in_their_scene),
    };
    scree_error error = {0};
    scree_status status = shell_start(&app, &settings, NULL, &error);
    int exit_status =
        status == SCREE_OK && chdir(scratch_path("").text) == 0 ? RUN_TESTS(tests) : EXIT_FAILURE;

    if (shell_stop(&app, &settings, status, &error) == SCREE_OK)
        return exit_status;

    say("%s", error.message);
    return EXIT_FAILURE;
}
