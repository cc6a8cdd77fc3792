/* Pictures of ambient occlusion. */

#include "render/support/sundial.h"

TEST(occlusion_darkens_a_corner_and_leaves_open_ground_alone)
{
    studio *room = studio_open(128, 128, 0);
    prop props[] = {floor_in(room),
                    prop_of(room, shape_box((vec3){-9, 0, -1}, (vec3){9, 2, 0}), (material_desc){0})};
    view seen = {.camera = {.at = {0, 3, 6}, .forward = {0, -0.5, -1}},
                 .light = {.to_sun = {0, 1, -1}},
                 .background = 0x406080FF};
    picture plain = picture_of_props(room, &seen, props, 2);

    seen.light.occlusion_reach = 1;

    picture occluded = picture_of_props(room, &seen, props, 2);
    vec3 corner = {0, 0, 0.2}, open_ground = {0, 0, 3}, top_of_wall = {0, 1.9, 0};

    assert_that(brightness_of(color_seen_at(&occluded, &seen, corner)) <
                brightness_of(color_seen_at(&plain, &seen, corner)) - 15);
    assert_color(color_seen_at(&occluded, &seen, open_ground), color_seen_at(&plain, &seen, open_ground), 1);
    assert_color(color_seen_at(&occluded, &seen, top_of_wall), color_seen_at(&plain, &seen, top_of_wall), 1);
    assert_color(picture_at(&occluded, 64, 0), seen.background, 0);

    picture_destroy(&plain);
    picture_destroy(&occluded);
    props_destroy(props, 2);
    studio_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(occlusion_darkens_a_corner_and_leaves_open_ground_alone),
    };

    return RUN_TESTS(tests);
}
