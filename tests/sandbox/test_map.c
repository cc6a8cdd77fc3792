/* The map scene's controls. */

#include "core/trig.h"
#include "io/support/files.h"
#include "sandbox/map/editor.h"
#include "sandbox/support/player.h"

static player *user;

static map_editor *editor(void)
{
    return user->scene;
}

static scree_sample map_sample_at(double x, double y)
{
    return sample_at(editor()->map, (vec3){x, y, 0});
}

static double solid_area(void)
{
    scree_world_info info;

    assert_ok(scree_world_get_info(editor()->map, &info, NULL));
    return info.amount;
}

static uint64_t map_hash(void)
{
    return scree_world_hash(editor()->map, NULL);
}

static void reopen(const char *path)
{
    player_reopen(user, path);
    player_wait(user, 1);
}

static void open_text(const char *name, const char *text)
{
    reopen(scratch_text(name, text).text);
}

/* A red square from (0, 0) to (100, 100), and a blue one beside it from x = 200. */
static void open_squares(void)
{
    open_text("squares.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 300 100'>"
                             "<rect width='100' height='100' fill='#c02020'/>"
                             "<rect x='200' width='100' height='100' fill='#2040c0'/></svg>");
}

static void drag(int button, vec3 from, vec3 to)
{
    player_point_at(user, from);
    player_drag_to(user, button, to);
}

static void hold(int key, uint32_t frames)
{
    user->controls.held[key] = true;
    player_wait(user, frames);
    user->controls.held[key] = false;
}

/* Of a capsule with the brush's radius. */
static double stroke_area(double length)
{
    double radius = map_editor_brush_radius(editor());

    return 2 * radius * length + RADIANS_PER_TURN / 2 * radius * radius;
}

static uint32_t color_at(const picture *taken, double x, double y)
{
    view seen = map_scene.look(user->scene);
    scree_vec2 pixel;

    assert_true(camera_project(&seen.camera, taken->width, taken->height, (vec3){x, y, 0}, &pixel));
    return picture_at(taken, (uint32_t)pixel.x, (uint32_t)pixel.y);
}

TEST(the_left_button_erases_and_the_right_draws_in_unbroken_strokes)
{
    open_squares();
    drag(MOUSE_LEFT, (vec3){20, 20, 0}, (vec3){80, 20, 0});
    assert_near(solid_area(), 20000 - stroke_area(60), 2);

    player_tap(user, 'M');
    drag(MOUSE_RIGHT, (vec3){150, 0, 0}, (vec3){150, 100, 0});
    assert_near(solid_area(), 20000 - stroke_area(60) + stroke_area(100), 4);
    assert_string_equal(editor()->palette.names[map_sample_at(150, 33).material], "stonework");
}

TEST(an_xor_stroke_flips_each_point_once)
{
    open_squares();
    player_tap(user, '7');
    drag(MOUSE_RIGHT, (vec3){50, 50, 0}, (vec3){150, 50, 0});

    for (int x = 50; x < 150; x++)
        assert_int_equal(map_sample_at(x + 0.5, 50).is_solid, x >= 100);

    assert_near(solid_area(), 20000, 0.1);
}

TEST(an_intersection_keeps_all_that_the_stroke_covers)
{
    open_squares();
    player_tap(user, '6');
    drag(MOUSE_RIGHT, (vec3){50, 50, 0}, (vec3){250, 50, 0});
    assert_near(solid_area(), stroke_area(100), 2);
    assert_int_equal(map_sample_at(240, 50).material, 1);
}

TEST(paint_spreads_the_picked_material_on_the_solid_alone)
{
    open_squares();
    player_point_at(user, (vec3){250, 50, 0});
    player_tap(user, 'C');
    player_tap(user, '8');
    drag(MOUSE_RIGHT, (vec3){50, 50, 0}, (vec3){150, 50, 0});
    assert_int_equal(map_sample_at(70, 50).material, 1);
    assert_near(solid_area(), 20000, 0.1);

    player_tap(user, '5');
    drag(MOUSE_RIGHT, (vec3){50, 50, 0}, (vec3){150, 50, 0});
    assert_false(map_sample_at(70, 50).is_solid);
}

TEST(undo_takes_back_a_whole_stroke)
{
    reopen(NULL);

    uint64_t before = map_hash();

    drag(MOUSE_LEFT, (vec3){300, 700, 0}, (vec3){2000, 100, 0});

    double dug_area = solid_area();

    assert_int_not_equal(map_hash(), before);
    player_tap_with(user, KEY_CONTROL, 'Z');
    player_wait(user, 5);
    assert_int_equal(map_hash(), before);
    player_tap_with(user, KEY_CONTROL, 'Y');
    assert_near(solid_area(), dug_area, 1e-3);
}

TEST(keys_pan_zoom_and_size_the_brush)
{
    open_squares();

    flat_camera home = editor()->camera, *camera = &editor()->camera;
    double radius = map_editor_brush_radius(editor());

    hold('D', 10);
    user->controls.held[KEY_SHIFT] = true;
    hold('W', 10);
    user->controls.held[KEY_SHIFT] = false;
    assert_true(camera->center.x > home.center.x);
    assert_near(camera->center.y - home.center.y, 3 * (camera->center.x - home.center.x), 1e-9);

    hold('Q', 30);
    assert_true(camera->height < 0.6 * home.height);
    hold('E', 60);
    assert_true(camera->height > 1.6 * home.height);

    player_tap(user, 'F');
    assert_memory_equal(camera, &home, sizeof home);
    player_tap(user, KEY_RIGHT_BRACKET);
    assert_near(map_editor_brush_radius(editor()), 1.25 * radius, 1e-9);
    player_tap(user, KEY_LEFT_BRACKET);
    assert_near(map_editor_brush_radius(editor()), radius, 1e-9);
}

TEST(the_wheel_zooms_about_the_pointer_to_either_end_of_the_grid)
{
    const vec3 spot = {1000, 450, 0};

    reopen(NULL);
    player_point_at(user, spot);

    for (int i = 0; i < 30; i++)
        player_scroll(user, 5);

    assert_true(editor()->camera.height < 0.002);
    assert_near(length_of(minus(editor()->pointer, spot)), 0, 1e-4);

    player_tap(user, MOUSE_LEFT);
    assert_false(map_sample_at(editor()->pointer.x, editor()->pointer.y).is_solid);
    assert_true(map_sample_at(editor()->pointer.x + 0.001, editor()->pointer.y).is_solid);

    for (int i = 0; i < 30; i++)
        player_scroll(user, -5);

    assert_near(editor()->camera.height, 32768, 1);
}

TEST(a_stroke_beyond_the_grid_is_refused_and_the_next_one_works)
{
    scree_error error = {0};

    open_squares();
    editor()->camera.center.x = SCREE_MAP_GRID_LIMIT * editor()->camera.step;

    scene_frame frame = {.controls = user->controls};

    frame.controls.mouse.x = frame.controls.width;
    frame.controls.held[MOUSE_RIGHT] = frame.controls.pressed[MOUSE_RIGHT] = true;
    assert_int_equal(map_scene.update(user->scene, &frame, &error), SCREE_OUT_OF_RANGE);
    assert_error(&error, SCREE_OUT_OF_RANGE);

    player_tap(user, 'F');
    drag(MOUSE_LEFT, (vec3){20, 20, 0}, (vec3){80, 20, 0});
    assert_near(solid_area(), 20000 - stroke_area(60), 2);
}

TEST(a_file_shows_in_its_colors_and_a_hole_shows_the_sky)
{
    open_squares();
    player_tap(user, 'B');
    drag(MOUSE_LEFT, (vec3){30, 20, 0}, (vec3){70, 20, 0});

    picture taken = player_take_picture(user);

    assert_true(color_distance(color_at(&taken, 50, 70), 0xC02020FF) < 12);
    assert_true(color_distance(color_at(&taken, 250, 70), 0x2040C0FF) < 12);
    assert_true(color_distance(color_at(&taken, 40, 20), color_at(&taken, 150, 20)) < 40);
    assert_true(color_distance(color_at(&taken, 40, 20), 0xC02020FF) > 100);
    picture_destroy(&taken);
}

TEST(each_display_comes_and_goes_with_its_key)
{
    reopen(NULL);
    player_point_at(user, (vec3){1000, 450, 0});
    player_wait(user, 1);

    picture plain = player_take_picture(user);

    for (const char *key = "123B"; *key; key++) {
        player_tap(user, *key);

        picture shown = player_take_picture(user);

        assert_true(picture_differences(&plain, &shown, 8) > plain.width * plain.height / 100);
        picture_destroy(&shown);
        player_tap(user, *key);
    }

    picture again = player_take_picture(user);

    assert_int_equal(picture_differences(&plain, &again, 0), 0);
    picture_destroy(&plain);
    picture_destroy(&again);
}

TEST(the_quadtree_and_the_cloud_follow_an_edit)
{
    scree_map_info info;

    reopen(NULL);
    player_tap(user, '2');
    player_tap(user, '3');

    const map_insides *insides = &editor()->insides;
    uint32_t cells_before = insides->cell_count;

    player_tap(user, '6');
    drag(MOUSE_RIGHT, (vec3){1000, 400, 0}, (vec3){1200, 400, 0});
    player_wait(user, 300);
    assert_ok(scree_map_get_info(editor()->map, &info, NULL));
    assert_false(info.has_pending_merges);
    assert_int_equal(insides->cell_count, info.cell_count);
    assert_true(insides->cell_count < cells_before / 2);
    assert_true(insides->cloud_count > 1000);

    for (uint32_t i = 0; i < insides->cloud_count; i++)
        assert_true(map_sample_at(insides->cloud[i].x, insides->cloud[i].y).is_solid);
}

TEST(the_scripted_level_comes_back_from_a_save_and_an_export)
{
    reopen(NULL);
    player_run_script(user);
    assert_false(map_sample_at(735, 490).is_solid);
    assert_int_equal(map_sample_at(761, 666).material, LAND_BRICK);

    uint64_t hash = map_hash();
    double area = solid_area();
    test_path save = player_write(user, "island.scree"), drawing = player_write(user, "island.svg");

    reopen(save.text);
    assert_int_equal(map_hash(), hash);
    assert_int_equal(editor()->palette.count, LAND_MATERIAL_COUNT);
    assert_int_equal(editor()->palette.looks[LAND_BRICK].pattern, PATTERN_BRICK);

    reopen(drawing.text);
    assert_near(solid_area() / area, 1, 1e-5);
}

TEST(maps_of_any_size_and_place_are_framed_and_can_be_drawn_on)
{
    const char *const maps[] = {
        "POLYGON((0 0, 0.001 0, 0.001 0.004, 0 0))",
        "POLYGON((4e8 5e8, 9e8 5e8, 9e8 5.1e8, 4e8 5e8))",
        "POLYGON((16.37 48.2, 16.38 48.2, 16.38 48.21, 16.37 48.2))",
    };

    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        scree_world_info info;

        open_text("framed.wkt", maps[i]);
        assert_ok(scree_world_get_info(editor()->map, &info, NULL));

        vec3 size = box_size(info.bounds);
        double aspect = (double)user->controls.width / user->controls.height;

        assert_near(greater(size.y, size.x / aspect) / editor()->camera.height, 0.8, 0.15);
        drag(MOUSE_RIGHT, info.bounds.min, info.bounds.max);
        assert_true(solid_area() > 1.05 * info.amount);
    }

    open_text("empty.wkt", "POLYGON EMPTY");
    player_tap(user, '3');
    player_tap(user, MOUSE_RIGHT);
    assert_near(solid_area() / stroke_area(0), 1, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_left_button_erases_and_the_right_draws_in_unbroken_strokes),
        cmocka_unit_test(an_xor_stroke_flips_each_point_once),
        cmocka_unit_test(an_intersection_keeps_all_that_the_stroke_covers),
        cmocka_unit_test(paint_spreads_the_picked_material_on_the_solid_alone),
        cmocka_unit_test(undo_takes_back_a_whole_stroke),
        cmocka_unit_test(keys_pan_zoom_and_size_the_brush),
        cmocka_unit_test(the_wheel_zooms_about_the_pointer_to_either_end_of_the_grid),
        cmocka_unit_test(a_stroke_beyond_the_grid_is_refused_and_the_next_one_works),
        cmocka_unit_test(a_file_shows_in_its_colors_and_a_hole_shows_the_sky),
        cmocka_unit_test(each_display_comes_and_goes_with_its_key),
        cmocka_unit_test(the_quadtree_and_the_cloud_follow_an_edit),
        cmocka_unit_test(the_scripted_level_comes_back_from_a_save_and_an_export),
        cmocka_unit_test(maps_of_any_size_and_place_are_framed_and_can_be_drawn_on),
    };

    user = player_open(&map_scene, NULL);

    int status = RUN_TESTS(tests);

    player_close(user);
    return status;
}
