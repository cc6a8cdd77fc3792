/* A structure breaks to the same bits on any number of threads. */

#include "core/random.h"
#include "support/fracture/structures.h"

/* Covers the debris too. */
static uint64_t hash_of_shooting(scree_solid *solid, scree_structure_desc desc, uint32_t shot_count)
{
    scree_structure *structure = new_structure(solid, desc);
    uint64_t hash = 0;

    for (uint32_t i = 0; i < shot_count; i++) {
        scree_impact shot = shot_at_wall(i);

        assert_ok(scree_structure_hit(structure, &shot, NULL));
        assert_ok(scree_structure_update(structure, NULL));

        scree_structure_state now = state_of(structure);

        for (uint32_t j = 0; j < now.debris_count; j++)
            hash = scramble(hash ^ scree_pieces_hash(&now.debris[j].piece, 1, NULL));
    }

    assert_int_not_equal(hash, 0);
    hash ^= scree_structure_hash(structure, NULL);
    scree_structure_destroy(structure);
    return hash;
}

static uint64_t hash_of_wall(uint32_t threads, uint64_t seed)
{
    return hash_of_shooting(new_wall_solid(threads),
                            on_the_ground((scree_structure_desc){.tensile_strength = 1e5, .seed = seed}), 40);
}

/* It has triangles enough for its cuts to be shared out. */
static uint64_t hash_of_ball(uint32_t threads)
{
    test_shape ball = shape_moved(shape_sphere(2, 96), 1, (vec3){3, 1.5, 0});
    return hash_of_shooting(new_solid_on_threads(ball, threads), (scree_structure_desc){0}, 6);
}

TEST(a_collapsing_wall_has_one_hash_on_any_thread_count)
{
    uint64_t hash = hash_of_wall(1, 0);

    assert_int_equal(hash_of_wall(2, 0), hash);
    assert_int_equal(hash_of_wall(5, 0), hash);
    assert_int_not_equal(hash_of_wall(1, 1), hash);
}

TEST(a_free_body_has_one_hash_on_any_thread_count)
{
    assert_int_equal(hash_of_ball(3), hash_of_ball(1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_collapsing_wall_has_one_hash_on_any_thread_count),
        cmocka_unit_test(a_free_body_has_one_hash_on_any_thread_count),
    };

    return RUN_TESTS(tests);
}
