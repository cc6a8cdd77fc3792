/* Each allocation of each call on a terrain is refused in turn. */

#include "support/hoard.h"
#include "support/terrain/terrains.h"

#include <stdlib.h>

typedef struct fixture {
    test_allocator allocator;
    hoard cached;
    scree_context *context;
    scree_world *terrain;
    mirror drawn, physics;
    scree_snapshot *earlier;
    saved_world save;
    double answer; /* of the call, if it is a query */
} fixture;

typedef void terrain_call(fixture *scene, scree_error *error);

typedef struct scenario {
    terrain_call *prepare; /* may be NULL */
    terrain_call *call;
    uint32_t threads;
} scenario;

/* A small rock in two chunks, which the first viewer sees at different levels. */
static const scree_terrain_desc rock = {
    .field = SCREE_FIELD_ASTEROID, .radius = 6, .min = {-9, 0, 0}, .max = {9, 9, 9}};
static const scree_viewer first_viewer = {.at = {100, 0, 0}, .radius = 200, .detail = 64};

static void open_fixture(fixture *scene, uint32_t threads)
{
    scree_context_desc desc = test_allocator_desc(&scene->allocator, threads);

    scene->context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    scene->terrain = scree_terrain_create(scene->context, &rock, NULL);
    scene->earlier = scree_snapshot_create(scene->terrain, NULL);
    scene->physics = mirror_of_region(scene->terrain, cube_around((vec3){4, 4, 4}, 1));

    set_viewer(scene->terrain, 0, first_viewer);
    apply_edit(scene->terrain, with_material(2, ball_edit(SCREE_ADD, (vec3){0, 4, 4}, 3)));
    mirror_read(&scene->physics);
    scene->drawn = mirror_create(scene->terrain);
    scene->save = save_of(scene->terrain);
}

static void close_fixture(fixture *scene)
{
    free(scene->save.bytes);
    hoard_release(&scene->cached);
    mirror_destroy(&scene->drawn);
    mirror_destroy(&scene->physics);
    scree_world_destroy(scene->terrain);
    scree_snapshot_destroy(scene->earlier);
    scree_context_destroy(scene->context);
    assert_nothing_leaked(&scene->allocator);
}

static uint64_t digest_of(scree_world *terrain)
{
    scree_terrain_info info = terrain_info_of(terrain);

    return scramble(hash_of(terrain) + skin_hash_of(terrain)) + world_info_of(terrain).chunk_count +
           scramble(4 * info.meshed_count + 2 * (uint64_t)info.is_settled + info.is_whole);
}

/* If the call fails, nothing may have changed and a second try must work. Returns a hash of the outcome. */
static uint64_t outcome_with_refusal(scenario play, uint64_t allowed_count, bool *was_refused)
{
    fixture scene = {0};
    scree_error error = {0};

    open_fixture(&scene, play.threads);

    if (play.prepare)
        play.prepare(&scene, &error);

    assert_no_error(&error);
    mirror_read(&scene.physics);

    uint64_t before = digest_of(scene.terrain);

    hoard_cached_blocks(&scene.cached, scene.context, &scene.allocator);
    test_allocator_refuse_after(&scene.allocator, allowed_count);
    play.call(&scene, &error);
    test_allocator_stop_refusing(&scene.allocator);
    *was_refused = scene.allocator.refusals > 0;

    if (error.code != SCREE_OK) {
        assert_true(*was_refused);
        assert_error(&error, SCREE_OUT_OF_MEMORY);
        assert_int_equal(mirror_read(&scene.drawn) + mirror_read(&scene.physics), 0);
        assert_int_equal(digest_of(scene.terrain), before);

        play.call(&scene, &error);
        assert_no_error(&error);
    }

    update_world(scene.terrain);
    mirror_read(&scene.drawn);
    mirror_read(&scene.physics);

    uint64_t outcome = digest_of(scene.terrain) + assert_sound_skin(survey_mirror(&scene.drawn, NULL)).hash +
                       survey_mirror(&scene.physics, NULL).hash + (uint64_t)(scene.answer * 1e9);

    close_fixture(&scene);
    return outcome;
}

static void refuse_each_allocation(scenario play)
{
    bool was_refused;
    uint64_t expected = outcome_with_refusal(play, UINT32_MAX, &was_refused), allowed_count = 0;

    do
        assert_int_equal(outcome_with_refusal(play, allowed_count++, &was_refused), expected);
    while (was_refused);

    assert_true(allowed_count > 1);
}

static void dig(fixture *scene, scree_error *error)
{
    scree_world_edit(scene->terrain, &(scree_edit){.op = SCREE_SUBTRACT, .at = {1, 5, 3}, .radius = 2.5},
                     error);
}

static void add_a_viewer(fixture *scene, scree_error *error)
{
    scree_terrain_set_viewer(scene->terrain, 200, &(scree_viewer){.radius = 50}, error);
}

static void move_a_region(fixture *scene, scree_error *error)
{
    scree_feed_set_region(scene->physics.feed, 99, &(scree_box){{-9, 1, 1}, {-1, 5, 5}}, error);
}

static void come_closer(fixture *scene, scree_error *error)
{
    dig(scene, error);
    add_a_viewer(scene, error);
    move_a_region(scene, error);
}

static void go_further(fixture *scene, scree_error *error)
{
    dig(scene, error);
    scree_terrain_set_viewer(scene->terrain, 0, &(scree_viewer){.at = {-300, 0, 0}, .radius = 400}, error);
    scree_feed_set_region(scene->physics.feed, 0, NULL, error);
}

static void stop_viewing(fixture *scene, scree_error *error)
{
    scree_terrain_set_viewer(scene->terrain, 0, NULL, error);
}

static void update(fixture *scene, scree_error *error)
{
    scree_world_update(scene->terrain, error);
}

static void restore(fixture *scene, scree_error *error)
{
    scree_world_restore(scene->terrain, scene->earlier, error);
}

static void make_objects(fixture *scene, scree_error *error)
{
    scree_world_destroy(scree_terrain_create(scene->context, NULL, error));
    scree_world_destroy(scree_terrain_load(scene->context, scene->save.bytes, scene->save.size, NULL, error));
    scree_snapshot_destroy(scree_snapshot_create(scene->terrain, error));
    scree_feed_destroy(scree_feed_create_collision(scene->terrain, error));
}

static void ask_questions(fixture *scene, scree_error *error)
{
    scree_ray ray = {.from = {0.3, 20, 4.2}, .direction = {0, -1, 0}};
    scree_sample sample = {0};
    scree_hit hit = {0};

    scree_world_query_ray(scene->terrain, &ray, &hit, error);
    hit.point.y -= 0.001;
    scree_world_query_point(scene->terrain, &hit.point, &sample, error);
    scene->answer =
        hit.distance + sample.is_solid + sample.material +
        (scree_world_query_box(scene->terrain, &(scree_box){hit.point, ray.from}, NULL, 0, error) > 0);
}

static void ask_about_a_point(fixture *scene, scree_error *error)
{
    scree_sample sample = {0};

    scree_world_query_point(scene->terrain, &(vec3){0.3, 6.1, 4.2}, &sample, error);
    scene->answer = sample.is_solid + sample.material;
}

TEST(each_call_survives_each_allocation_failing)
{
    terrain_call *const calls[] = {dig,          move_a_region, restore,
                                   make_objects, ask_questions, ask_about_a_point};

    for (size_t i = 0; i < COUNT_OF(calls); i++)
        refuse_each_allocation((scenario){.call = calls[i], .threads = 1});
}

TEST(an_update_survives_each_allocation_failing)
{
    refuse_each_allocation((scenario){come_closer, update, 1});
    refuse_each_allocation((scenario){come_closer, update, 3});
    refuse_each_allocation((scenario){go_further, update, 1});
    refuse_each_allocation((scenario){stop_viewing, update, 1});
}

TEST(a_terrain_may_be_destroyed_after_any_round_of_an_update)
{
    for (uint32_t round_count = 1, job_count = 1; job_count > 0; round_count++) {
        fixture scene = {0};

        open_fixture(&scene, 1);
        come_closer(&scene, NULL);

        for (uint32_t i = 0; i < round_count; i++)
            job_count = scree_world_prepare(scene.terrain, NULL);

        go_further(&scene, NULL);
        close_fixture(&scene);
    }
}

TEST(a_view_that_is_over_the_memory_limit_fails_and_a_smaller_one_then_works)
{
    scree_world *terrain = new_terrain_in((scree_context_desc){.threads = 1, .memory_limit = 8 << 20},
                                          &(scree_terrain_desc){.field = SCREE_FIELD_PLAIN});
    scree_error error = {0};

    set_viewer(terrain, 0, (scree_viewer){.radius = SCREE_MAX_VIEW_CELLS, .detail = SCREE_MAX_DETAIL_CELLS});
    scree_world_update(terrain, &error);
    assert_error(&error, SCREE_OUT_OF_MEMORY);
    assert_int_equal(world_info_of(terrain).chunk_count, 0);

    set_viewer(terrain, 0, (scree_viewer){.radius = 20});
    update_world(terrain);
    assert_true(world_info_of(terrain).chunk_count > 0);
    scree_world_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_call_survives_each_allocation_failing),
        cmocka_unit_test(an_update_survives_each_allocation_failing),
        cmocka_unit_test(a_terrain_may_be_destroyed_after_any_round_of_an_update),
        cmocka_unit_test(a_view_that_is_over_the_memory_limit_fails_and_a_smaller_one_then_works),
    };

    return RUN_TESTS(tests);
}
