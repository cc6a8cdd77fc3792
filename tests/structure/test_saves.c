/* A loaded structure goes on as the saved one does, and a damaged save does no harm. */

#include "core/save.h"
#include "support/forgery.h"
#include "support/fracture/structures.h"

#include <stdlib.h>

static scree_structure *load(const void *save, size_t size, scree_error *error)
{
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
    scree_structure *structure = scree_structure_load(context, save, size, error);

    scree_context_destroy(context);
    return structure;
}

static watched reloaded(const scree_structure *structure)
{
    size_t size;
    void *save = save_of_structure(structure, &size);
    scree_error error = {0};
    scree_structure *loaded = load(save, size, &error);

    assert_no_error(&error);
    assert_int_equal(scree_save_get_kind(save, size, NULL), SCREE_KIND_STRUCTURE);
    assert_int_equal(scree_structure_hash(loaded, NULL), scree_structure_hash(structure, NULL));
    free(save);
    return watch(loaded);
}

static void assert_same_changes(const watched *a, const watched *b)
{
    assert_int_equal(scree_structure_hash(a->structure, NULL), scree_structure_hash(b->structure, NULL));
    assert_int_equal(a->now.debris_count, b->now.debris_count);
    assert_near(a->now.dropped_volume, b->now.dropped_volume, 0);

    for (uint32_t i = 0; i < a->now.debris_count; i++)
        assert_int_equal(scree_pieces_hash(&a->now.debris[i].piece, 1, NULL),
                         scree_pieces_hash(&b->now.debris[i].piece, 1, NULL));
}

TEST(a_loaded_structure_goes_on_as_the_saved_one_does)
{
    watched wall =
        watch(new_wall((scree_structure_desc){.tensile_strength = 5e4, .max_pieces = 20, .seed = 3}));

    /* It is saved with an impact in its queue, the first time before any update. */
    for (uint32_t i = 0; i < 40; i += 5) {
        scree_impact queued = shot_at_wall(i);

        assert_ok(scree_structure_hit(wall.structure, &queued, NULL));

        watched copy = reloaded(wall.structure);

        update_and_check(&wall);
        update_and_check(&copy);

        for (uint32_t j = 1; j < 5; j++) {
            assert_same_changes(&wall, &copy);
            hit_and_check(&wall, shot_at_wall(i + j));
            hit_and_check(&copy, shot_at_wall(i + j));
        }

        stop_watching(&copy);
    }

    stop_watching(&wall);
}

TEST(a_structure_of_which_nothing_is_left_saves_too)
{
    watched gone = watch(new_structure(new_solid(shape_cube(1)), (scree_structure_desc){0}));

    hit_and_check(&gone, (scree_impact){.radius = 10});

    watched copy = reloaded(gone.structure);

    hit_and_check(&copy, (scree_impact){.radius = 10});
    assert_that(copy.now.part_count == 0 && copy.now.absorbed[0] == 0);
    stop_watching(&copy);
    stop_watching(&gone);
}

static void *small_save(size_t *size)
{
    scree_pattern *shards = new_pattern((scree_pattern_desc){.count = 3});
    scree_structure *wall =
        new_wall((scree_structure_desc){.part_count = 2, .impact_pattern = shards, .tensile_strength = 1e4});

    assert_ok(scree_structure_hit(wall, &(scree_impact){.at = {0, 3, 0}, .radius = 3}, NULL));

    void *save = save_of_structure(wall, size);

    scree_structure_destroy(wall);
    scree_pattern_destroy(shards);
    return save;
}

TEST(a_save_that_is_cut_short_is_refused)
{
    size_t size;
    void *save = small_save(&size), *forged = test_allocate(size, 1);
    scree_error error = {0};

    for (size_t word = 0; word < (size - SAVE_HEADER_SIZE) / 4; word++) {
        assert_null(load(save, 4 * word + word % 4, &error));
        assert_error(&error, SCREE_BAD_DATA);
        assert_null(load(forged, forge_save(save, size, word, 0, forged), &error));
        assert_error(&error, SCREE_BAD_DATA);
    }

    free(forged);
    free(save);
}

TEST(a_forged_save_is_refused_or_can_be_updated)
{
    const uint32_t changes[] = {1, 0x80000000, 0x3F000000, UINT32_MAX};
    size_t size;
    void *save = small_save(&size), *forged = test_allocate(size, 1);
    uint32_t refused = 0, accepted = 0;

    for (size_t word = 0; word < (size - SAVE_HEADER_SIZE) / 4; word++) {
        for (size_t i = word % 2; i < COUNT_OF(changes); i += 2) {
            scree_error error = {0};
            scree_structure *structure =
                load(forged, forge_save(save, size, word, changes[i], forged), &error);

            assert_error(&error, structure ? SCREE_OK : SCREE_BAD_DATA);
            accepted += structure != NULL;
            refused += structure == NULL;

            if (structure)
                assert_ok(scree_structure_update(structure, NULL));

            scree_structure_destroy(structure);
        }
    }

    assert_that(refused > 100 && accepted > 100);
    free(forged);
    free(save);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_structure_goes_on_as_the_saved_one_does),
        cmocka_unit_test(a_structure_of_which_nothing_is_left_saves_too),
        cmocka_unit_test(a_save_that_is_cut_short_is_refused),
        cmocka_unit_test(a_forged_save_is_refused_or_can_be_updated),
    };

    return RUN_TESTS(tests);
}
