/* Pictures of things that glow, without bloom. */

#include "render/support/props.h"

enum {
    SIDE = 32,
};

#define BLACK 0x000000FFU
#define WHITE 0xFFFFFFFFU

static view in_the_dark(void)
{
    view seen = view_of_card();

    seen.light.lamp = NO_LIGHT;
    seen.background = BLACK;
    seen.turned_off = TECHNIQUE_BLOOM;
    return seen;
}

static uint32_t shown(studio *room, view seen, uint32_t color, float glow)
{
    prop card = prop_of(room, shape_card(0, 1), (material_desc){.color = color, .glow = glow});
    picture taken = picture_of_props(room, &seen, &card, 1);
    uint32_t middle = picture_at(&taken, SIDE / 2, SIDE / 2);

    picture_destroy(&taken);
    props_destroy(&card, 1);
    return middle;
}

TEST(dim_colours_stay_and_bright_ones_roll_off_to_white)
{
    studio *room = studio_open(SIDE, SIDE, 1);
    view seen = in_the_dark();
    int last = 0;

    assert_color(shown(room, seen, 0xC87010FF, 1), 0xC87010FF, 1);

    for (int step = 0; step < 5; step++) {
        int brightness = brightness_of(shown(room, seen, WHITE, 0.6f + 0.25f * (float)step));

        assert_in_range(brightness, last + 1, 254);
        last = brightness;
    }

    assert_color(shown(room, seen, 0xFF0000FF, 2), 0xFE0000FF, 1);
    assert_color(shown(room, seen, 0xFF0000FF, 200), WHITE, 0);

    seen.turned_off |= TECHNIQUE_TONE_MAPPING;
    assert_color(shown(room, seen, 0xF0E010FF, 1), 0xF0E010FF, 1);
    assert_color(shown(room, seen, 0xFF0000FF, 200), 0xFF0000FF, 0);
    studio_close(room);
}

TEST(exposure_is_a_factor_on_light_and_leaves_the_background)
{
    studio *room = studio_open(2 * SIDE, SIDE, 1);
    view seen = in_the_dark(), exposed = seen;

    exposed.exposure = 8;
    assert_color(shown(room, exposed, 0xFF8020FF, 0.125f), shown(room, seen, 0xFF8020FF, 1), 1);

    exposed.background = 0xF08010FF;

    picture taken = picture_of_props(room, &exposed, NULL, 0);

    assert_int_equal(picture_count(&taken, 0xF08010FF, 0), 2 * SIDE * SIDE);
    picture_destroy(&taken);
    studio_close(room);
}

/* Were the samples averaged first, any that is covered would make its pixel white. */
TEST(a_dazzling_edge_is_as_smooth_as_a_dim_one)
{
    studio *room = studio_open(SIDE, SIDE, 4);
    view seen = in_the_dark();
    prop cards[] = {prop_of(room, shape_card(0, 1), (material_desc){.color = WHITE, .glow = 0.5f}),
                    prop_of(room, shape_card(0, 1), (material_desc){.color = WHITE, .glow = 1000})};

    cards[0].style = cards[1].style = (draw_style){.rotation = {0, 0, 0.28f, 0.96f}, .scale = 0.6};

    for (int is_stretched = 0; is_stretched < 2; is_stretched++) {
        seen.resolution = is_stretched ? 0.7 : 1;

        picture dim = picture_of_props(room, &seen, &cards[0], 1);
        picture dazzling = picture_of_props(room, &seen, &cards[1], 1);

        for (uint32_t i = 0; i < SIDE * SIDE; i++)
            assert_near(linear_channel(picture_at(&dazzling, i % SIDE, i / SIDE), 0),
                        2 * linear_channel(picture_at(&dim, i % SIDE, i / SIDE), 0), 0.02);

        assert_that(SIDE * SIDE - picture_count(&dazzling, BLACK, 0) - picture_count(&dazzling, WHITE, 0) >
                    50);
        picture_destroy(&dim);
        picture_destroy(&dazzling);
    }

    props_destroy(cards, 2);
    studio_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dim_colours_stay_and_bright_ones_roll_off_to_white),
        cmocka_unit_test(exposure_is_a_factor_on_light_and_leaves_the_background),
        cmocka_unit_test(a_dazzling_edge_is_as_smooth_as_a_dim_one),
    };

    return RUN_TESTS(tests);
}
