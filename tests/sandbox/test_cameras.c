/* The cameras that the scenes share. */

#include "sandbox/common/cameras.h"
#include "support/test.h"

static vec3 eye_after(orbit_camera *camera, input controls)
{
    scene_frame frame = {.controls = controls, .seconds = 0.1};

    frame.controls.height = 100;

    for (int i = 0; i < 100; i++)
        orbit_camera_steer(camera, &frame);

    return orbit_camera_view(camera).at;
}

TEST(an_orbit_cannot_sink_under_the_floor_or_lose_sight_of_its_target)
{
    orbit_camera camera = {.target = {0, 2, 0}, .distance = 10};

    assert_near(eye_after(&camera, (input){.held[KEY_UP] = true}).y, 0.1, 1e-6);
    assert_near(eye_after(&camera, (input){.wheel = -3}).y, 0.1, 1e-6);
    assert_that(camera.distance < 100);
    assert_near(eye_after(&camera, (input){.held[MOUSE_MIDDLE] = true, .mouse_motion.y = -9}).y, 0.1, 1e-6);
    assert_that(eye_after(&camera, (input){.held[KEY_DOWN] = true}).y > 0.9 * camera.distance);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_orbit_cannot_sink_under_the_floor_or_lose_sight_of_its_target),
    };

    return RUN_TESTS(tests);
}
