/* Bodies between the simulation's steps. */

#include "sandbox/common/debris.h"
#include "support/test.h"

TEST(a_body_moves_and_turns_evenly_at_a_frame_rate_that_is_not_the_simulations)
{
    const scene_frame frame = {.seconds = 1.0 / 144};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    debris loose;

    assert_ok(debris_start(&loose, context, NULL, 1e-9, NULL));

    body_desc desc = {.shape = shape_create_sphere(context, 1, NULL),
                      .state = {.velocity = {3, 0, 0}, .spin = {0, 0, 2}},
                      .mass = 1};
    body_id body = body_create(loose.sim, &desc, NULL);

    for (int i = 1; i <= 12; i++) {
        body_info info;

        assert_ok(debris_advance(&loose, &frame, NULL));
        assert_true(body_get_info(loose.sim, body, &info));

        placement drawn = debris_coast(&loose, body, info.state.at);

        assert_near(drawn.position.x, 3 * i * frame.seconds, 2e-3);
        assert_near(drawn.rotation.z, sin(i * frame.seconds), 1e-3);
    }

    shape_release(desc.shape);
    debris_stop(&loose);
    scree_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_moves_and_turns_evenly_at_a_frame_rate_that_is_not_the_simulations),
    };

    return RUN_TESTS(tests);
}
