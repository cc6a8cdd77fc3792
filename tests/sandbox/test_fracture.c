/* The controls of the fracture scene, judged by the pieces that it saves and the pictures that it draws. */

#include "io/support/files.h"
#include "io/support/models.h"
#include "sandbox/common/solids.h"
#include "sandbox/fracture/props.h"
#include "sandbox/support/player.h"

/* The unit crate stands on the stage twice as large. */
static const vec3 crate_face = {0.5, 1.2, 1};

static player *user;

typedef struct inventory {
    uint32_t count, material_count;
    double volume, largest;
    scree_box centers;
    uint64_t hash;
} inventory;

static inventory take_inventory(void)
{
    test_path path = player_write(user, "now.scree");
    scree_model *model =
        scree_model_read(shared_context(), &(scree_source){.path = path.text}, NULL, NULL, NULL);
    scree_model_data data;

    assert_ok(scree_model_get_data(model, &data, NULL));

    inventory found = {.count = data.piece_count,
                       .material_count = data.material_count,
                       .centers = EMPTY_BOX,
                       .hash = scree_pieces_hash(data.pieces, data.piece_count, NULL)};

    for (uint32_t i = 0; i < data.piece_count; i++) {
        scree_piece_data piece;

        assert_ok(scree_piece_get_data(data.pieces[i], &piece, NULL));
        found.volume += piece.volume;
        found.largest = greater(found.largest, piece.volume);
        found.centers = box_with_point(found.centers, piece.center);
    }

    scree_model_destroy(model);
    return found;
}

static void open_crate(void)
{
    player_reopen(user, write_crate().text);
    player_wait(user, 1);
}

static void break_at(vec3 point)
{
    player_point_at(user, point);
    player_tap_with(user, 'F', MOUSE_LEFT);
}

static bool has_shards(void)
{
    assert_contains(user->last.status, " shard");
    return !strstr(user->last.status, " 0 shards");
}

static uint32_t pixels_changed_since(picture *before)
{
    picture now = player_take_picture(user);
    uint32_t count = picture_differences(before, &now, 8);

    picture_destroy(before);
    *before = now;
    return count;
}

static int open_player(void **state)
{
    (void)state;
    user = player_open(&fracture_scene, NULL);
    return 0;
}

TEST(the_props_stand_until_a_ball_breaks_each)
{
    const vec3 targets[] = {plus(WALL_AT, (vec3){0.8, 2, 0}), plus(PANE_AT, (vec3){0, 1.5, 0}),
                            plus(COLUMN_AT, (vec3){0, 2, 0}), plus(TORUS_AT, (vec3){0, 2.8, 0})};

    player_wait(user, 60);

    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        assert_false(has_shards());
        player_point_at(user, targets[i]);
        player_tap(user, KEY_SPACE);
        player_wait(user, 40);
        assert_true(has_shards());
        player_tap(user, 'R');
    }
}

TEST(the_script_breaks_the_props_and_loses_nothing)
{
    inventory whole = take_inventory();

    player_run_script(user);

    inventory broken = take_inventory();

    assert_true(broken.count > whole.count + 100);
    assert_near(broken.volume, whole.volume, 1e-3 * whole.volume);
}

TEST(a_partial_break_leaves_most_and_a_whole_one_nothing)
{
    open_crate();
    break_at(crate_face);

    inventory partial = take_inventory();

    assert_true(partial.count > 10 && partial.largest > 0.7);

    player_tap(user, 'R');
    assert_int_equal(take_inventory().count, 1);
    player_tap(user, KEY_RIGHT_BRACKET);
    break_at(crate_face);
    assert_true(take_inventory().largest < partial.largest);

    player_tap(user, 'R');
    player_tap(user, 'X');
    break_at(crate_face);
    assert_true(take_inventory().largest < 0.2);
}

TEST(pieces_are_written_in_the_files_own_place_and_units)
{
    inventory shards = take_inventory();

    assert_near(shards.volume, 1, 1e-4);
    assert_true(largest_magnitude(minus(box_center(shards.centers), (vec3){0.5, 0.5, 0.5})) < 0.2);
    assert_true(largest_magnitude(box_size(shards.centers)) < 1);
    assert_true(shards.material_count >= 2);
}

TEST(saved_pieces_open_again_and_break_further)
{
    inventory saved = take_inventory();

    player_reopen(user, player_write(user, "shards.scree").text);
    player_wait(user, 10);
    assert_int_equal(take_inventory().count, saved.count);

    player_run_script(user);
    assert_true(take_inventory().count > saved.count);
    assert_near(take_inventory().volume, 1, 1e-4);
}

TEST(saved_solids_and_structures_open_and_break)
{
    scree_solid *solid =
        make_block(shared_context(), (scree_box){{0, 0, 0}, {30, 20, 10}}, (scree_vec2){1, 1}, 0, NULL);
    scree_structure *parts = scree_structure_create(solid, &(scree_structure_desc){.part_count = 4}, NULL);
    static char save[1 << 16];

    for (uint32_t count = 1; count <= 4; count += 3) {
        size_t size = count == 1 ? scree_solid_save(solid, save, sizeof save, NULL)
                                 : scree_structure_save(parts, save, sizeof save, NULL);

        player_reopen(user, scratch_file("block.scree", save, size).text);
        assert_int_equal(take_inventory().count, count);
        player_run_script(user);
        assert_true(take_inventory().count > 10);
        assert_near(take_inventory().volume, 6000, 0.1);
    }

    scree_structure_destroy(parts);
    scree_solid_destroy(solid);
}

TEST(each_pattern_cuts_its_own_way)
{
    uint64_t hashes[5];

    open_crate();

    for (int i = 0; i < 5; i++) {
        player_tap(user, '2' + i);
        assert_false(has_shards());
        break_at(crate_face);
        assert_true(has_shards());
        hashes[i] = take_inventory().hash;

        for (int earlier = 0; earlier < i; earlier++)
            assert_int_not_equal(hashes[i], hashes[earlier]);
    }
}

TEST(a_saved_pattern_breaks_the_props)
{
    scree_pattern *pattern = scree_pattern_create(shared_context(), NULL, NULL);
    size_t size = scree_pattern_save(pattern, NULL, 0, NULL);
    void *save = test_allocate(size, 1);

    scree_pattern_save(pattern, save, size, NULL);
    player_reopen(user, scratch_file("pattern.scree", save, size).text);
    scree_pattern_destroy(pattern);
    free(save);

    break_at(plus(PANE_AT, (vec3){0, 1.5, 0}));
    assert_contains(user->last.status, "The file's pattern");
    assert_true(has_shards());
}

TEST(keys_show_the_pattern_and_the_wireframe_and_break_nothing)
{
    open_crate();
    player_point_at(user, crate_face);

    picture last = player_take_picture(user);

    for (const char *key = "DW"; *key; key++) {
        player_tap(user, *key);
        assert_true(pixels_changed_since(&last) > 50);
    }

    assert_false(has_shards());
    picture_destroy(&last);
}

TEST(a_drag_lifts_a_body_which_hangs_while_paused_and_then_falls)
{
    const vec3 overhead = {0, 2.7, 0};

    open_crate();
    player_point_at(user, crate_face);
    user->controls.held[MOUSE_LEFT] = true;
    player_wait(user, 1);
    player_point_at(user, plus(crate_face, (vec3){0, 1.6, 0}));
    player_wait(user, 60);
    player_tap(user, 'P');
    user->controls.held[MOUSE_LEFT] = false;
    player_wait(user, 60);

    picture last = player_take_picture(user);

    break_at(overhead);
    assert_true(has_shards());
    pixels_changed_since(&last);
    player_wait(user, 20);
    assert_int_equal(pixels_changed_since(&last), 0);

    player_tap(user, 'P');
    player_wait(user, 20);
    assert_true(pixels_changed_since(&last) > 500);
    picture_destroy(&last);
}

TEST(a_sheet_is_given_a_thickness)
{
    player_reopen(user,
                  scratch_text("sheet.obj", "v 0 0 0\nv 900 0 0\nv 900 900 0\nv 0 900 0\nf 1 2 3 4\n").text);
    player_run_script(user);
    assert_true(take_inventory().count > 10);
}

TEST(all_of_that_leaks_nothing_and_gives_no_validation_message)
{
    player_close(user);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_props_stand_until_a_ball_breaks_each, open_player),
        cmocka_unit_test(the_script_breaks_the_props_and_loses_nothing),
        cmocka_unit_test(a_partial_break_leaves_most_and_a_whole_one_nothing),
        cmocka_unit_test(pieces_are_written_in_the_files_own_place_and_units),
        cmocka_unit_test(saved_pieces_open_again_and_break_further),
        cmocka_unit_test(saved_solids_and_structures_open_and_break),
        cmocka_unit_test(each_pattern_cuts_its_own_way),
        cmocka_unit_test(a_saved_pattern_breaks_the_props),
        cmocka_unit_test(keys_show_the_pattern_and_the_wireframe_and_break_nothing),
        cmocka_unit_test(a_drag_lifts_a_body_which_hangs_while_paused_and_then_falls),
        cmocka_unit_test(a_sheet_is_given_a_thickness),
        cmocka_unit_test(all_of_that_leaks_nothing_and_gives_no_validation_message),
    };

    return RUN_TESTS(tests);
}
