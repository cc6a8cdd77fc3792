/* The width of a shadow's edge, against what a round sun gives. */

#include "render/support/sundial.h"

#include "core/trig.h"

#define SUN_RADIUS 0.05

/* Where slices end, at the usual shadow distance of 60. */
static const double borders[] = {60.0 / 27, 60.0 / 9, 60.0 / 3};

typedef struct edge_scene {
    studio *room;
    prop props[2];
} edge_scene;

typedef struct penumbra {
    double middle, radius;
} penumbra;

/* The roof's edge runs nearly along Z, so that it crosses the maps' rows. The picture is tall, for large
 * maps. */
static edge_scene open_scene(void)
{
    studio *room = studio_open(16, 192, 1);
    test_shape roof = shape_turned(shape_box((vec3){-9, -0.001, -2}, (vec3){0, 0, 2}), (vec3){0, 1, 0}, 0.1);

    return (edge_scene){room, {floor_in(room), prop_of(room, roof, (material_desc){0})}};
}

static void close_scene(edge_scene *scene)
{
    props_destroy(scene->props, 2);
    studio_close(scene->room);
}

/* Across the penumbra of a disc of radius 1, light times shade has the integral 128 / (45 pi^2). */
static penumbra measure(edge_scene *scene, view seen, double to_roof)
{
    const double pi = RADIANS_PER_TURN / 2, unit_integral = 128 / (45 * pi * pi);
    const studio *room = scene->room;
    double step = seen.camera.flat_height / room->height / room->width, shade = 0, integral = 0;

    seen.light.sun_radius = SUN_RADIUS;
    scene->props[1].style.at = scaled(direction_of(seen.light.to_sun), to_roof);

    sunlight light = sunlight_on(scene->room, &seen, scene->props, 2);

    for (uint32_t y = 0; y < room->height; y++) {
        for (uint32_t x = 0; x < room->width; x++) {
            double share = sunlight_at_pixel(&light, x, y);

            shade += (1 - share) * step;
            integral += share * (1 - share) * step;
        }
    }

    sunlight_destroy(&light);
    return (penumbra){shade - seen.camera.flat_height / 2, integral / unit_integral};
}

TEST(a_penumbra_widens_with_distance_from_its_caster)
{
    edge_scene scene = open_scene();
    view seen = view_of_floor(0.5, 2);

    for (render_quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++) {
        double furthest = 60 * quality_preset_of(quality)->shadow_widening;

        assert_ok(renderer_set_quality(scene.room->painter, quality, 1, NULL));

        for (int quarters = 1; quarters <= 3; quarters++) {
            double to_roof = furthest * quarters / 4, radius = to_roof * tan(SUN_RADIUS);
            penumbra found = measure(&scene, seen, to_roof);

            assert_near(found.radius, radius, 0.12 * radius);
            assert_near(found.middle, 0, 0.15 * radius);
        }
    }

    seen.turned_off |= TECHNIQUE_SOFT_SHADOWS;
    assert_that(measure(&scene, seen, 10).radius < 0.02);
    close_scene(&scene);
}

TEST(a_penumbra_is_as_wide_on_both_sides_of_each_border_between_cascades)
{
    const double to_roof = 10, radius = to_roof * tan(SUN_RADIUS);
    static const double shares[] = {0.8, 0.92, 1.05};
    edge_scene scene = open_scene();

    for (int border = 0; border < 3; border++) {
        for (int i = 0; i < 3; i++) {
            penumbra found = measure(&scene, view_of_floor(borders[border] * shares[i], 2), to_roof);

            assert_near(found.radius, radius, 0.04 * radius);
            assert_near(found.middle, 0, 0.15 * radius);
        }
    }

    close_scene(&scene);
}

/* Such an edge is as wide as the texels make it, and those of the next cascade are three times as large. */
TEST(a_hard_edge_blurs_with_no_step_as_the_camera_draws_back)
{
    edge_scene scene = open_scene();

    for (int border = 1; border < 3; border++) {
        double last = 0;

        for (int step = -5; step <= 2; step++) {
            view seen = view_of_floor(borders[border] * (1.001 + 0.04 * step), 1.5);

            seen.turned_off |= TECHNIQUE_SOFT_SHADOWS;

            double radius = measure(&scene, seen, 10).radius;

            assert_that(radius > 0);
            assert_that(last == 0 || (radius > 0.95 * last && radius < 1.12 * last));
            last = radius;
        }
    }

    close_scene(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_penumbra_widens_with_distance_from_its_caster),
        cmocka_unit_test(a_penumbra_is_as_wide_on_both_sides_of_each_border_between_cascades),
        cmocka_unit_test(a_hard_edge_blurs_with_no_step_as_the_camera_draws_back),
    };

    return RUN_TESTS(tests);
}
