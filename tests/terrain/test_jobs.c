/* Updating a terrain on any instruction set, on threads, and on a caller's own job system: every way gives
   the same bits. */

#include "core/simd.h"
#include "support/driving.h"
#include "support/terrain/terrains.h"

typedef void update_method(scree_world *terrain);

static uint64_t digest_of_feed(scree_feed *feed, uint64_t digest)
{
    for (scree_change change; scree_feed_next(feed, &change);)
        digest = scramble(digest + change.chunk);

    return digest;
}

/* Of the state, the triangles, and the feeds' chunks in their order, after each update. */
static uint64_t digest_of_play(update_method *update, scree_context_desc context)
{
    scree_terrain_desc desc = {.seed = 11, .min = {-20, -60, -20}, .max = {150, 60, 20}, .budget = 12};
    scree_world *terrain = new_terrain_in(context, &desc);
    scree_feed *drawn = scree_feed_create(terrain, NULL),
               *physics = scree_feed_create_collision(terrain, NULL);
    uint64_t digest = 0;

    for (uint32_t step = 0; step < 6; step++) {
        vec3 at = {25.0 * step, -10, 3};
        scree_box region = cube_around(at, 9);

        set_viewer(terrain, 0, (scree_viewer){.at = {10.0 * step - 40, 0, 0}, .radius = 400, .detail = 64});
        assert_ok(scree_feed_set_region(physics, 0, &region, NULL));
        queue_edit(terrain, with_material(step, ball_edit(SCREE_ADD, at, 11.3)));
        queue_edit(terrain,
                   ball_edit(step % 2 ? SCREE_SUBTRACT : SCREE_SMOOTH, plus(at, (vec3){5, 5, 5}), 6));
        update(terrain);

        digest = scramble(scramble(digest + hash_of(terrain)) + skin_hash_of(terrain));
        digest = digest_of_feed(physics, digest_of_feed(drawn, digest));
    }

    settle_terrain(terrain);

    skin_survey survey = assert_sound_skin(survey_world(terrain, NULL));

    assert_true(survey.triangle_count > 5000);
    scree_world_destroy(terrain);
    return digest + survey.hash;
}

static uint64_t plain_digest(void)
{
    return digest_of_play(update_world, (scree_context_desc){.threads = 1});
}

TEST(any_number_of_threads_gives_the_same_bits)
{
    uint64_t expected = plain_digest();

    for (uint32_t threads = 2; threads <= 8; threads += 3)
        assert_int_equal(digest_of_play(update_world, (scree_context_desc){.threads = threads}), expected);
}

/* Every compiler and platform must give this. It changes with the mesher, the edits or the save. */
TEST(a_play_has_the_same_bits_on_every_platform)
{
    assert_int_equal(plain_digest(), 0x6B97319E6555FBBDU);
}

TEST(any_instruction_set_gives_the_same_bits)
{
    uint64_t expected = plain_digest();

    for (int32_t simd = SCREE_SIMD_SCALAR; simd <= SCREE_SIMD_NEON; simd++)
        if (simd_is_available(simd))
            assert_int_equal(digest_of_play(update_world, (scree_context_desc){.threads = 1, .simd = simd}),
                             expected);
}

static void update_out_of_order(scree_world *terrain)
{
    update_backwards_with_gaps(terrain, skin_hash_of);
}

/* Of queries along the way of the edits. Any thread may call it. */
static double sum_of_answers(const scree_world *terrain, scree_error *error)
{
    scree_world_info info = {0};
    scree_terrain_info details = {0};

    scree_world_get_info(terrain, &info, error);
    scree_terrain_get_info(terrain, &details, error);

    double sum = (double)(info.triangle_count + details.meshed_count + details.sample_bytes);

    for (int step = 0; step < 6; step++) {
        scree_ray ray = {.from = {25.0 * step, 70, 3}, .direction = {0, -1, 0}};
        scree_box box = cube_around((vec3){25.0 * step, -10, 3}, 2);
        scree_sample sample = {0};
        scree_hit hit = {0};

        scree_world_query_ray(terrain, &ray, &hit, error);
        scree_world_query_point(terrain, &box.min, &sample, error);
        sum += hit.distance + (double)hit.chunk + sample.material +
               scree_world_query_box(terrain, &box, NULL, 0, error);
    }

    return sum;
}

static void update_beside_queries(scree_world *terrain)
{
    update_while_asking(terrain, sum_of_answers);
}

TEST(jobs_in_any_order_and_beside_queries_give_the_bits_of_an_update)
{
    uint64_t expected = plain_digest();

    assert_int_equal(digest_of_play(update_out_of_order, (scree_context_desc){.threads = 1}), expected);
    assert_int_equal(digest_of_play(update_beside_queries, (scree_context_desc){.threads = 1}), expected);
}

TEST(a_viewer_that_moves_during_an_update_counts_for_the_next)
{
    scree_terrain_desc desc = {.field = SCREE_FIELD_ASTEROID};
    scree_world *terrain = new_terrain(&desc), *twin = new_terrain(&desc);
    scree_viewer near = {.radius = 100}, far = {.at = {400, 0, 0}, .radius = 900};

    set_viewer(terrain, 0, near);
    set_viewer(twin, 0, near);
    assert_true(scree_world_prepare(terrain, NULL) > 0);
    set_viewer(terrain, 0, far);
    assert_ok(scree_world_commit(terrain, NULL));
    update_world(twin);
    assert_int_equal(skin_hash_of(terrain), skin_hash_of(twin));
    assert_false(terrain_info_of(terrain).is_settled);

    set_viewer(twin, 0, far);
    update_world(terrain);
    update_world(twin);
    assert_int_equal(skin_hash_of(terrain), skin_hash_of(twin));
    scree_world_destroy(terrain);
    scree_world_destroy(twin);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_gives_the_same_bits),
        cmocka_unit_test(a_play_has_the_same_bits_on_every_platform),
        cmocka_unit_test(any_instruction_set_gives_the_same_bits),
        cmocka_unit_test(jobs_in_any_order_and_beside_queries_give_the_bits_of_an_update),
        cmocka_unit_test(a_viewer_that_moves_during_an_update_counts_for_the_next),
    };

    return RUN_TESTS(tests);
}
