/* Threads, a caller's own job system and saved patterns: every way gives the same bits. */

#include "core/random.h"
#include "core/thread.h"
#include "support/fracture/breaking.h"

#include <stdlib.h>

enum {
    SCENE_COUNT = 4,
    CALLER_THREADS = 4
};

typedef scree_fracture *breaker(scree_solid *solid, scree_pattern *pattern, const scree_fracture_desc *hit);

static const scree_fracture_desc hits[SCENE_COUNT] = {
    {.inside_material = 1},
    {.at = {2, 0, 0}, .radius = 1.5, .rotation = {1, 2, 3, 4}},
    {.at = {0, 0.5, 2}, .roughness = 0.5, .seed = 9},
    {.scale = {1, 2, 0.5}, .min_volume = 0.2},
};

/* Large enough for every round to have several jobs. */
static scree_solid *new_ring(uint32_t threads)
{
    return new_solid_on_threads(shape_torus(2, 0.8, 160, 64), threads);
}

static uint64_t digest_of_scenes(scree_solid *solid, breaker *run)
{
    uint64_t digest = 0;

    for (int32_t i = 0; i < SCENE_COUNT; i++) {
        scree_pattern *pattern = new_pattern(
            (scree_pattern_desc){.kind = i, .count = 60, .seed = 4, .solid = solid, .at = hits[i].at});

        digest = scramble(digest + hash_and_destroy(run(solid, pattern, &hits[i])));
        scree_pattern_destroy(pattern);
    }

    return digest;
}

static scree_fracture *break_at_once(scree_solid *solid, scree_pattern *pattern,
                                     const scree_fracture_desc *hit)
{
    return scree_fracture_create(solid, pattern, hit, NULL);
}

static uint64_t digest_on_threads(uint32_t threads, bool with_hulls)
{
    scree_solid *solid = new_ring(threads);

    if (with_hulls)
        assert_ok(scree_solid_decompose(solid, &(scree_decompose_desc){.max_hulls = 8}, NULL));

    uint64_t digest = digest_of_scenes(solid, break_at_once);
    scree_solid_destroy(solid);
    return digest;
}

TEST(one_two_and_eight_threads_give_the_same_bits)
{
    for (int with_hulls = 0; with_hulls < 2; with_hulls++) {
        uint64_t expected = digest_on_threads(1, with_hulls);

        assert_int_equal(digest_on_threads(2, with_hulls), expected);
        assert_int_equal(digest_on_threads(8, with_hulls), expected);
    }
}

/* Every compiler and platform must give this. It changes only with a change of method or of the save. */
TEST(the_bits_are_the_same_on_every_platform)
{
    assert_int_equal(digest_on_threads(1, false) ^ digest_on_threads(1, true), 0x12571AFD70B0E8FEU);
}

static scree_fracture *finished(scree_fracture *fracture)
{
    assert_ok(scree_fracture_finish(fracture, NULL));
    return fracture;
}

static scree_fracture *break_backwards(scree_solid *solid, scree_pattern *pattern,
                                       const scree_fracture_desc *hit)
{
    scree_fracture *fracture = scree_fracture_begin(solid, pattern, hit, NULL);

    for (uint32_t count; (count = scree_fracture_prepare(fracture, NULL)) > 0;)
        while (count > 0)
            assert_ok(scree_fracture_run_job(fracture, --count, NULL));

    return finished(fracture);
}

static scree_fracture *break_leaving_jobs_out(scree_solid *solid, scree_pattern *pattern,
                                              const scree_fracture_desc *hit)
{
    scree_fracture *fracture = scree_fracture_begin(solid, pattern, hit, NULL);

    for (uint32_t count; (count = scree_fracture_prepare(fracture, NULL)) > 0;)
        for (uint32_t i = 1; i < count; i += 2)
            assert_ok(scree_fracture_run_job(fracture, i, NULL));

    return finished(fracture);
}

static scree_fracture *break_without_rounds(scree_solid *solid, scree_pattern *pattern,
                                            const scree_fracture_desc *hit)
{
    return finished(scree_fracture_begin(solid, pattern, hit, NULL));
}

typedef struct share {
    scree_fracture *fracture;
    uint32_t first, count;
} share;

static void run_share(void *argument)
{
    const share *jobs = argument;

    for (uint32_t i = jobs->first; i < jobs->count; i += CALLER_THREADS)
        scree_fracture_run_job(jobs->fracture, i, NULL);
}

static void run_on_own_threads(void (*run)(void *), void *arguments, size_t argument_size)
{
    thread workers[CALLER_THREADS];

    for (size_t i = 0; i < CALLER_THREADS; i++) {
        workers[i] = (thread){.main = run, .argument = (char *)arguments + i * argument_size};
        assert_that(thread_start(&workers[i]));
    }

    for (size_t i = 0; i < CALLER_THREADS; i++)
        thread_join(&workers[i]);
}

static scree_fracture *break_on_own_threads(scree_solid *solid, scree_pattern *pattern,
                                            const scree_fracture_desc *hit)
{
    scree_fracture *fracture = scree_fracture_begin(solid, pattern, hit, NULL);

    for (uint32_t count; (count = scree_fracture_prepare(fracture, NULL)) > 0;) {
        share shares[CALLER_THREADS];

        for (uint32_t i = 0; i < CALLER_THREADS; i++)
            shares[i] = (share){fracture, i, count};

        run_on_own_threads(run_share, shares, sizeof shares[0]);
    }

    return finished(fracture);
}

TEST(a_job_system_of_ones_own_gives_the_same_bits)
{
    scree_solid *solid = new_ring(1);
    uint64_t expected = digest_of_scenes(solid, break_at_once);

    assert_int_equal(digest_of_scenes(solid, break_backwards), expected);
    assert_int_equal(digest_of_scenes(solid, break_leaving_jobs_out), expected);
    assert_int_equal(digest_of_scenes(solid, break_without_rounds), expected);
    assert_int_equal(digest_of_scenes(solid, break_on_own_threads), expected);
    scree_solid_destroy(solid);
}

typedef struct attempt {
    scree_solid *solid;
    scree_pattern *pattern;
    scree_fracture *fracture;
} attempt;

static void run_attempt(void *argument)
{
    attempt *own = argument;
    own->fracture = scree_fracture_create(own->solid, own->pattern, &hits[1], NULL);
}

TEST(many_threads_may_break_one_solid_by_one_pattern_at_once)
{
    scree_solid *solid = new_ring(2);
    scree_pattern *pattern = new_pattern((scree_pattern_desc){.solid = solid});
    uint64_t expected = hash_and_destroy(break_at_once(solid, pattern, &hits[1]));
    attempt attempts[CALLER_THREADS];

    for (int i = 0; i < CALLER_THREADS; i++)
        attempts[i] = (attempt){solid, pattern, NULL};

    run_on_own_threads(run_attempt, attempts, sizeof attempts[0]);

    for (int i = 0; i < CALLER_THREADS; i++)
        assert_int_equal(hash_and_destroy(attempts[i].fracture), expected);

    scree_pattern_destroy(pattern);
    scree_solid_destroy(solid);
}

TEST(a_fracture_keeps_its_solid_its_pattern_and_its_settings_and_a_piece_outlives_it)
{
    scree_solid *solid = new_solid(shape_sphere(1, 12));
    scree_pattern *pattern = new_pattern((scree_pattern_desc){0});
    scree_fracture_desc hit = {.at = {0.5, 0, 0}};
    uint64_t expected = hash_and_destroy(break_at_once(solid, pattern, &hit));
    scree_fracture *fracture = scree_fracture_begin(solid, pattern, &hit, NULL);

    hit.at.x = 0;
    scree_solid_destroy(solid);
    scree_pattern_destroy(pattern);

    scree_piece *kept = scree_piece_retain(result_of(finished(fracture)).pieces[0]);
    assert_int_equal(hash_and_destroy(fracture), expected);
    assert_near(survey_piece(kept).volume, data_of_piece(kept).volume, 1e-6);
    assert_that(data_of_piece(kept).bonds[0].area > 0);
    scree_piece_release(kept);
}

static scree_pattern *saved_and_loaded(const scree_pattern *pattern)
{
    size_t size = scree_pattern_save(pattern, NULL, 0, NULL);
    void *save = test_allocate(size, 1), *second_save = test_allocate(size, 1);

    assert_int_equal(scree_pattern_save(pattern, save, size, NULL), size);
    assert_int_equal(scree_save_get_kind(save, size, NULL), SCREE_KIND_PATTERN);

    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_pattern *loaded = scree_pattern_load(context, save, size, NULL);

    assert_int_equal(scree_pattern_save(loaded, second_save, size, NULL), size);
    assert_memory_equal(save, second_save, size);

    scree_context_destroy(context);
    free(save);
    free(second_save);
    return loaded;
}

TEST(a_pattern_of_any_kind_breaks_alike_after_saving_and_loading)
{
    static const vec3 sites[] = {{0, 0, 0}, {1, 0.1, 0}, {0, 1, 0.3}, {-1, -1, 1}};
    static const scree_plane planes[] = {{{1, 0, 0.1}, 0}, {{0, 3, 0}, 1}, {{-1, 1, 1}, 0.3}};
    scree_solid *solid = new_solid(shape_sphere(1.5, 12));

    for (int32_t kind = 0; kind <= SCREE_PATTERN_CELLS; kind++) {
        scree_pattern *pattern = new_pattern((scree_pattern_desc){.kind = kind,
                                                                  .sites = sites,
                                                                  .site_count = 4,
                                                                  .planes = planes,
                                                                  .plane_count = 3,
                                                                  .cell_sizes = (const uint32_t[]){2, 1},
                                                                  .cell_count = 2});
        scree_pattern *loaded = saved_and_loaded(pattern);

        assert_int_equal(hash_and_destroy(break_at_once(solid, loaded, &hits[3])),
                         hash_and_destroy(break_at_once(solid, pattern, &hits[3])));

        scree_pattern_destroy(pattern);
        scree_pattern_destroy(loaded);
    }

    scree_solid_destroy(solid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_two_and_eight_threads_give_the_same_bits),
        cmocka_unit_test(the_bits_are_the_same_on_every_platform),
        cmocka_unit_test(a_job_system_of_ones_own_gives_the_same_bits),
        cmocka_unit_test(many_threads_may_break_one_solid_by_one_pattern_at_once),
        cmocka_unit_test(a_fracture_keeps_its_solid_its_pattern_and_its_settings_and_a_piece_outlives_it),
        cmocka_unit_test(a_pattern_of_any_kind_breaks_alike_after_saving_and_loading),
    };

    return RUN_TESTS(tests);
}
