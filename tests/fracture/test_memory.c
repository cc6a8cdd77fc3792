/* Running out of memory at any moment, giving up halfway, and breaking for a long time. */

#include "support/allocator.h"
#include "support/fracture/breaking.h"

typedef struct scene {
    int32_t kind;
    scree_fracture_desc hit;
    bool with_hulls;
} scene;

static const scene scenes[] = {
    {SCREE_PATTERN_UNIFORM, {.inside_material = 1}, true},
    {SCREE_PATTERN_CLUSTERED, {.at = {2, 0, 0}, .radius = 1.5}, true},
    {SCREE_PATTERN_RADIAL, {.roughness = 0.5}, false},
    {SCREE_PATTERN_SPLINTERS, {.min_volume = 1}, false},
    {SCREE_PATTERN_BRICKS, {.rotation = {1, 2, 3, 4}}, false},
    {SCREE_PATTERN_SITES, {.inside_material = 1}, false},
    {SCREE_PATTERN_PLANES, {.inside_material = 1}, false},
    {SCREE_PATTERN_CELLS, {.inside_material = 1}, false},
};

static scree_pattern_desc pattern_of(const scene *play, const scree_solid *solid)
{
    static const vec3 sites[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    static const scree_plane planes[] = {{{1, 0, 0}, 0}, {{0, 1, 0}, 0}, {{1, 1, 1}, 1}};
    static const uint32_t cell_sizes[] = {2, 1};

    return (scree_pattern_desc){.kind = play->kind,
                                .count = 8,
                                .solid = solid,
                                .at = play->hit.at,
                                .sites = sites,
                                .site_count = 4,
                                .planes = planes,
                                .plane_count = 3,
                                .cell_sizes = cell_sizes,
                                .cell_count = 2};
}

/* A solid from a piece, a pattern through a save, a fracture, and a piece from a solid. Returns the
   fracture's hash, or 0 after a failure. */
static uint64_t play_scene(scree_context *context, const scree_piece *model, const scene *play,
                           scree_error *error)
{
    uint8_t save[8192];
    scree_solid *solid = scree_solid_from_piece(context, model, error);
    scree_pattern_desc cells = pattern_of(play, solid);
    scree_pattern *pattern = scree_pattern_create(context, &cells, error);

    size_t size = scree_pattern_save(pattern, save, sizeof save, error);
    scree_pattern *loaded = scree_pattern_load(context, save, size, error);
    scree_fracture *fracture = scree_fracture_create(solid, loaded, &play->hit, error);

    scree_piece_release(scree_piece_from_solid(solid, error));
    scree_pattern_destroy(loaded);
    scree_pattern_destroy(pattern);
    scree_solid_destroy(solid);
    return fracture ? hash_and_destroy(fracture) : 0;
}

static scree_piece *new_model(bool with_hulls)
{
    scree_solid *solid = new_solid(shape_torus(2, 0.8, 16, 8));

    if (with_hulls)
        assert_ok(scree_solid_decompose(solid, &(scree_decompose_desc){.max_hulls = 6}, NULL));

    scree_piece *model = scree_piece_from_solid(solid, NULL);
    scree_solid_destroy(solid);
    return model;
}

static scree_context *context_on(test_allocator *allocator, uint32_t threads)
{
    scree_context_desc desc = test_allocator_desc(allocator, threads);
    return scree_context_create(SCREE_API_VERSION, &desc, NULL);
}

/* Returns whether there were that many allocations. */
static bool play_with_refusal(const scree_piece *model, const scene *play, uint32_t threads, uint64_t allowed)
{
    test_allocator allocator = {0};
    scree_context *context = context_on(&allocator, threads);
    scree_error error = {0};

    test_allocator_refuse_after(&allocator, allowed);
    uint64_t hash = play_scene(context, model, play, &error);

    test_allocator_stop_refusing(&allocator);
    uint64_t second_hash = play_scene(context, model, play, NULL);

    assert_int_not_equal(second_hash, 0);

    if (error.code == SCREE_OK)
        assert_int_equal(hash, second_hash);
    else
        assert_error(&error, SCREE_OUT_OF_MEMORY);

    scree_context_destroy(context);
    assert_nothing_leaked(&allocator);
    return allocator.refusals > 0;
}

TEST(each_allocation_may_fail_on_any_thread_and_a_second_try_works)
{
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        scree_piece *model = new_model(scenes[i].with_hulls);

        for (uint32_t threads = 1; threads <= (i < 2 ? 2 : 1); threads++) {
            uint64_t allowed = 0;

            while (play_with_refusal(model, &scenes[i], threads, allowed))
                allowed++;

            assert_that(allowed > 5);
        }

        scree_piece_release(model);
    }
}

/* Runs the jobs of some rounds, but for the last job. Returns false if the fracture has fewer. */
static bool run_rounds(scree_fracture *fracture, uint32_t rounds)
{
    for (; rounds > 0; rounds--) {
        uint32_t count = scree_fracture_prepare(fracture, NULL);

        if (count == 0)
            return false;

        for (uint32_t i = 0; i + 1 < count; i++)
            scree_fracture_run_job(fracture, i, NULL);
    }

    return true;
}

TEST(a_fracture_may_be_destroyed_after_any_round)
{
    test_allocator allocator = {0};
    scree_context *context = context_on(&allocator, 1);
    scree_solid *solid = solid_of_shape(context, shape_sphere(1, 24));
    scree_pattern *pattern = scree_pattern_create(context, NULL, NULL);
    uint32_t rounds = 0;

    for (bool has_more = true; has_more; rounds++) {
        scree_fracture *fracture = scree_fracture_begin(solid, pattern, NULL, NULL);

        has_more = run_rounds(fracture, rounds);
        scree_fracture_destroy(fracture);
    }

    assert_that(rounds > 2);
    scree_pattern_destroy(pattern);
    scree_solid_destroy(solid);
    scree_context_destroy(context);
    assert_nothing_leaked(&allocator);
}

TEST(finish_returns_the_failure_of_any_earlier_step)
{
    uint32_t failure_count = 0;

    for (uint64_t allowed = 0, refusals = 1; refusals > 0; allowed++) {
        test_allocator allocator = {0};
        scree_context *context = context_on(&allocator, 1);
        scree_solid *solid = solid_of_shape(context, shape_sphere(1, 12));
        scree_pattern *pattern = new_pattern((scree_pattern_desc){.count = 12});
        scree_fracture *fracture = scree_fracture_begin(solid, pattern, NULL, NULL);
        scree_error error = {0};

        test_allocator_refuse_after(&allocator, allowed);
        run_rounds(fracture, UINT32_MAX);

        if (scree_fracture_finish(fracture, &error) != SCREE_OK) {
            assert_error(&error, SCREE_OUT_OF_MEMORY);
            assert_int_not_equal(scree_fracture_get_result(fracture, &(scree_fracture_result){0}, NULL),
                                 SCREE_OK);
            assert_int_not_equal(scree_fracture_finish(fracture, NULL), SCREE_OK);
            failure_count++;
        }

        scree_fracture_destroy(fracture);
        scree_pattern_destroy(pattern);
        scree_solid_destroy(solid);
        scree_context_destroy(context);
        assert_nothing_leaked(&allocator);
        refusals = allocator.refusals;
    }

    assert_that(failure_count > 5);
}

TEST(breaking_over_and_over_holds_no_more_memory)
{
    test_allocator allocator = {0};
    scree_context *context = context_on(&allocator, 1);
    scree_piece *model = new_model(true);
    uint64_t settled_bytes = 0;

    for (size_t i = 0; i < 20 * COUNT_OF(scenes); i++) {
        assert_int_not_equal(play_scene(context, model, &scenes[i % COUNT_OF(scenes)], NULL), 0);

        if (i + 1 == 2 * COUNT_OF(scenes))
            settled_bytes = allocator.live_bytes;
    }

    assert_in_range(allocator.live_bytes, 0, settled_bytes);
    scree_piece_release(model);
    scree_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail_on_any_thread_and_a_second_try_works),
        cmocka_unit_test(a_fracture_may_be_destroyed_after_any_round),
        cmocka_unit_test(finish_returns_the_failure_of_any_earlier_step),
        cmocka_unit_test(breaking_over_and_over_holds_no_more_memory),
    };

    return RUN_TESTS(tests);
}
