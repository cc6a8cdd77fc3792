/* Pictures of what is translucent. */

#include "render/support/props.h"

TEST(water_lets_through_what_is_behind_it_from_both_sides)
{
    studio *room = studio_open(32, 32, 0);
    prop props[] = {prop_of(room, shape_card(0, 1), (material_desc){.color = 0x0000C880}),
                    prop_of(room, shape_box((vec3){0, -1, -0.1}, (vec3){1, 1, 0.1}),
                            (material_desc){.color = 0xFF0000FF})};
    view seen = view_of_card();

    seen.background = 0x000000FF;

    for (int side = -1; side <= 1; side += 2) {
        seen.camera.at.z = 5 * side;
        seen.camera.forward.z = -side;
        props[1].style.at.z = -side;

        picture behind = picture_of_props(room, &seen, props, 2);

        props[1].style.at.z = side;

        picture in_front = picture_of_props(room, &seen, props, 2);

        /* Half of each, less the 4% that the surface mirrors. */
        assert_color(color_seen_at(&behind, &seen, (vec3){0.5, 0, 0}), 0xB80090FF, 2);
        assert_color(color_seen_at(&behind, &seen, (vec3){-0.5, 0, 0}), 0x000090FF, 2);
        assert_int_equal(color_seen_at(&in_front, &seen, (vec3){0.5, 0, 0}) & 0xFFFFFF, 0xFF);

        picture_destroy(&behind);
        picture_destroy(&in_front);
    }

    props_destroy(props, 2);
    studio_close(room);
}

TEST(water_mirrors_the_sky_at_a_grazing_angle_and_ripples)
{
    studio *room = studio_open(64, 64, 0);
    material_desc water = {.color = 0x00102060,
                           .gloss = 0.95f,
                           .pattern = PATTERN_WATER,
                           .repeats = 0.25f,
                           .is_triplanar = true};
    prop sea = prop_of(
        room, shape_moved(shape_turned(shape_card(0, 1), (vec3){1, 0, 0}, -1.5707963), 100, (vec3){0}),
        water);
    view seen = {.camera = {.at = {0, 1, 0}, .forward = {0, -0.6, -1}, .field_of_view = 1.3},
                 .light = {.has_no_shadows = true},
                 .background = 0x000000FF};
    picture now = picture_of_props(room, &seen, &sea, 1);

    seen.time = 1;

    picture later = picture_of_props(room, &seen, &sea, 1);
    int steep = brightness_of(color_seen_at(&now, &seen, (vec3){0, 0, -0.6}));
    int grazing = brightness_of(color_seen_at(&now, &seen, (vec3){0, 0, -20}));

    assert_that(grazing > steep + 80);
    assert_that(picture_differences(&now, &later, 2) > 300);

    picture_destroy(&now);
    picture_destroy(&later);
    props_destroy(&sea, 1);
    studio_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(water_lets_through_what_is_behind_it_from_both_sides),
        cmocka_unit_test(water_mirrors_the_sky_at_a_grazing_angle_and_ripples),
    };

    return RUN_TESTS(tests);
}
