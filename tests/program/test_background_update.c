/* An update in the background gives what a plain one does, wherever it is halted. */

#include "core/thread.h"
#include "program/background_update.h"
#include "support/terrain/terrains.h"

static void assert_same_terrain(scree_world *a, scree_world *b)
{
    mirror first = mirror_create(a), second = mirror_create(b);

    assert_int_equal(hash_of(a), hash_of(b));
    assert_that(first.chunk_count > 0 && first.chunk_count == second.chunk_count);

    for (const mirrored_chunk *chunk = NULL; mirror_next(&first, &chunk);) {
        const mirrored_chunk *twin = mirror_find(&second, chunk->id);

        assert_that(twin != NULL);
        assert_same_mesh(chunk->mesh, twin->mesh);
    }

    mirror_destroy(&first);
    mirror_destroy(&second);
}

TEST(polled_to_its_end_or_halted_it_equals_a_plain_update)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_world *plain = new_terrain(NULL), *behind = new_terrain(NULL);
    background_update *update = background_update_create(context, behind, NULL);

    for (uint32_t step = 0; step < 12; step++) {
        vec3 at = {20.0 * step, 0, 0};
        uint32_t most_polls = step % 2 ? step * step : UINT32_MAX;

        set_viewer(plain, 0, (scree_viewer){.at = at, .radius = 40});
        set_viewer(behind, 0, (scree_viewer){.at = at, .radius = 40});
        apply_edit(plain, ball_edit(SCREE_SUBTRACT, at, 9));
        queue_edit(behind, ball_edit(SCREE_SUBTRACT, at, 9));

        assert_false(background_update_poll(update));

        for (uint32_t i = 1; i < most_polls && !background_update_poll(update); i++)
            thread_yield();

        background_update_halt(update);
        assert_ok(scree_world_commit(behind, NULL));
        assert_same_terrain(plain, behind);
    }

    /* With jobs under way. */
    set_viewer(behind, 0, (scree_viewer){.at = {-1000, 0, 0}, .radius = 100});
    assert_false(background_update_poll(update));

    background_update_destroy(update);
    scree_world_destroy(behind);
    scree_world_destroy(plain);
    scree_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polled_to_its_end_or_halted_it_equals_a_plain_update),
    };

    return RUN_TESTS(tests);
}
