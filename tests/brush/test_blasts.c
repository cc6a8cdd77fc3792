/* Subtractions that trim the fragments as they stand must give what carving everything again would. */

#include "support/brush/blasts.h"

static void assert_as_if_freshly_built(scree_world *level)
{
    scree_world *loaded = level_through_save(level);

    assert_int_equal(survey_level(level).open_edges, 0);
    assert_int_equal(survey_level(level).hash, survey_level(loaded).hash);
    scree_world_destroy(loaded);
}

TEST(a_beam_that_sweeps_through_a_wall_leaves_a_slot)
{
    for (int32_t shape = SCREE_SPHERE; shape <= SCREE_BOX; shape++) {
        scree_world *level = new_level(NULL);
        double volume = 64 * 32 * 1;

        add_brush(level, box_brush(-32, -16, 0, 32, 16, 1));

        for (int step = 0; step < 60; step++) {
            scree_edit beam = sphere_edit(SCREE_SUBTRACT, step * 0.05, 0, 0, 3);

            beam.shape = shape;
            beam.to = plus(beam.at, (vec3){3, 3, 3});

            scree_edit_result result = apply_edit(level, beam);
            volume += volume_gained(&result);

            if (step % 20 == 0)
                assert_as_if_freshly_built(level);
        }

        assert_near(survey_update(level).volume, volume, 1e-3);
        assert_true(volume < 64 * 32 - 17);
        finish_level(level);
    }
}

/* Two blocks side by side, and by the seed some water, a hidden volume and an indestructible post. */
static scree_world *new_yard(uint64_t seed)
{
    scree_world *level = new_level(&(scree_level_desc){.hidden_volumes = 1 << 3});

    add_brush(level, box_brush(0, 0, 0, 6, 4, 8));
    add_brush(level, made_of(1, box_brush(6, 0, 0, 12, 4, 8)));

    if (seed & 1)
        add_brush(level, converting(SCREE_VOLUME_AIR, SCREE_VOLUME_WATER, box_brush(0, 4, 0, 4, 6, 4)));

    if (seed & 2)
        add_brush(level, converting(SCREE_VOLUME_AIR, 3, box_brush(5, 2, 3, 9, 7, 9)));

    if (seed & 4) {
        add_brush(level, made_of(4, box_brush(9, 0, 1, 10, 6, 2)));
        assert_ok(scree_world_set_material(level, 4, &(scree_material){.indestructible = true}, NULL));
    }

    return level;
}

TEST(blasts_among_other_edits_liquids_and_posts_equal_a_fresh_build)
{
    for (uint64_t seed = 0; seed < 24; seed++) {
        scree_world *level = new_yard(seed);
        random_stream random = {seed};

        for (int step = 0; step < 24; step++) {
            scree_edit edit = random_blast(&random, (scree_box){{0, 0, 0}, {12, 5, 8}}, 4);

            edit.op = step % 8 == 5 ? edit.op : SCREE_SUBTRACT;
            edit.segments = 6;
            queue_edit(level, edit);

            if (step % 5 != 0) {
                update_world(level);
                assert_int_equal(survey_level(level).open_edges, 0);
            }

            if (step % 5 == 3)
                assert_as_if_freshly_built(level);
        }

        scree_world_destroy(level);
    }
}

/* The second cut's faces are flush with the first's, and a later brush bears on them before the blast does.
 */
TEST(a_blast_after_a_patched_hole_equals_a_fresh_build)
{
    scree_world *level = new_level(NULL);

    add_brush(level, box_brush(0, 0, 0, 5, 4, 12));
    add_brush(level, made_of(1, box_brush(5, 0, 0, 12, 4, 12)));
    apply_edit(level, box_edit(SCREE_SUBTRACT, 4, 2, 4, 6, 5, 6));
    apply_edit(level, box_edit(SCREE_SUBTRACT, 1, 2, 1, 11, 5, 11));
    apply_edit(level, box_edit(SCREE_ADD, 8, 1, 7, 9, 3, 8));
    apply_edit(level, box_edit(SCREE_ADD, 2, 1, 2, 3, 3, 9));
    apply_edit(level, box_edit(SCREE_SUBTRACT, 9.5, 1, 2, 10, 3, 3));

    assert_as_if_freshly_built(level);
    scree_world_destroy(level);
}

TEST(over_a_thousand_brushes_may_cut_one_face_in_turn)
{
    scree_world *level = new_level(NULL);

    add_brush(level, box_brush(0, 0, 0, 4096, 1, 1));

    /* Each is too long to divide the beam into cells, and takes a little more of its top than the next. */
    for (int i = 0; i < 1050; i++)
        add_brush(level, made_of(1, box_brush(2000 - i, 0.5, 0, 4096, 1, 1)));

    update_world(level);
    assert_near(world_info_of(level).amount, 4096, 1e-6);
    scree_world_destroy(level);
}

TEST(an_intersection_in_the_queue_keeps_a_solid_void_from_being_restored)
{
    scree_world *level = new_level(&(scree_level_desc){.void_volume = SCREE_VOLUME_SOLID});
    scree_snapshot *dug = scree_snapshot_create(level, NULL);
    scree_error error = {0};

    assert_ok(scree_level_set_void(level, SCREE_VOLUME_AIR, NULL));
    update_world(level);
    queue_edit(level, sphere_edit(SCREE_INTERSECT, 0, 0, 0, 1));

    scree_world_restore(level, dug, &error);
    assert_error(&error, SCREE_BAD_STATE);
    assert_int_equal(level_info_of(level).void_volume, SCREE_VOLUME_AIR);

    scree_snapshot_destroy(dug);
    scree_world_destroy(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beam_that_sweeps_through_a_wall_leaves_a_slot),
        cmocka_unit_test(blasts_among_other_edits_liquids_and_posts_equal_a_fresh_build),
        cmocka_unit_test(a_blast_after_a_patched_hole_equals_a_fresh_build),
        cmocka_unit_test(over_a_thousand_brushes_may_cut_one_face_in_turn),
        cmocka_unit_test(an_intersection_in_the_queue_keeps_a_solid_void_from_being_restored),
    };

    return RUN_TESTS(tests);
}
