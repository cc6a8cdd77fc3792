/* Updating a level on threads and on a caller's own job system: every way gives the same bits. */

#include "support/brush/levels.h"
#include "support/driving.h"

typedef void update_method(scree_world *level);

/* Enough work to share: a floor, and 300 brushes on it. Only exact arithmetic goes into them. */
static void queue_town(scree_world *level)
{
    static scree_brush_desc houses[300];
    const scree_brush_desc *descs[COUNT_OF(houses)];
    uint64_t ids[COUNT_OF(houses)];

    add_brush(level, box_brush(-8, -2, -8, 70, 0, 70));

    for (uint32_t i = 0; i < COUNT_OF(houses); i++) {
        vec3 corner = {(i * 37 % 600) / 10.0, -0.5 * (i % 3), (i * 101 % 601) / 10.0};
        scree_box box = {corner, plus(corner, (vec3){3, 2 + i % 4, 2.5})};

        houses[i] = filling(i % 7 ? SCREE_VOLUME_SOLID : i % 3, shape_brush((int32_t)(i % 5), box, 5));
        descs[i] = &houses[i];
    }

    assert_ok(scree_brushes_add(level, descs, COUNT_OF(houses), ids, NULL));
}

static void queue_batch(scree_world *level, uint32_t batch)
{
    if (batch == 0) {
        queue_town(level);
        return;
    }

    for (uint64_t brush = 1 + batch; brush < 300; brush += batch == 2 ? 100 : 5)
        change_brush(level, brush, moved_by((vec3){0.7, 0, batch}, desc_of_brush(level, brush)));

    queue_edit(level,
               (scree_edit){.op = SCREE_SUBTRACT, .at = {10 * batch, 0, 20}, .radius = 4, .segments = 6});
    assert_ok(scree_level_set_void(level, batch == 3 ? SCREE_VOLUME_WATER : SCREE_VOLUME_AIR, NULL));
}

/* Of the state, the triangles, and the feed's chunks in their order, after each update. */
static uint64_t digest_of_play(update_method *update, uint32_t threads)
{
    scree_world *level = new_level_on_threads(NULL, threads);
    scree_feed *feed = scree_feed_create(level, NULL);
    uint64_t digest = 0;

    for (uint32_t batch = 0; batch < 4; batch++) {
        queue_batch(level, batch);
        update(level);
        digest = scramble(scramble(digest + hash_of(level)) + triangle_hash_of(level));

        for (scree_change change; scree_feed_next(feed, &change);)
            digest = scramble(digest + change.chunk);
    }

    assert_int_equal(survey_level(level).open_edges, 0);
    scree_world_destroy(level);
    return digest;
}

TEST(any_number_of_threads_gives_the_same_bits)
{
    uint64_t expected = digest_of_play(update_world, 1);

    for (uint32_t threads = 2; threads <= 8; threads += 3)
        assert_int_equal(digest_of_play(update_world, threads), expected);
}

/* Every compiler and platform must give this. It changes only with the primitives or with the save. */
TEST(the_state_has_the_same_bits_on_every_platform)
{
    scree_world *level = new_level(NULL);

    queue_town(level);
    update_world(level);
    assert_int_equal(hash_of(level), 0xFD34E9D00283D822U);
    finish_level(level);
}

/* Likewise. This changes whenever faces are cut or triangulated, or chunks ordered, in another way. */
TEST(the_meshes_have_the_same_bits_on_every_platform)
{
    assert_int_equal(digest_of_play(update_world, 1), 0x223A70B44B641A17U);
}

static void update_out_of_order(scree_world *level)
{
    update_backwards_with_gaps(level, triangle_hash_of);
}

static double sum_of_answers(const scree_world *level, scree_error *error)
{
    scree_ray ray = {.from = {30, 9, 20}, .direction = {0, -1, 1}};
    scree_level_hit hits[4] = {0};
    uint32_t brush_count = scree_level_get_brushes(level, NULL, 0, error);

    scree_level_query_ray(level, &ray, hits, COUNT_OF(hits), error);

    if (hits[0].brush != 0)
        scree_faces_destroy(scree_faces_create(level, hits[0].brush, error));

    return brush_count + hits[0].distance + (double)hits[0].brush;
}

static void update_beside_queries(scree_world *level)
{
    update_while_asking(level, sum_of_answers);
}

TEST(jobs_in_any_order_and_beside_queries_give_the_bits_of_an_update)
{
    uint64_t expected = digest_of_play(update_world, 1);

    assert_int_equal(digest_of_play(update_out_of_order, 1), expected);
    assert_int_equal(digest_of_play(update_beside_queries, 1), expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_gives_the_same_bits),
        cmocka_unit_test(the_state_has_the_same_bits_on_every_platform),
        cmocka_unit_test(the_meshes_have_the_same_bits_on_every_platform),
        cmocka_unit_test(jobs_in_any_order_and_beside_queries_give_the_bits_of_an_update),
    };

    return RUN_TESTS(tests);
}
