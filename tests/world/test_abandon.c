/* An update that is abandoned after any of its jobs leaves no trace, in any kind of world. */

#include "support/brush/levels.h"
#include "support/terrain/terrains.h"

typedef scree_world *world_maker(void);

/* A beam from 0 to 60 along X, with an anchor at 0. */
static scree_world *with_beam(scree_world *world)
{
    apply_edit(world, cuboid_edit(SCREE_ADD, (vec3){0, 0, 0}, (vec3){60, 6, 6}));
    assert_ok(scree_world_set_anchor(world, 0, &(scree_box){{-1, -1, -1}, {2, 7, 7}}, NULL));
    return world;
}

static scree_world *beam_in_map(void)
{
    return with_beam(new_map(&(scree_map_desc){.chunk_vertices = 8}));
}

static scree_world *beam_in_level(void)
{
    return with_beam(new_level(NULL));
}

static scree_world *beam_in_terrain(void)
{
    return with_beam(
        new_whole_terrain((scree_terrain_desc){SCREE_FIELD_EMPTY, .min = {-4, -4, -4}, .max = {64, 12, 12}}));
}

static void queue_dent_and_cut(scree_world *world)
{
    queue_edit(world, ball_edit(SCREE_SUBTRACT, (vec3){20, 6, 3}, 3));
    queue_edit(world, with_detach(cuboid_edit(SCREE_SUBTRACT, (vec3){40, -2, -2}, (vec3){44, 8, 8})));
}

/* Returns false if the update has fewer jobs than that. */
static bool run_first_jobs(scree_world *world, uint32_t jobs_left)
{
    for (uint32_t count; (count = scree_world_prepare(world, NULL)) > 0;)
        for (uint32_t job = 0; job < count; job++) {
            if (jobs_left-- == 0)
                return true;

            assert_ok(scree_world_run_job(world, job, NULL));
        }

    return false;
}

static void assert_same_outcome(scree_world *world, scree_world *twin)
{
    scree_edit_result result, expected;
    uint32_t piece_count = 0;

    assert_int_equal(hash_of(world), hash_of(twin));
    assert_int_equal(skin_hash_of(world), skin_hash_of(twin));

    while (scree_world_next_result(twin, &expected)) {
        assert_true(scree_world_next_result(world, &result));
        assert_that(result.edit == expected.edit && result.piece_count == expected.piece_count);
        piece_count += result.piece_count;
    }

    assert_int_equal(piece_count, 1);
}

static void abandon_after_each_job(world_maker *make)
{
    const scree_edit later = with_material(1, ball_edit(SCREE_ADD, (vec3){20, 6, 3}, 4));
    bool has_more = true;
    uint32_t jobs = 0;

    for (; has_more; jobs++) {
        scree_world *world = make(), *twin = make();
        mirror copy = mirror_create(world);

        queue_dent_and_cut(world);
        has_more = run_first_jobs(world, jobs);
        queue_edit(world, later);
        assert_ok(scree_world_abandon(world, NULL));
        assert_int_equal(hash_of(world), hash_of(twin));
        assert_int_equal(mirror_read(&copy), 0);

        queue_dent_and_cut(twin);
        queue_edit(twin, later);
        update_world(twin);
        update_world(world);
        assert_same_outcome(world, twin);

        mirror_destroy(&copy);
        scree_world_destroy(world);
        scree_world_destroy(twin);
    }

    assert_that(jobs > 1);
}

TEST(the_next_update_is_as_if_none_had_been_abandoned)
{
    abandon_after_each_job(beam_in_map);
    abandon_after_each_job(beam_in_level);
    abandon_after_each_job(beam_in_terrain);
}

TEST(the_edits_of_an_abandoned_update_can_be_discarded)
{
    world_maker *const makers[] = {beam_in_map, beam_in_level, beam_in_terrain};

    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        scree_world *world = makers[i]();
        uint64_t hash = hash_of(world), meshes = skin_hash_of(world);

        queue_dent_and_cut(world);
        run_first_jobs(world, UINT32_MAX);
        assert_ok(scree_world_abandon(world, NULL));
        assert_int_equal(scree_world_run_job(world, 0, NULL), SCREE_BAD_STATE);
        assert_ok(scree_world_discard(world, NULL));

        update_world(world);
        assert_that(hash_of(world) == hash && skin_hash_of(world) == meshes);
        scree_world_destroy(world);
    }
}

TEST(brushes_keep_their_ids_through_an_abandoned_update)
{
    scree_world *level = new_level(NULL);
    uint64_t first = add_brush(level, box_brush(0, 0, 0, 1, 1, 1));

    run_first_jobs(level, UINT32_MAX);
    assert_ok(scree_world_abandon(level, NULL));

    assert_int_equal(add_brush(level, box_brush(2, 0, 0, 3, 1, 1)), first + 1);
    change_brush(level, first, box_brush(0, 0, 0, 1, 5, 1));
    assert_near(survey_exact_update(level).volume, 6, 1e-9);
    finish_level(level);
}

TEST(with_no_update_prepared_it_does_nothing)
{
    scree_world *map = beam_in_map();
    uint64_t hash = hash_of(map);

    queue_dent_and_cut(map);
    assert_ok(scree_world_abandon(map, NULL));
    update_world(map);
    assert_int_not_equal(hash_of(map), hash);
    scree_world_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_next_update_is_as_if_none_had_been_abandoned),
        cmocka_unit_test(the_edits_of_an_abandoned_update_can_be_discarded),
        cmocka_unit_test(brushes_keep_their_ids_through_an_abandoned_update),
        cmocka_unit_test(with_no_update_prepared_it_does_nothing),
    };

    return RUN_TESTS(tests);
}
