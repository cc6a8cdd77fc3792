/* The controls of the terrain scene, judged by the terrain that it saves and the pictures that it draws. */

#include "io/support/files.h"
#include "io/support/images.h"
#include "sandbox/support/player.h"
#include "sandbox/terrain/tract.h"

/* A slab whose top is at y = 0, with a thin post that carries a block. */
static const scree_box garden[] = {
    {{-24, -12, -24}, {24, 0, 24}},
    {{-15.5, -1, -1.5}, {-12.5, 16, 1.5}},
    {{-18, 16, -4}, {-10, 22, 4}},
};

static const vec3 lawn = {8, 0, 8}, post = {-14, 8, 1.5}, block = {-14, 19, 0};

static player *user;

static test_path write_garden(void)
{
    scree_terrain_desc desc = {.field = SCREE_FIELD_EMPTY, .min = {-32, -16, -32}, .max = {32, 32, 32}};
    scree_world *made = scree_terrain_create(shared_context(), &desc, NULL);

    for (const scree_box *box = garden; box < garden + COUNT_OF(garden); box++)
        assert_true(
            scree_world_edit(made, &(scree_edit){.shape = SCREE_BOX, .at = box->min, .to = box->max}, NULL));

    assert_ok(scree_world_update(made, NULL));

    test_path path = write_map(made, "garden.scree");

    scree_world_destroy(made);
    return path;
}

static void open_garden(void)
{
    player_reopen(user, write_garden().text);
    player_wait(user, 1);
}

static scree_world *saved_terrain(void)
{
    test_path path = player_write(user, "now.scree");
    scree_world *saved =
        scree_terrain_read(shared_context(), &(scree_source){.path = path.text}, NULL, NULL, NULL);

    assert_non_null(saved);
    return saved;
}

static scree_sample saved_sample_at(vec3 point)
{
    scree_world *saved = saved_terrain();
    scree_sample sample = sample_at(saved, point);

    scree_world_destroy(saved);
    return sample;
}

static void click_at(vec3 point)
{
    player_point_at(user, point);
    player_tap(user, MOUSE_LEFT);
}

static vec3 under(vec3 point, double depth)
{
    return (vec3){point.x, point.y - depth, point.z};
}

static view seen(void)
{
    return user->kind->look(user->scene);
}

/* Against the picture before, which it destroys. */
static uint32_t pixels_changed(picture before)
{
    picture after = player_take_picture(user);
    uint32_t count = picture_differences(&before, &after, 8);

    picture_destroy(&before);
    picture_destroy(&after);
    return count;
}

static scree_mesh_inspection check_export(void)
{
    test_path path = player_write(user, "now.stl");
    scree_model *model =
        scree_model_read(shared_context(), &(scree_source){.path = path.text}, NULL, NULL, NULL);
    scree_model_data data;
    scree_mesh_inspection check;

    assert_ok(scree_model_get_data(model, &data, NULL));
    assert_ok(scree_mesh_inspect(shared_context(), data.mesh, &check, NULL));
    scree_model_destroy(model);
    return check;
}

static int open_player(void **state)
{
    (void)state;
    user = player_open(&terrain_scene, write_garden().text);
    return 0;
}

TEST(a_file_is_seen_whole_and_fills_much_of_the_picture)
{
    view first = seen();
    scree_box outline = EMPTY_BOX;

    for (int corner = 0; corner < 8; corner++) {
        vec3 point = {corner & 1 ? 24 : -24, corner & 2 ? 22 : -12, corner & 4 ? 24 : -24};
        scree_vec2 pixel;

        assert_true(camera_project(&first.camera, 1600, 900, point, &pixel));
        outline = box_with_point(outline, (vec3){pixel.x, pixel.y, 0});
    }

    assert_true(outline.min.x > 0 && outline.min.y > 0 && outline.max.x < 1600 && outline.max.y < 900);
    assert_true(box_size(outline).y > 450);
}

TEST(a_click_digs_as_deep_as_the_brush_is_large)
{
    open_garden();
    click_at(lawn);
    assert_false(saved_sample_at(under(lawn, 1)).is_solid);
    assert_true(saved_sample_at(under(lawn, 4)).is_solid);

    open_garden();
    player_scroll(user, 5);
    player_tap(user, KEY_RIGHT_BRACKET);
    click_at(lawn);
    assert_false(saved_sample_at(under(lawn, 4)).is_solid);
}

TEST(a_stroke_is_one_step_of_undo_and_redo)
{
    open_garden();

    uint64_t untouched = take_hash(saved_terrain());

    player_point_at(user, lawn);
    player_drag_to(user, MOUSE_LEFT, (vec3){14, 0, 8});

    uint64_t dug = take_hash(saved_terrain());

    assert_int_not_equal(dug, untouched);
    player_tap_with(user, KEY_CONTROL, 'Z');
    assert_int_equal(take_hash(saved_terrain()), untouched);
    player_tap_with(user, KEY_CONTROL, 'Y');
    assert_int_equal(take_hash(saved_terrain()), dug);
}

TEST(building_draws_through_the_air_in_the_chosen_material)
{
    open_garden();

    view first = seen();
    vec3 ahead = unit(first.camera.forward), across, up;

    plane_frame(scaled(ahead, -1), &across, &up);

    vec3 top = plus(lawn, scaled(up, 16));

    player_tap(user, '2');
    player_tap_with(user, KEY_SHIFT, 'M');
    assert_contains(user->last.status, "Build with snow");
    player_point_at(user, lawn);
    player_drag_to(user, MOUSE_LEFT, top);

    for (int step = 1; step <= 4; step++) {
        scree_sample built = saved_sample_at(mix(lawn, top, step / 4.0));

        assert_true(built.is_solid);
        assert_int_equal(built.material, SCREE_GROUND_SNOW);
    }
}

TEST(painting_keeps_the_shape_and_smoothing_rounds_it)
{
    open_garden();

    double volume = check_export().volume;

    player_tap(user, '3');
    click_at(lawn);
    assert_int_equal(saved_sample_at(under(lawn, 1)).material, SANDSTONE);
    assert_near(check_export().volume, volume, 1e-3);

    player_tap(user, '4');
    player_scroll(user, 5);
    click_at((vec3){23, 0, 23});
    assert_true(check_export().volume < volume - 0.1);
}

TEST(a_rock_that_is_cut_off_falls_and_stays_on_the_ground)
{
    open_garden();
    player_scroll(user, 6);
    click_at(post);
    assert_contains(user->last.status, "1 loose rock");
    assert_false(saved_sample_at(block).is_solid);

    picture cut = player_take_picture(user);

    player_wait(user, 480);
    assert_true(pixels_changed(cut) > 100);

    /* Had it gone through the slab, it would be far below by now, and removed. */
    assert_contains(user->last.status, "1 loose rock");
    player_tap_with(user, KEY_CONTROL, 'Z');
    assert_contains(user->last.status, "0 loose rocks");
    assert_true(saved_sample_at(block).is_solid);
}

TEST(keys_show_the_chunks_and_the_wireframe)
{
    open_garden();

    for (const char *key = "CX"; *key; key++) {
        picture before = player_take_picture(user);

        player_tap(user, *key);
        assert_true(pixels_changed(before) > 1000);
    }
}

static uint32_t ramp(int x, int y)
{
    (void)y;
    return 0x01010100U * (uint32_t)(16 * x) | 0xFF;
}

TEST(a_steep_height_map_is_shown_flatter_but_exported_at_its_own_heights)
{
    player_reopen(user, write_image("ramp.png", 16, 16, ramp, PLAIN_PNG).text);
    assert_true(seen().camera.at.y < 60);

    scree_mesh_inspection check = check_export();

    assert_true(check.is_closed);
    assert_near(check.bounds.max.y, 240, 16);
    assert_near(box_size(check.bounds).x, 15, 0.1);
}

TEST(a_preset_replaces_edits_only_on_a_second_press)
{
    open_garden();
    assert_contains(player_tap(user, 'R').notice, "Only a preset");
    click_at(lawn);
    assert_contains(player_tap(user, 'N').notice, "discard");
    assert_true(saved_sample_at(block).is_solid);

    player_tap(user, 'N');
    assert_contains(user->last.status, "Hills, seed 8");
}

TEST(the_script_digs_builds_and_cuts_a_rock_loose)
{
    player_run_script(user);
    assert_null(strstr(user->last.status, " 0 loose"));
    assert_contains(user->last.status, " loose rock");
}

TEST(a_flight_goes_on_beside_saves_and_undo)
{
    vec3 start = seen().camera.at;

    user->controls.held['W'] = user->controls.held[KEY_SHIFT] = true;
    player_wait(user, 90);
    assert_near(length_of(minus(seen().camera.at, start)), 240, 1e-6);

    /* Both come while an update is open. */
    scree_world_destroy(saved_terrain());
    player_wait(user, 2);
    assert_contains(player_tap_with(user, KEY_CONTROL, 'Y').notice, "Nothing to redo");
    user->controls.held['W'] = user->controls.held[KEY_SHIFT] = false;
}

TEST(the_lamp_comes_on_under_the_ground)
{
    open_garden();
    player_wait(user, 30);
    assert_true(seen().light.lamp.red == 0);

    for (vec3 goal = {0, -20, 0}, way; length_of(way = minus(goal, seen().camera.at)) > 4;) {
        vec3 right = unit(cross(seen().camera.forward, (vec3){0, 1, 0}));
        vec3 level = cross((vec3){0, 1, 0}, right);

        user->controls.held['W'] = dot(way, level) > 1;
        user->controls.held['Q'] = way.y < -1;
        user->controls.held['E'] = way.y > 1;
        assert_true(user->last.time < 30);
        player_wait(user, 1);
    }

    user->controls = (input){.width = user->controls.width, .height = user->controls.height};
    player_wait(user, 60);
    assert_true(seen().light.lamp.red > 0.5F);
}

TEST(keys_choose_the_preset_and_the_seed)
{
    for (int presses = 0; presses < 2; presses++)
        player_tap(user, 'N');

    assert_contains(user->last.status, "Asteroid, seed 1");

    uint64_t first = take_hash(saved_terrain());

    player_tap(user, 'R');
    assert_int_not_equal(take_hash(saved_terrain()), first);
    player_tap_with(user, KEY_SHIFT, 'R');
    assert_int_equal(take_hash(saved_terrain()), first);
}

TEST(all_of_that_leaks_nothing_and_gives_no_validation_message)
{
    player_close(user);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_file_is_seen_whole_and_fills_much_of_the_picture, open_player),
        cmocka_unit_test(a_click_digs_as_deep_as_the_brush_is_large),
        cmocka_unit_test(a_stroke_is_one_step_of_undo_and_redo),
        cmocka_unit_test(building_draws_through_the_air_in_the_chosen_material),
        cmocka_unit_test(painting_keeps_the_shape_and_smoothing_rounds_it),
        cmocka_unit_test(a_rock_that_is_cut_off_falls_and_stays_on_the_ground),
        cmocka_unit_test(keys_show_the_chunks_and_the_wireframe),
        cmocka_unit_test(the_lamp_comes_on_under_the_ground),
        cmocka_unit_test(a_steep_height_map_is_shown_flatter_but_exported_at_its_own_heights),
        cmocka_unit_test(a_preset_replaces_edits_only_on_a_second_press),
        cmocka_unit_test(the_script_digs_builds_and_cuts_a_rock_loose),
        cmocka_unit_test(a_flight_goes_on_beside_saves_and_undo),
        cmocka_unit_test(keys_choose_the_preset_and_the_seed),
        cmocka_unit_test(all_of_that_leaks_nothing_and_gives_no_validation_message),
    };

    return RUN_TESTS(tests);
}
