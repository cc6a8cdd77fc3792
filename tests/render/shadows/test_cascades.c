/* How cascades are fitted to a camera. It needs no device. */

#include "render/shadows/cascades.h"

#include "support/test.h"

enum {
    POSE_COUNT = 60,
    GRID_STEPS = 8,
};

static const view_camera lenses[] = {
    {.field_of_view = 0.1}, {.field_of_view = 1}, {.field_of_view = 2.6}, {.flat_height = 30}};

static cascades_desc desc_of_space(void)
{
    cascades_desc desc = {.axes[2] = direction_of((vec3){1, 2, 0.5}),
                          .distance = 1000,
                          .reach = 500,
                          .margin = 3,
                          .side = 1024};

    plane_frame(desc.axes[2], &desc.axes[0], &desc.axes[1]);
    return desc;
}

/* It wanders and tumbles, far from the origin. */
static frame_camera camera_in_pose(view_camera lens, int pose)
{
    frame_camera camera;

    lens.at = (vec3){3e7 + 0.013 * pose * pose, -2e6 + sin(pose), 1e7 - 0.7 * pose};
    lens.forward = (vec3){sin(pose), sin(2.3 * pose), cos(pose)};
    assert_ok(frame_camera_from(&lens, 160, 90, &camera, NULL));
    return camera;
}

/* `across` and `up` run from -1 to 1 over the picture. */
static vec3 point_in_view(const frame_camera *camera, double across, double up, double away)
{
    vec3 aside = plus(scaled(camera->right, across * camera->half_width),
                      scaled(camera->up, up * camera->half_height));

    return camera->is_flat ? plus(aside, scaled(camera->forward, away))
                           : scaled(direction_of(plus(camera->forward, aside)), away);
}

static void check_holds_shell(const frame_camera *camera, const cascades_desc *desc, const shadow_box *box,
                              double away)
{
    frustum_planes casters = casters_into(box, desc->axes);

    for (int column = 0; column <= GRID_STEPS; column++) {
        for (int row = 0; row <= GRID_STEPS; row++) {
            vec3 point =
                point_in_view(camera, 2.0 * column / GRID_STEPS - 1, 2.0 * row / GRID_STEPS - 1, away);
            vec3 sunward = plus(point, scaled(desc->axes[2], 1e5));

            for (int axis = 0; axis < 3; axis++)
                assert_that(fabs(dot(desc->axes[axis], point) - box->center[axis]) + desc->margin <
                            box->half_side);

            assert_true(frustum_may_see(&casters, (scree_box){sunward, sunward}));
        }
    }
}

TEST(a_cascade_holds_its_slice_and_where_the_one_before_gives_way)
{
    cascades_desc desc = desc_of_space();
    cascade cascades[CASCADE_COUNT];

    for (int pose = 0; pose < POSE_COUNT; pose++) {
        frame_camera camera = camera_in_pose(lenses[pose % 4], pose);

        cascades_fit(&camera, &desc, cascades);
        assert_near(cascades[CASCADE_COUNT - 1].end, desc.distance, 0);

        for (int i = 0; i < CASCADE_COUNT; i++) {
            check_holds_shell(&camera, &desc, &cascades[i].map.box, i > 0 ? 0.85 * cascades[i - 1].end : 0);
            check_holds_shell(&camera, &desc, &cascades[i].map.box, cascades[i].end);
        }
    }
}

TEST(a_cascade_keeps_its_size_and_moves_by_whole_texels)
{
    cascades_desc desc = desc_of_space();
    cascade before[CASCADE_COUNT], after[CASCADE_COUNT];

    for (int pose = 0; pose < POSE_COUNT; pose++) {
        frame_camera first = camera_in_pose(lenses[pose % 4], 0),
                     moved = camera_in_pose(lenses[pose % 4], pose);

        cascades_fit(&first, &desc, before);
        cascades_fit(&moved, &desc, after);

        for (int i = 0; i < CASCADE_COUNT; i++) {
            const shadow_box *was = &before[i].map.box, *is = &after[i].map.box;

            assert_near(is->half_side, was->half_side, 0);

            for (int axis = 0; axis < 2; axis++) {
                double shift =
                    dot(desc.axes[axis], minus(moved.at, first.at)) + is->center[axis] - was->center[axis];
                double texels = shift * desc.side / (2 * is->half_side);

                assert_near(texels, round(texels), 0.001);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cascade_holds_its_slice_and_where_the_one_before_gives_way),
        cmocka_unit_test(a_cascade_keeps_its_size_and_moves_by_whole_texels),
    };

    return RUN_TESTS(tests);
}
