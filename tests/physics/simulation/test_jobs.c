/* Any thread count and any instruction set give the same bits. */

#include "core/simd.h"
#include "physics/support/scenes.h"

enum {
    HEAP_SIZE = 400,
    STEPS = 100
};

/* Large enough to share, and with a little of everything. */
static uint64_t digest_of_run(uint32_t threads, int32_t simd)
{
    rig scene = open_rig_with((scree_context_desc){.threads = threads, .simd = simd}, ON_EARTH);
    body_id ground = put_ground(&scene, (vec3){0}), bob = put_ball(&scene, (vec3){-4, 8, 4}, (vec3){0});
    uint64_t digest = 0;
    contact_event event;

    put_heap(&scene, (vec3){0}, HEAP_SIZE, 10, SPECIMEN_MESH, 1);
    put_heap(&scene, (vec3){-30, 0, 0}, 2 * SPECIMEN_COUNT, 1, SPECIMEN_COUNT, 2);
    put_tether(&scene, (tether_desc){.a = ground, .b = bob, .on_a = {2, 8, 4}, .on_b = {-4, 8.4, 4}});

    for (int step = 0; step < STEPS; step++) {
        if (step % 25 == 10)
            put_ball(&scene, (vec3){-20, 1, step / 10.0}, (vec3){1000, 0, 0});

        run_steps(&scene, 1);
        digest = scramble(digest + simulation_hash(scene.sim));

        for (uint32_t cursor = 0; simulation_next_contact(scene.sim, &cursor, &event);)
            digest = scramble(digest + 3 * event.a + event.b + (uint64_t)(1e6 * event.impulse));
    }

    assert_that(count_contacts(&scene) > HEAP_SIZE / 2);
    close_rig(&scene);
    return digest;
}

static uint64_t plain_digest(void)
{
    static uint64_t digest;

    if (digest == 0)
        digest = digest_of_run(1, SCREE_SIMD_SCALAR);

    return digest;
}

TEST(one_two_and_four_threads_give_the_same_bits)
{
    assert_int_equal(digest_of_run(2, SCREE_SIMD_AUTO), plain_digest());
    assert_int_equal(digest_of_run(4, SCREE_SIMD_AUTO), plain_digest());
}

TEST(all_instruction_sets_give_the_same_bits)
{
    for (int32_t simd = SCREE_SIMD_AVX2; simd <= SCREE_SIMD_NEON; simd++)
        if (simd_is_available(simd))
            assert_int_equal(digest_of_run(1, simd), plain_digest());
}

/* Every compiler and platform must give this. It changes only with a change of method. */
TEST(the_bits_are_the_same_on_every_platform)
{
    assert_int_equal(plain_digest(), 0xBE52513391CA353FU);
}

TEST(the_hash_sees_each_part_of_a_state)
{
    static const body_state states[] = {
        {.at.position.x = 0}, {.at.position.z = 1e-9}, {.at.rotation.x = 1},
        {.velocity.y = 1e-6}, {.spin.z = 1e-6},
    };
    rig scene = open_rig(IN_SPACE);
    body_id crate = put_crate(&scene, (vec3){0});
    uint64_t hashes[COUNT_OF(states)];

    for (size_t i = 0; i < COUNT_OF(states); i++) {
        assert_ok(body_set_state(scene.sim, crate, &states[i], NULL));
        hashes[i] = simulation_hash(scene.sim);

        for (size_t k = 0; k < i; k++)
            assert_int_not_equal(hashes[i], hashes[k]);
    }

    close_rig(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_two_and_four_threads_give_the_same_bits),
        cmocka_unit_test(all_instruction_sets_give_the_same_bits),
        cmocka_unit_test(the_bits_are_the_same_on_every_platform),
        cmocka_unit_test(the_hash_sees_each_part_of_a_state),
    };

    return RUN_TESTS(tests);
}
