/* The controls of the csg scene, judged by the level that it saves. */

#include "io/support/files.h"
#include "sandbox/csg/editor.h"
#include "sandbox/csg/torches.h"
#include "sandbox/support/player.h"

/* In metres: a floor at y = 0, a wall whose face is at z = -6, and a post with a cap. The eye is at (0, 2,
 * 4). */
static const scree_box yard[] = {
    {{-10, -1, -10}, {10, 0, 10}},
    {{-10, 0, -7}, {10, 5, -6}},
    {{3, 0, -2.25}, {3.5, 3, -1.75}},
    {{2.25, 3, -3}, {4.25, 3.5, -1}},
};

/* Of a volume, where vertices off the grid are rounded to 2^-20. */
#define ROUNDING 1e-4

static player *user;

static test_path write_yard(void)
{
    char text[4096] = "{\n\"classname\" \"worldspawn\"\n";

    for (const scree_box *box = yard; box < yard + COUNT_OF(yard); box++) {
        double x = 32 * box->min.x, y = -32 * box->max.z, z = 32 * box->min.y;
        double far_x = 32 * box->max.x, far_y = -32 * box->min.z, far_z = 32 * box->max.y;

        (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                       "{\n( %g 0 0 ) ( %g 1 0 ) ( %g 0 1 ) brick 0 0 0 1 1\n( %g 0 0 ) ( %g 0 1 ) ( %g 1 0 "
                       ") brick 0 0 0 1 1\n"
                       "( 0 %g 0 ) ( 0 %g 1 ) ( 1 %g 0 ) brick 0 0 0 1 1\n( 0 %g 0 ) ( 1 %g 0 ) ( 0 %g 1 ) "
                       "brick 0 0 0 1 1\n"
                       "( 0 0 %g ) ( 1 0 %g ) ( 0 1 %g ) wood 0 0 0 1 1\n( 0 0 %g ) ( 0 1 %g ) ( 1 0 %g ) "
                       "wood 0 0 0 1 1\n}\n",
                       x, x, x, far_x, far_x, far_x, y, y, y, far_y, far_y, far_y, z, z, z, far_z, far_z,
                       far_z);
    }

    (void)snprintf(
        text + strlen(text), sizeof text - strlen(text),
        "}\n{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 -128 42\"\n\"angle\" \"90\"\n}\n");
    return scratch_text("yard.map", text);
}

static void open_yard(void)
{
    player_reopen(user, write_yard().text);
}

typedef struct finding {
    double volume;
    scree_level_sample sample;
} finding;

static finding inspect(vec3 point)
{
    test_path path = player_write(user, "now.scree");
    scree_scene *saved =
        scree_scene_read(shared_context(), &(scree_source){.path = path.text}, NULL, NULL, NULL);
    scree_scene_data data;
    scree_world_info info;
    finding found;

    assert_ok(scree_scene_get_data(saved, &data, NULL));
    assert_ok(scree_world_get_info(data.entities[0]->level, &info, NULL));
    assert_ok(scree_level_query_point(data.entities[0]->level, &point, &found.sample, NULL));
    found.volume = info.amount;
    scree_scene_destroy(saved);
    return found;
}

static double solid_volume(void)
{
    return inspect((vec3){0}).volume;
}

static uint32_t volume_at(double x, double y, double z)
{
    return inspect((vec3){x, y, z}).sample.volume;
}

static scene_frame click_at(int tool_key, vec3 point)
{
    player_tap(user, tool_key);
    player_point_at(user, point);
    return player_tap(user, MOUSE_LEFT);
}

/* From (-3, 0, -3) to (-1, 2, -1), and selected. */
static void add_cube(void)
{
    open_yard();
    click_at('2', (vec3){-2, 0, -2});
    player_tap(user, '1');
}

static void drag(vec3 from, vec3 to)
{
    player_point_at(user, from);
    player_drag_to(user, MOUSE_LEFT, to);
}

TEST(a_map_is_entered_at_its_start_and_flown_through)
{
    open_yard();

    view seen = csg_scene.look(user->scene);

    assert_near(length_of(minus(seen.camera.at, (vec3){0, 2, 4})), 0, 1e-12);
    assert_near(seen.camera.forward.z, -1, 1e-12);
    assert_true(seen.light.lamp.red > 0);

    user->controls.held['W'] = true;
    player_wait(user, 60);
    assert_near(csg_scene.look(user->scene).camera.at.z, -3, 1e-9);

    user->controls.held['W'] = false;
    player_drag_to(user, MOUSE_RIGHT, (vec3){3, 2, -6});
    assert_true(csg_scene.look(user->scene).camera.forward.x > 0.1);
}

TEST(solid_air_and_flood_brushes_are_added_and_deleted)
{
    open_yard();

    double before = solid_volume();

    assert_true(click_at('2', (vec3){-2, 0, -2}).edit_milliseconds > 0);
    assert_near(solid_volume(), before + 8, 1e-9);
    assert_int_equal(volume_at(-2, 1.9, -2), SCREE_VOLUME_SOLID);

    click_at('3', (vec3){1, 3, -6});
    assert_near(solid_volume(), before + 4, 1e-9);

    click_at('4', (vec3){0, 0, -2});
    assert_int_equal(volume_at(0, 0.4, -2), SCREE_VOLUME_WATER);
    assert_int_equal(volume_at(-1.5, 0.4, -2), SCREE_VOLUME_SOLID);

    player_tap(user, KEY_DELETE);
    assert_int_equal(volume_at(0, 0.4, -2), SCREE_VOLUME_AIR);

    click_at('1', (vec3){-2, 1, -1});
    player_tap(user, KEY_DELETE);
    assert_near(solid_volume(), before - 4, 1e-9);
}

TEST(a_drag_moves_a_brush_live_and_is_one_step_of_undo)
{
    add_cube();
    player_point_at(user, (vec3){-2.75, 0.25, -1});
    user->controls.held[MOUSE_LEFT] = true;

    for (int step = 0; step <= 2; step++) {
        player_point_at(user, (vec3){-2.75 + step, 0.25, -1});
        player_wait(user, 1);
        assert_int_equal(volume_at(-1.05 + step, 1, -2), SCREE_VOLUME_SOLID);
        assert_int_equal(volume_at(-0.95 + step, 1, -2), SCREE_VOLUME_AIR);
    }

    user->controls.held[MOUSE_LEFT] = false;
    player_wait(user, 1);
    player_tap_with(user, KEY_CONTROL, 'Z');
    assert_int_equal(volume_at(-2.9, 1, -2), SCREE_VOLUME_SOLID);

    player_tap_with(user, KEY_CONTROL, 'Z');
    assert_int_equal(volume_at(-2.9, 1, -2), SCREE_VOLUME_AIR);
    assert_contains(player_tap_with(user, KEY_CONTROL, 'Z').notice, "Nothing to undo");

    player_tap_with(user, KEY_CONTROL, 'Y');
    player_tap_with(user, KEY_CONTROL, 'Y');
    assert_int_equal(volume_at(0.9, 1, -2), SCREE_VOLUME_SOLID);
}

TEST(picking_alone_changes_nothing)
{
    open_yard();
    click_at('1', (vec3){0, 3, -6});
    assert_contains(user->last.status, "20.00 × 5.00 × 1.00 m");
    assert_contains(player_tap_with(user, KEY_CONTROL, 'Z').notice, "Nothing to undo");
}

TEST(an_arrow_moves_a_brush_and_a_dot_pulls_its_side)
{
    add_cube();

    double before = solid_volume();

    drag((vec3){-2, 1.6, -2}, (vec3){-2, 2.6, -2});
    assert_int_equal(volume_at(-2, 0.95, -2), SCREE_VOLUME_AIR);
    assert_int_equal(volume_at(-2, 2.95, -2), SCREE_VOLUME_SOLID);

    drag((vec3){-3, 2, -2}, (vec3){-4, 2, -2});
    assert_near(solid_volume(), before + 4, 1e-9);
    assert_int_equal(volume_at(-0.95, 2, -2), SCREE_VOLUME_AIR);

    /* Past the opposite side, one step of the grid is left. */
    drag((vec3){-4, 2, -2}, (vec3){2, 2, -2});
    assert_near(solid_volume(), before - 7.5, ROUNDING);
}

TEST(keys_and_the_ring_rotate_a_brush_and_the_wheel_resizes_it)
{
    add_cube();

    double before = solid_volume();

    for (int i = 0; i < 3; i++)
        player_tap(user, 'R');

    assert_int_equal(volume_at(-0.65, 1, -2), SCREE_VOLUME_SOLID);
    assert_near(solid_volume(), before, ROUNDING);

    add_cube();
    drag((vec3){-2.54, 1, -2}, (vec3){-2.1, 1, -1.85});
    assert_int_equal(volume_at(-1.05, 1, -1.05), SCREE_VOLUME_AIR);
    assert_near(solid_volume(), before, ROUNDING);

    player_scroll(user, -10);
    assert_near(solid_volume(), before - 7, ROUNDING);
}

static void edit_at(level_editor *editor, vec3 point, int tool_key, int key)
{
    view_camera camera = {.at = {0, 2, 4}, .forward = {0, 0, -1}};
    scene_frame frame = {.controls = {.width = 320, .height = 180}};

    point_at(&frame.controls, &camera, point);
    frame.controls.pressed[tool_key] = frame.controls.held[tool_key] = true;
    frame.controls.pressed[key] = frame.controls.held[key] = true;
    assert_ok(editor_update(editor, &camera, &frame, NULL));
}

static body_info heaviest_rubble_after(level_editor *editor, double seconds)
{
    rubble_cursor cursor = {0};
    body_info heaviest = {0}, body;

    assert_ok(debris_advance(&editor->loose, &(scene_frame){.seconds = seconds}, NULL));

    for (rubble_piece piece; rubble_next_piece(editor->loose.pile, &cursor, &piece);)
        if (body_get_info(editor->loose.sim, piece.body, &body) && body.mass > heaviest.mass)
            heaviest = body;

    return heaviest;
}

TEST(what_a_blast_cuts_off_falls_and_undo_puts_it_back)
{
    level_editor editor;
    scree_error error = {0};

    assert_ok(editor_open(&editor, &user->shared, write_yard().text, NULL, &error));

    uint64_t whole = scree_world_hash(editor.level.world, NULL);

    edit_at(&editor, (vec3){3.25, 1.5, -1.75}, '5', MOUSE_LEFT);

    body_info cap = heaviest_rubble_after(&editor, 15);

    assert_in_range(cap.mass / 2.4, 2000, 2250); /* litres, with a stump of the post */
    assert_near(cap.center.y, 1, 0.9);
    assert_int_equal(simulation_get_info(editor.loose.sim).awake_count, 0);

    /* Asleep, it still falls once the floor is gone. */
    edit_at(&editor, (vec3){-2, 0, -2}, '1', MOUSE_LEFT);
    edit_at(&editor, (vec3){-2, 0, -2}, '1', KEY_DELETE);
    assert_true(heaviest_rubble_after(&editor, 2).center.y < cap.center.y - 0.05);

    edit_at(&editor, (vec3){0}, KEY_CONTROL, 'Z');
    edit_at(&editor, (vec3){0}, KEY_CONTROL, 'Z');
    assert_int_equal(scree_world_hash(editor.level.world, NULL), whole);
    assert_int_equal(rubble_get_info(editor.loose.pile).piece_count, 0);
    assert_int_equal(particles_get_stats(editor.loose.dust).alive, 0);
    editor_close(&editor);
}

TEST(a_maps_light_entities_shine_where_it_says)
{
    static const char map[] =
        "{\n\"classname\" \"worldspawn\"\n}\n"
        "{\n\"classname\" \"light\"\n\"origin\" \"32 64 96\"\n\"_color\" \"0 0 255\"\n}\n"
        "{\n\"classname\" \"light\"\n\"origin\" \"0 0 0\"\n\"light\" \"-200\"\n}\n"
        "{\n\"classname\" \"light\"\n}\n";
    scree_error error = {0};
    open_level level = {0};
    level_torches torches;

    assert_ok(
        level_open(&level, &user->shared, scratch_text("lit.map", map).text, &(scree_report){0}, &error));
    assert_ok(torches_find(&torches, &level, &error));
    assert_int_equal(torches.all.count, 1);

    const light_desc *light = &torches.all.items[0].light;

    assert_near(length_of(minus(light->at, (vec3){1, 3, -2})), 0, 1e-9);
    assert_true(light->intensity.blue > 0 && light->intensity.red == 0);
    torches_free(&torches);
    level_close(&level);
}

TEST(a_torch_goes_out_with_its_bracket)
{
    particle_system *flames = particle_system_create(user->shared.context, NULL, NULL);
    scree_error error = {0};
    open_level level = {0};
    level_torches torches;

    assert_ok(level_open(&level, &user->shared, NULL, &(scree_report){0}, &error));
    assert_ok(torches_find(&torches, &level, &error));

    scree_edit hole = {
        .op = SCREE_SUBTRACT, .shape = SCREE_SPHERE, .at = torches.all.items[0].mount, .radius = 1};

    assert_true(scree_world_edit(level.world, &hole, &error));
    assert_ok(scree_world_update(level.world, &error));
    assert_ok(torches_burn(&torches, &level, flames, 0, &error));

    for (uint32_t i = 0; i < torches.all.count; i++)
        assert_int_equal(torches.all.items[i].is_out, i == 0);

    torches_free(&torches);
    level_close(&level);
    particle_system_destroy(flames);
}

TEST(a_blast_shows_the_sky_through_a_wall_and_can_be_deleted)
{
    open_yard();

    picture before = player_take_picture(user);
    double whole = solid_volume();

    player_tap(user, '5');
    player_scroll(user, 4);
    click_at('5', (vec3){0, 3, -6});
    player_wait(user, 240); /* for the dust to settle */

    picture after = player_take_picture(user);
    uint32_t x = after.width / 2, y = (uint32_t)user->controls.mouse.y;

    assert_true((picture_at(&before, x, y) >> 24) > (picture_at(&before, x, y) >> 8 & 0xFF));
    assert_true((picture_at(&after, x, y) >> 24) < (picture_at(&after, x, y) >> 8 & 0xFF));
    picture_destroy(&before);
    picture_destroy(&after);

    click_at('1', (vec3){1.4, 3, -6.5});
    assert_contains(user->last.status, "a blast");
    player_tap(user, 'R');
    player_tap(user, KEY_DELETE);
    assert_near(solid_volume(), whole, 1e-9);
}

TEST(a_save_of_the_palace_looks_as_the_palace_did)
{
    player_reopen(user, NULL);

    picture built = player_take_picture(user);

    assert_true(renderer_get_stats(user->shared.painter).triangles > 10000);
    player_reopen(user, player_write(user, "palace.scree").text);

    picture loaded = player_take_picture(user);

    assert_in_range(picture_differences(&built, &loaded, 8), 0, 20);
    picture_destroy(&built);
    picture_destroy(&loaded);
}

static int open_player(void **state)
{
    (void)state;
    user = player_open(&csg_scene, write_yard().text);
    return 0;
}

TEST(all_of_that_leaks_nothing_and_gives_no_validation_message)
{
    player_close(user);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_map_is_entered_at_its_start_and_flown_through, open_player),
        cmocka_unit_test(solid_air_and_flood_brushes_are_added_and_deleted),
        cmocka_unit_test(a_drag_moves_a_brush_live_and_is_one_step_of_undo),
        cmocka_unit_test(picking_alone_changes_nothing),
        cmocka_unit_test(an_arrow_moves_a_brush_and_a_dot_pulls_its_side),
        cmocka_unit_test(keys_and_the_ring_rotate_a_brush_and_the_wheel_resizes_it),
        cmocka_unit_test(what_a_blast_cuts_off_falls_and_undo_puts_it_back),
        cmocka_unit_test(a_maps_light_entities_shine_where_it_says),
        cmocka_unit_test(a_torch_goes_out_with_its_bracket),
        cmocka_unit_test(a_blast_shows_the_sky_through_a_wall_and_can_be_deleted),
        cmocka_unit_test(a_save_of_the_palace_looks_as_the_palace_did),
        cmocka_unit_test(all_of_that_leaks_nothing_and_gives_no_validation_message),
    };

    return RUN_TESTS(tests);
}
