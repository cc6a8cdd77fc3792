/* Pictures of nebulae. Uniform fog that gives off light, before black, shows how much it hides. */

#include "render/nebula/nebula_list.h"
#include "render/renderer_state.h"
#include "render/support/props.h"

#include <string.h>

enum {
    SIDE = 48
};

/* Two steps of the screen's 8 bits, where they are widest, and a little for the rays that pixels share. */
#define TOLERANCE 0.015

static studio *room;

static const nebula_desc fog = {.radii = {6, 5, 4}, .density = 0.15, .glow = {1, 0, 0}, .is_uniform = true};

static const nebula_desc cloud = {
    .radii = {4, 4, 4}, .density = 2.5, .glow = {0, 0, 1}, .core_glow = {1, 0, 0}};

static view view_from(double z)
{
    view seen = view_of_card();

    seen.camera = (view_camera){.at = {0, 0, z}, .field_of_view = 0.3};
    seen.background = 0x000000FF;
    seen.turned_off = TECHNIQUE_TONE_MAPPING | TECHNIQUE_BLOOM;
    return seen;
}

static picture picture_of_nebulae(const view *seen, const nebula_desc *nebulae, int count, const prop *wall)
{
    renderer_begin(room->painter, seen);

    for (int i = 0; i < count; i++)
        draw_nebula(room->painter, &nebulae[i]);

    if (wall)
        draw_mesh(room->painter, wall->mesh, wall->materials, &wall->style);

    return studio_take(room);
}

/* Red, green and blue are channels 0 to 2. */
static double light_at(const picture *taken, uint32_t x, uint32_t y, int channel)
{
    double encoded = (picture_at(taken, x, y) >> (24 - 8 * channel) & 255) / 255.0;

    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

/* Along a pixel's ray, as far as a plane of some z. It is summed in small steps, unlike the shader's. */
static double optical_depth(const nebula_desc *nebula, const view *seen, uint32_t x, uint32_t y,
                            double last_z)
{
    const double step = 0.01;
    vec3 at, direction;
    double depth = 0;

    camera_ray(&seen->camera, SIDE, SIDE, (scree_vec2){x + 0.5, y + 0.5}, &at, &direction);

    for (at = minus(at, nebula->at); at.z + nebula->at.z > last_z; at = plus(at, scaled(direction, step))) {
        vec3 in_ball = {at.x / nebula->radii.x, at.y / nebula->radii.y, at.z / nebula->radii.z};

        depth += dot(in_ball, in_ball) < 1 ? nebula->density * step : 0;
    }

    return depth;
}

static void assert_beers_law(const view *seen, const nebula_desc *nebula)
{
    picture taken = picture_of_nebulae(seen, nebula, 1, NULL);

    for (uint32_t y = 6; y < SIDE - 4; y += 7)
        for (uint32_t x = 6; x < SIDE - 4; x += 7)
            assert_near(1 - light_at(&taken, x, y, 0), exp(-optical_depth(nebula, seen, x, y, -5)),
                        TOLERANCE);

    picture_destroy(&taken);
}

TEST(fog_follows_beers_law_from_outside_and_from_inside_at_each_quality)
{
    for (render_quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++) {
        assert_ok(renderer_set_quality(room->painter, quality, 0, NULL));

        for (int i = 0; i < 9; i++) {
            view seen = view_from((double[]){12, 3, -2}[i % 3]);
            nebula_desc nebula = fog;

            nebula.density = (double[]){0.03, 0.15, 0.6}[i / 3];
            assert_beers_law(&seen, &nebula);
        }
    }
}

TEST(fog_follows_beers_law_without_perspective_and_far_from_the_origin)
{
    view seen = view_from(12);
    nebula_desc nebula = fog;

    seen.camera.at.x = nebula.at.x = 1e10;
    assert_beers_law(&seen, &nebula);

    seen.camera.flat_height = 5;
    assert_beers_law(&seen, &nebula);
}

/* The wall is green, so it shows the transmittance itself. Its edge lies within a block of pixels. */
TEST(a_wall_cuts_fog_at_its_own_depth_right_up_to_its_edge)
{
    const uint32_t edge = SIDE / 2 + 1;
    prop wall = prop_of(room, shape_card(0, 1), (material_desc){.color = 0x00FF00FF});

    for (int i = 0; i < 5; i++) {
        double z = (double[]){6, 2, -1, -4.5, -1}[i];
        view seen = view_from(i < 4 ? 12 : 3);
        double pixel = 2 * tan(0.15) * (seen.camera.at.z - z) / SIDE;

        wall.style = (draw_style){.at = {pixel - 10, 0, z}, .scale = 10};

        picture bare = picture_of_nebulae(&seen, NULL, 0, &wall);
        picture taken = picture_of_nebulae(&seen, &fog, 1, &wall);

        for (uint32_t x = edge - 8; x < edge + 8; x++) {
            double through = exp(-optical_depth(&fog, &seen, x, 20, x < edge ? z : -5));

            assert_near(light_at(&bare, x, 20, 1), x < edge, 0.1);
            assert_near(light_at(&taken, x, 20, 1), through * light_at(&bare, x, 20, 1), TOLERANCE);
            assert_near(light_at(&taken, x, 20, 0), 1 - through, TOLERANCE);
        }

        picture_destroy(&bare);
        picture_destroy(&taken);
    }

    props_destroy(&wall, 1);
}

TEST(fogs_that_overlap_are_mixed_in_any_order)
{
    view seen = view_from(12);
    nebula_desc fogs[] = {fog, fog, fog};

    /* Red alone for 3 units, then both for 5, and then blue alone for 3. */
    fogs[1].at.z = -3;
    fogs[1].glow = (linear_color){0, 0, 1};

    picture taken = picture_of_nebulae(&seen, fogs, 2, NULL);
    picture swapped = picture_of_nebulae(&seen, fogs + 1, 2, NULL);
    double alone = exp(-3 * fog.density), both = exp(-10 * fog.density), shared = alone * (1 - both) / 2;

    assert_near(light_at(&taken, SIDE / 2, SIDE / 2, 0), 1 - alone + shared, TOLERANCE);
    assert_near(light_at(&taken, SIDE / 2, SIDE / 2, 2), shared + alone * both * (1 - alone), TOLERANCE);
    assert_int_equal(picture_differences(&taken, &swapped, 1), 0);

    picture_destroy(&taken);
    picture_destroy(&swapped);
}

TEST(dust_is_brighter_on_the_side_of_the_sun)
{
    view seen = view_from(30);
    nebula_desc dust = {.radii = {4, 4, 4}, .density = 1, .albedo = {1, 1, 1}, .is_uniform = true};

    for (int side = -1; side <= 1; side += 2) {
        seen.light.to_sun = (vec3){side, 0, 0};
        seen.light.sun = (linear_color){6, 6, 6};

        picture taken = picture_of_nebulae(&seen, &dust, 1, NULL);
        double sunward = light_at(&taken, (uint32_t)(SIDE / 2 + 15 * side), SIDE / 2, 0);

        assert_that(sunward > 0.1);
        assert_that(sunward > 2 * light_at(&taken, (uint32_t)(SIDE / 2 - 15 * side), SIDE / 2, 0));
        picture_destroy(&taken);
    }
}

/* The pixels that are clearly brighter than those a little to each side. A blob has hardly any. */
static uint32_t count_crests(const picture *taken)
{
    uint32_t count = 0;

    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 3; x < SIDE - 3; x++) {
            int own = brightness_of(picture_at(taken, x, y)) - 4;

            count += own > brightness_of(picture_at(taken, x - 3, y)) &&
                     own > brightness_of(picture_at(taken, x + 3, y));
        }
    }

    return count;
}

TEST(a_cloud_has_wisps_and_both_its_colors_and_a_shape_for_each_seed)
{
    view seen = view_from(30);
    nebula_desc other = cloud;
    uint32_t red = 0, blue = 0;

    other.seed = 1;

    picture taken = picture_of_nebulae(&seen, &cloud, 1, NULL);
    picture again = picture_of_nebulae(&seen, &cloud, 1, NULL);
    picture reseeded = picture_of_nebulae(&seen, &other, 1, NULL);

    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        double redness = light_at(&taken, i % SIDE, i / SIDE, 0) - light_at(&taken, i % SIDE, i / SIDE, 2);

        red += redness > 0.02;
        blue += redness < -0.02;
    }

    assert_that(red > 40 && blue > 40);
    assert_that(count_crests(&taken) > 50);
    assert_int_equal(picture_differences(&taken, &again, 0), 0);
    assert_that(picture_differences(&taken, &reseeded, 16) > 300);

    picture_destroy(&taken);
    picture_destroy(&again);
    picture_destroy(&reseeded);
}

TEST(what_is_drawn_after_fog_can_ask_how_much_shows_through)
{
    view seen = view_from(12);
    const render_frame *frame = &room->painter->frame;

    renderer_begin(room->painter, &seen);
    assert_near(nebula_clearness(frame, (vec3){0, 0, -13}), 1, 0);

    draw_nebula(room->painter, &fog);
    assert_near(nebula_clearness(frame, (vec3){0, 0, -7}), 1, 0);
    assert_near(nebula_clearness(frame, (vec3){0, 0, -13}), exp(-5 * fog.density), 1e-5);
    assert_near(nebula_clearness(frame, (vec3){0, 0, -90}), exp(-8 * fog.density), 1e-5);
    studio_end(room);
}

static int nebula_passes_run(const view *seen, const nebula_desc *nebula)
{
    picture taken = picture_of_nebulae(seen, nebula, 1, NULL);

    picture_destroy(&taken);
    return studio_count_passes(room, "nebula");
}

TEST(no_pass_runs_for_a_nebula_that_is_out_of_view_or_turned_off)
{
    view before = view_from(12), past = view_from(-12);

    assert_int_equal(nebula_passes_run(&before, &fog), 3);
    assert_int_equal(nebula_passes_run(&past, &fog), 0);

    before.turned_off |= TECHNIQUE_NEBULAE;
    assert_int_equal(nebula_passes_run(&before, &fog), 0);
}

static void assert_refused(const nebula_desc *nebula, int copies, const char *words)
{
    view seen = view_from(12);
    scree_error error = {0};

    renderer_begin(room->painter, &seen);

    for (int i = 0; i < copies; i++)
        draw_nebula(room->painter, nebula);

    assert_int_not_equal(renderer_end(room->painter, &error), SCREE_OK);
    assert_non_null(strstr(error.message, words));
}

TEST(bad_nebulae_and_too_many_are_refused_and_the_next_frame_is_right)
{
    view seen = view_from(12);

    assert_refused(NULL, 1, "no nebula");
    assert_refused(&(nebula_desc){.radii = {1, 0, 1}}, 1, "radius");
    assert_refused(&(nebula_desc){.radii = {1, NAN, 1}}, 1, "radius");
    assert_refused(&(nebula_desc){.at = {NAN, 0, 0}, .radii = {1, 1, 1}}, 1, "place");
    assert_refused(&(nebula_desc){.radii = {1, 1, 1}, .density = -1}, 1, "density");
    assert_refused(&(nebula_desc){.radii = {1, 1, 1}, .albedo = {2, 0, 0}}, 1, "albedo");
    assert_refused(&(nebula_desc){.radii = {1, 1, 1}, .core_glow = {INFINITY, 0, 0}}, 1, "glow");
    assert_refused(&fog, MOST_NEBULAE + 1, "over 32");
    assert_beers_law(&seen, &fog);
}

static int open_room(void **state)
{
    (void)state;
    room = studio_open(SIDE, SIDE, 0);
    return 0;
}

static int close_room(void **state)
{
    (void)state;
    studio_close(room);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fog_follows_beers_law_from_outside_and_from_inside_at_each_quality),
        cmocka_unit_test(fog_follows_beers_law_without_perspective_and_far_from_the_origin),
        cmocka_unit_test(a_wall_cuts_fog_at_its_own_depth_right_up_to_its_edge),
        cmocka_unit_test(fogs_that_overlap_are_mixed_in_any_order),
        cmocka_unit_test(dust_is_brighter_on_the_side_of_the_sun),
        cmocka_unit_test(a_cloud_has_wisps_and_both_its_colors_and_a_shape_for_each_seed),
        cmocka_unit_test(what_is_drawn_after_fog_can_ask_how_much_shows_through),
        cmocka_unit_test(no_pass_runs_for_a_nebula_that_is_out_of_view_or_turned_off),
        cmocka_unit_test(bad_nebulae_and_too_many_are_refused_and_the_next_frame_is_right),
    };

    return test_exit_status(cmocka_run_group_tests(tests, open_room, close_room));
}
