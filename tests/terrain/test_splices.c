/* An edit meshes only some slices of a chunk. The outcome must be the whole chunk's mesh, bit for bit. */

#include "support/terrain/terrains.h"

static void assert_as_if_loaded(scree_world *terrain)
{
    scree_world *loaded = terrain_through_save(terrain, NULL);
    uint64_t pair_count = 0;

    update_world(loaded);
    scree_feed *edited = scree_feed_create(terrain, NULL);

    for (scree_change own; scree_feed_next(edited, &own);) {
        scree_feed *fresh = scree_feed_create(loaded, NULL);

        for (scree_change other; scree_feed_next(fresh, &other);) {
            if (length_of(minus(own.bounds.min, other.bounds.min)) == 0) {
                assert_same_mesh(own.mesh, other.mesh);
                pair_count++;
            }
        }

        scree_feed_destroy(fresh);
    }

    assert_int_equal(pair_count, world_info_of(terrain).chunk_count);
    assert_int_equal(pair_count, world_info_of(loaded).chunk_count);
    scree_feed_destroy(edited);
    scree_world_destroy(loaded);
}

/* The first field keeps its chunks' samples, and the second does not. */
TEST(edited_chunks_have_the_meshes_of_freshly_loaded_ones)
{
    static const int32_t fields[] = {SCREE_FIELD_ASTEROID, SCREE_FIELD_EMPTY};
    static const int32_t ops[] = {SCREE_ADD, SCREE_SUBTRACT, SCREE_PAINT, SCREE_ADD, SCREE_SMOOTH};

    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        scree_terrain_desc desc = {
            .field = fields[i], .cell_size = 0.3, .min = {-9, 3, -21}, .max = {12, 28, 33}};
        scree_world *terrain = new_whole_terrain(desc);
        random_stream random = {i};

        for (uint32_t step = 0; step < 150; step++) {
            vec3 at = {random_between(&random, -3, 4), random_between(&random, 1, 8),
                       random_between(&random, -7, 11)};

            queue_edit(terrain, with_material(step % 3, ball_edit(ops[step % COUNT_OF(ops)], at,
                                                                  random_between(&random, 0.2, 1.5))));

            if (step % 4 != 1) {
                update_world(terrain);
                assert_as_if_loaded(terrain);
            }
        }

        assert_true(world_info_of(terrain).triangle_count > 1000);
        scree_world_destroy(terrain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edited_chunks_have_the_meshes_of_freshly_loaded_ones),
    };

    return RUN_TESTS(tests);
}
