/* A camera's rays, projections, matrices and frustum must all tell the same story. */

#include "render/frame/camera.h"

#include "support/test.h"

enum {
    WIDTH = 320,
    HEIGHT = 180,
};

static const view_camera cameras[] = {
    {.at = {0}},
    {.at = {1, 2, 3}, .forward = {3, -1, 2}, .up = {0.2, 5, 0}, .field_of_view = 2.5, .near = 0.5},
    {.at = {1e7, -3e6, 5e6}, .forward = {1e-200, 0, 1e-200}, .far = 500},
    {.forward = {0, -1, 0}},
    {.at = {40, 30, 10}, .forward = {0, 0, -1e200}, .flat_height = 25},
    {.forward = {1, 1, 1}, .flat_height = 0.5, .far = 50},
};

static void transform(const shader_matrix *matrix, vec3 point, vec3 *result)
{
    double sums[4];

    for (int row = 0; row < 4; row++)
        sums[row] = matrix->columns[0][row] * point.x + matrix->columns[1][row] * point.y +
                    matrix->columns[2][row] * point.z + matrix->columns[3][row];

    *result = scaled((vec3){sums[0], sums[1], sums[2]}, 1 / sums[3]);
}

static void check_pixel(const view_camera *given, const frame_camera *camera, scree_vec2 pixel)
{
    vec3 from, direction, clip, back;
    scree_vec2 projected;

    camera_ray(given, WIDTH, HEIGHT, pixel, &from, &direction);
    vec3 point = plus(from, scaled(direction, 20)), offset = minus(point, given->at);

    assert_near(length_of(direction), 1, 1e-12);
    assert_true(camera_project(given, WIDTH, HEIGHT, point, &projected));
    assert_near(projected.x, pixel.x, 1e-6);
    assert_near(projected.y, pixel.y, 1e-6);
    assert_false(camera_project(given, WIDTH, HEIGHT, minus(from, direction), &projected));

    double distance = dot(offset, camera->forward);
    transform(&camera->to_clip, offset, &clip);
    assert_near((clip.x + 1) * WIDTH / 2, pixel.x, 1e-2);
    assert_near((clip.y + 1) * HEIGHT / 2, pixel.y, 1e-2);
    assert_near(clip.z,
                camera->is_flat ? 1 - (distance - camera->near) / camera->depth_range
                                : camera->near / distance,
                1e-6);

    transform(&camera->from_clip, clip, &back);
    assert_near(length_of(minus(back, offset)), 0, 1e-3);

    bool is_inside = pixel.x > 0 && pixel.x < WIDTH && pixel.y > 0 && pixel.y < HEIGHT;
    assert_int_equal(frustum_may_see(&camera->frustum, (scree_box){offset, offset}), is_inside);
}

TEST(a_point_on_a_pixels_ray_is_drawn_at_that_pixel)
{
    const scree_vec2 pixels[] = {{160, 90}, {1, 1},    {319, 30}, {200, 179},
                                 {-1, 90},  {321, 90}, {160, -1}, {9, 181}};

    for (size_t i = 0; i < sizeof cameras / sizeof cameras[0]; i++) {
        frame_camera camera;
        assert_ok(frame_camera_from(&cameras[i], WIDTH, HEIGHT, &camera, NULL));
        assert_near(dot(cross(camera.right, camera.up), camera.forward), -1, 1e-12);

        for (size_t j = 0; j < sizeof pixels / sizeof pixels[0]; j++)
            check_pixel(&cameras[i], &camera, pixels[j]);
    }
}

TEST(a_zeroed_camera_looks_down_z_with_y_up_through_one_radian)
{
    scree_vec2 pixel;

    assert_true(camera_project(&cameras[0], WIDTH, HEIGHT, (vec3){tan(0.5), tan(0.5), -1}, &pixel));
    assert_near(pixel.x, 160 + 90, 1e-9);
    assert_near(pixel.y, 0, 1e-9);
}

TEST(a_camera_that_cannot_be_drawn_from_is_refused)
{
    const view_camera bad[] = {
        {.at.y = NAN},          {.forward.x = INFINITY},
        {.up.z = NAN},          {.field_of_view = NAN},
        {.field_of_view = 60},  {.field_of_view = -1},
        {.flat_height = -1},    {.flat_height = 1e300},
        {.flat_height = 1e-60}, {.near = -1},
        {.far = NAN},           {.near = 2, .far = 1},
    };

    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        scree_error error = {0};
        frame_camera camera;

        frame_camera_from(&bad[i], WIDTH, HEIGHT, &camera, &error);
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }
}

TEST(a_light_keeps_what_was_given_and_refuses_what_is_no_light)
{
    const view_light bad[] = {
        {.to_sun.x = NAN}, {.sky.red = -1}, {.lamp.blue = INFINITY}, {.fog_distance = NAN}};
    scree_error error = {0};
    view_light light;

    assert_ok(frame_light_from(&(view_light){.to_sun = {0, 7, 0}, .sun = {0, 0, 2}}, &light, NULL));
    assert_true(light.to_sun.y == 1 && light.sun.red == 0 && light.sun.blue == 2);
    assert_true(light.sky.blue > light.sky.red && light.lamp.red == 0 && light.shadow_distance == 60);

    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        frame_light_from(&bad[i], &light, &error);
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_on_a_pixels_ray_is_drawn_at_that_pixel),
        cmocka_unit_test(a_zeroed_camera_looks_down_z_with_y_up_through_one_radian),
        cmocka_unit_test(a_camera_that_cannot_be_drawn_from_is_refused),
        cmocka_unit_test(a_light_keeps_what_was_given_and_refuses_what_is_no_light),
    };

    return RUN_TESTS(tests);
}
