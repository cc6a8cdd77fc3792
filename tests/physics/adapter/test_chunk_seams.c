/* Bodies cross the seams between chunks as if there were none: they keep to the formulas for a plane. */

#include "physics/support/yard.h"

enum {
    STEPS = 240
};

/* Downhill along X, through (0, 0.5, 0). */
static const double height_at_origin = 0.5, slopes[] = {0, 0.25};

typedef scree_world *slope_maker(double slope);

static double height_on(double slope, double x)
{
    return height_at_origin - slope * x;
}

static double distance_to_slope(vec3 point, const double *numbers)
{
    return (point.y - height_on(numbers[0], point.x)) * 0.5;
}

static scree_world *new_terrain_slope(double slope)
{
    static point_field plane = {.distance = distance_to_slope};
    scree_terrain_desc desc = field_desc(&plane);

    plane.numbers[0] = slope;
    desc.max_slope = 1;
    return new_terrain_in((scree_context_desc){.threads = 1}, &desc);
}

/* Two rows of slabs, which meet along z = 0. */
static scree_world *new_level_slope(double slope)
{
    scree_world *level = new_level(NULL);

    for (int x = -12; x < 100; x += 4) {
        for (int z = -20; z <= 0; z += 20) {
            scree_brush_desc slab = box_brush(x, height_at_origin - 1, z, x + 4, height_at_origin, z + 20);
            const double shear[12] = {1, 0, 0, 0, -slope, 1, 0, 0, 0, 0, 1, 0};

            memcpy(slab.transform, shear, sizeof shear);
            add_brush(level, slab);
        }
    }

    return level;
}

/* The caves make it split into chunks. */
static scree_world *new_map_slope(double slope)
{
    scree_world *map = new_map(NULL);
    const scree_vec2 corners[] = {
        {-12, -60}, {100, -60}, {100, height_on(slope, 100)}, {-12, height_on(slope, -12)}};

    queue_edit(map, polygon_edit(SCREE_ADD, corners, 4));

    for (int x = -8; x < 96; x += 4)
        queue_edit(map, circle_edit(SCREE_SUBTRACT, x, height_on(slope, x) - 3, 1));

    return map;
}

/* A ball rolls, and a box slides without friction. Either goes along the seam at z = 0, and slowly across it.
 */
static void check_crossing(slope_maker *make_slope, double slope, bool is_ball, double first_speed)
{
    yard site = open_yard((yard_desc){0});
    vec3 normal = unit((vec3){slope, 1, 0}), downhill = {normal.y, -normal.x, 0};
    vec3 start = plus((vec3){-3, height_on(slope, -3), -1}, scaled(normal, 0.5));
    vec3 velocity = plus(scaled(downhill, first_speed), (vec3){0, 0, 0.5});
    vec3 gain = scaled(downhill, dot(EARTH_GRAVITY, downhill) * (is_ball ? 5.0 / 7 : 1) / 60);
    body_desc desc = flying_at(start, velocity);

    add_yard_world(&site, make_slope(slope),
                   (world_collider_desc){.frame.depth = make_slope == new_map_slope ? 40 : 0});

    desc.state.at.rotation = (quaternion){0, 0, (float)-normal.x, (float)(1 + normal.y)};
    desc.state.spin = is_ball ? scaled(cross(normal, velocity), 2) : (vec3){0};
    desc.surface = &(body_surface){.friction = is_ball ? 1 : 0};
    body_id id = is_ball ? add_yard_ball(&site, 0.5, desc) : add_yard_box(&site, (vec3){0.5, 0.5, 0.5}, desc);

    for (int step = 0; step < STEPS; step++) {
        step_yard(&site);
        velocity = plus(velocity, gain);

        body_info body = body_of(&site.scene, id);
        double lift = dot(minus(body.center, start), normal);
        double jolt = length_of(minus(body.state.velocity, velocity));

        if (fabs(lift) > 0.01 || jolt > 0.05 + 0.01 * length_of(velocity))
            fail_with(
                "on a slope of %g, a %s that set out at %g m/s is off by %g m and %g m/s at x = %g, z = %g",
                slope, is_ball ? "ball" : "box", first_speed, lift, jolt, body.center.x, body.center.z);
    }

    assert_that(world_collider_get_info(site.collider).built_count >= 4);
    close_yard(&site);
}

static void check_crossings(slope_maker *make_slope, bool is_ball)
{
    for (int i = 0; i < 2; i++) {
        check_crossing(make_slope, slopes[i], is_ball, 2);
        check_crossing(make_slope, slopes[i], is_ball, 15);
    }
}

TEST(a_ball_rolls_across_a_terrain)
{
    check_crossings(new_terrain_slope, true);
}

TEST(a_box_slides_across_a_terrain)
{
    check_crossings(new_terrain_slope, false);
}

TEST(a_ball_rolls_across_a_level)
{
    check_crossings(new_level_slope, true);
}

TEST(a_box_slides_across_a_level)
{
    check_crossings(new_level_slope, false);
}

TEST(a_ball_rolls_across_a_map)
{
    check_crossings(new_map_slope, true);
}

TEST(a_box_slides_across_a_map)
{
    check_crossings(new_map_slope, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_rolls_across_a_terrain), cmocka_unit_test(a_box_slides_across_a_terrain),
        cmocka_unit_test(a_ball_rolls_across_a_level),   cmocka_unit_test(a_box_slides_across_a_level),
        cmocka_unit_test(a_ball_rolls_across_a_map),     cmocka_unit_test(a_box_slides_across_a_map),
    };

    return RUN_TESTS(tests);
}
