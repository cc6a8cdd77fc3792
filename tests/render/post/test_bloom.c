/* Pictures of small lights in the dark, at both sizes of bloom. Tone mapping is off, so that a dim pixel
   tells how much light it got. */

#include "render/support/props.h"

#include <float.h>
#include <string.h>

enum {
    SIDE = 128,
};

#define BLACK 0x000000FFU
#define WHITE 0xFFFFFFFFU

/* In pixels from the middle of the picture. */
typedef struct square {
    double x, side;
} square;

typedef struct halo {
    double energy;
    double x, y, radius; /* of its centre, and the root of its mean squared distance from that */
} halo;

/* A unit of the world is a pixel. */
static view in_the_dark(const studio *room)
{
    view seen = view_of_card();

    seen.camera.flat_height = room->height;
    seen.light.lamp = NO_LIGHT;
    seen.background = BLACK;
    seen.turned_off = TECHNIQUE_TONE_MAPPING;
    return seen;
}

static picture picture_of_light(studio *room, view seen, material_desc material, square place)
{
    prop light = prop_of(room, shape_card(0, 1), material);

    light.style = (draw_style){.at = {place.x, 0, 0}, .scale = place.side / 2};

    picture taken = picture_of_props(room, &seen, &light, 1);

    props_destroy(&light, 1);
    return taken;
}

/* Red is what blooms, and green is too dim to be clipped. */
static material_desc red_light(float glow)
{
    return (material_desc){.color = 0xFF3000FF, .glow = glow};
}

static double green_of(material_desc light)
{
    return linear_channel(light.color, 1) * light.glow;
}

/* Of one channel. It uses the picture up. */
static halo halo_in(picture taken, int channel)
{
    halo sum = {0};

    for (uint32_t row = 0; row < taken.height; row++) {
        for (uint32_t column = 0; column < taken.width; column++) {
            double light = linear_channel(picture_at(&taken, column, row), channel);
            double x = column + 0.5 - 0.5 * taken.width, y = row + 0.5 - 0.5 * taken.height;

            sum = (halo){sum.energy + light, sum.x + light * x, sum.y + light * y,
                         sum.radius + light * (x * x + y * y)};
        }
    }

    picture_destroy(&taken);

    double x = sum.x / sum.energy, y = sum.y / sum.energy;
    return (halo){sum.energy, x, y, sqrt(sum.radius / sum.energy - x * x - y * y)};
}

static void only_what_is_bright_spreads(void **state)
{
    studio *room = *state;
    view seen = in_the_dark(room);
    picture white = picture_of_light(room, seen, (material_desc){.color = WHITE, .glow = 1}, (square){0, 16});
    picture bright = picture_of_light(room, seen, red_light(20), (square){0, 16});

    assert_true(studio_has_run(room, "bloom"));
    assert_int_equal(picture_count(&white, BLACK, 0), SIDE * SIDE - 16 * 16);

    for (uint32_t x = SIDE / 2 + 12; x < SIDE / 2 + 28; x += 4) {
        uint32_t nearer = picture_at(&bright, x, SIDE / 2), further = picture_at(&bright, x + 4, SIDE / 2);

        assert_that(nearer >> 24 > further >> 24);
        assert_int_equal(nearer >> 8 & 255, 0);
    }

    seen.turned_off |= TECHNIQUE_BLOOM;

    picture plain = picture_of_light(room, seen, red_light(20), (square){0, 16});

    assert_false(studio_has_run(room, "bloom"));
    assert_int_equal(picture_count(&plain, BLACK, 0), SIDE * SIDE - 16 * 16);

    picture_destroy(&white);
    picture_destroy(&bright);
    picture_destroy(&plain);
}

static void energy_is_kept_wherever_a_light_lies(void **state)
{
    studio *room = *state;
    material_desc light = red_light(30);
    double first_radius = 0;

    for (int x = 0; x < 6; x++) {
        halo seen = halo_in(picture_of_light(room, in_the_dark(room), light, (square){x, 12}), 1);

        first_radius = x == 0 ? seen.radius : first_radius;
        assert_near(seen.energy / (12 * 12 * green_of(light)), 1, 0.01);
        assert_near(seen.x, x, 0.02);
        assert_near(seen.y, 0, 0.02);
        assert_near(seen.radius / first_radius, 1, 0.015);
    }
}

static void endless_light_stays_near_its_place(void **state)
{
    studio *room = *state;
    material_desc endless[] = {{.color = WHITE, .glow = 1e6f},
                               {.color = WHITE, .glow = FLT_MAX},
                               {.color = 0xFFFFFF80, .glow = FLT_MAX}};
    view seen = in_the_dark(room);

    seen.turned_off = 0;

    /* As a float the greater exposure is infinite, which makes every black pixel NaN. */
    for (size_t i = 0; i < 2 * COUNT_OF(endless); i++) {
        seen.exposure = i % 2 ? 1e300 : 1;

        picture taken = picture_of_light(room, seen, endless[i / 2], (square){0, 2});

        assert_color(picture_at(&taken, SIDE / 2, SIDE / 2), WHITE, 0);
        assert_in_range(brightness_of(picture_at(&taken, SIDE / 2 + 8, SIDE / 2)), 20, 200);
        assert_color(picture_at(&taken, 0, 0), BLACK, 1);
        picture_destroy(&taken);
    }
}

static void a_glow_grows_with_the_picture(void **state)
{
    studio *room = *state;
    halo small = halo_in(picture_of_light(room, in_the_dark(room), red_light(30), (square){0, 8}), 0);

    studio_resize(room, 2 * SIDE + 6, 2 * SIDE + 2);

    halo large = halo_in(picture_of_light(room, in_the_dark(room), red_light(30), (square){0, 16}), 0);

    assert_near(large.radius / small.radius, 2, 0.15);
    assert_near(large.x, 0, 0.2);
    assert_near(large.y, 0, 0.2);

    studio_resize(room, 1, 1);
    assert_near(halo_in(picture_of_light(room, in_the_dark(room), red_light(30), (square){0, 8}), 0).energy,
                1, 0);
}

static int open_at_low(void **state)
{
    studio *room = *state = studio_open(SIDE, SIDE, 1);

    return renderer_set_quality(room->painter, QUALITY_LOW, 0, NULL);
}

static int open_at_medium(void **state)
{
    *state = studio_open(SIDE, SIDE, 0);
    return 0;
}

static void nothing_is_left_behind(void **state)
{
    studio_close(*state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_is_bright_spreads),
        cmocka_unit_test(energy_is_kept_wherever_a_light_lies),
        cmocka_unit_test(endless_light_stays_near_its_place),
        cmocka_unit_test(a_glow_grows_with_the_picture),
        cmocka_unit_test(nothing_is_left_behind),
    };

    int failures = cmocka_run_group_tests_name("low", tests, open_at_low, NULL);

    return test_exit_status(failures + cmocka_run_group_tests_name("medium", tests, open_at_medium, NULL));
}
