/* Pictures of particles. */

#include "render/support/darkroom.h"

#include <string.h>

enum {
    SIDE = 64,
    MIDDLE = SIDE / 2,
};

static const particle_look red_glow = {.radius = 0.8f, .glow = {0.8f, 0, 0}};
static const particle_look white_puff = {
    .shape = PARTICLE_PUFF, .radius = 0.9f, .albedo = {0.8f, 0.8f, 0.8f}};
static const particle_look soot = {.shape = PARTICLE_PUFF, .radius = 0.9f};

/* The tests share a room, which is slow to open. Each frame has a system of its own. */
static studio *room;
static prop wall;
static particle_system *effects;

static void begin(const view *seen)
{
    particle_system_destroy(effects);
    effects = particle_system_create(room->context, NULL, NULL);
    renderer_begin(room->painter, seen);
}

static void emit_at(const particle_look *look, vec3 at)
{
    assert_ok(emit_burst(effects, look, &(particle_source){.at = at}, 1, NULL));
}

static void draw_wall(draw_style style)
{
    draw_mesh(room->painter, wall.mesh, wall.materials, &style);
}

static picture take(void)
{
    draw_particles(room->painter, effects);
    return studio_take(room);
}

static linear_color take_middle(void)
{
    picture taken = take();
    linear_color light = light_of_pixel(&taken, MIDDLE, MIDDLE);

    picture_destroy(&taken);
    return light;
}

static linear_color take_all(void)
{
    picture taken = take();
    linear_color light = light_in_picture(&taken);

    picture_destroy(&taken);
    return light;
}

static float glow_before_wall(const view *seen, double gap)
{
    begin(seen);
    draw_wall((draw_style){.at = {0, 0, -gap}});
    emit_at(&red_glow, (vec3){0});
    return take_middle().red;
}

TEST(a_sprite_fades_as_it_sinks_into_a_surface)
{
    for (int has_perspective = 0; has_perspective < 2; has_perspective++) {
        view seen = view_in_the_dark(has_perspective);
        float whole = glow_before_wall(&seen, 3), last = whole;

        assert_near(whole, 0.8, 0.02);
        assert_near(glow_before_wall(&seen, 0), whole / 2, 0.01);

        for (int step = 3; step >= -4; step--) {
            float now = glow_before_wall(&seen, 0.1 * step);

            assert_that(now <= last && now > last - 0.2);
            last = now;
        }

        assert_near(last, 0, 0);

        seen.turned_off |= TECHNIQUE_SOFT_PARTICLES;
        assert_near(glow_before_wall(&seen, 0.01), whole, 0);
        assert_near(glow_before_wall(&seen, -0.01), 0, 0);
    }
}

TEST(a_silhouette_before_a_sprite_is_smooth_on_both_sides)
{
    view seen = view_in_the_dark(false);

    /* The wall's edge halves the middle pixel. */
    for (int side = -1; side <= 1; side += 2) {
        begin(&seen);
        draw_wall((draw_style){.at = {side + 1.0 / SIDE, 0, 2}});
        emit_at(&red_glow, (vec3){0});
        assert_near(take_middle().red, 0.4, 0.02);
    }
}

TEST(puffs_hide_only_what_is_behind_them_whatever_came_first)
{
    const bolt_desc bolt = {.tail = {-1, 0, 0}, .head = {0.1, 0, 0}, .color = {0, 0.3f, 0}};
    view seen = view_in_the_dark(true);

    begin(&seen);
    emit_at(&red_glow, (vec3){0});
    draw_bolt(room->painter, &bolt);

    linear_color bare = take_middle();

    for (int first_side = -1; first_side <= 1; first_side += 2) {
        /* The glow lies on one side of the soot, and the bolt on the other. */
        for (int glow_side = -1; glow_side <= 1; glow_side += 2) {
            begin(&seen);

            for (int side = first_side, i = 0; i < 2; i++, side = -side) {
                for (int layer = 0; layer < 4 && side != glow_side; layer++)
                    emit_at(&soot, (vec3){0, 0, 0.05 * glow_side});

                if (side == glow_side)
                    emit_at(&red_glow, (vec3){0, 0, 0.1 * glow_side});
            }

            draw_bolt(room->painter, &bolt);

            linear_color light = take_middle();

            assert_near(light.green, glow_side > 0 ? 0 : bare.green, 0.02);
            assert_that(glow_side > 0 ? light.red > 0.75 : light.red < bare.red - 0.75);
        }
    }
}

TEST(dust_is_brighter_on_the_side_of_the_sun_and_dark_in_a_shadow)
{
    view seen = view_in_the_dark(true);
    float lit = 0;

    seen.light.sun = (linear_color){3, 3, 3};
    seen.light.has_no_shadows = false;

    for (int side = -1; side <= 1; side += 2) {
        seen.light.to_sun = (vec3){side, 0, 0};
        begin(&seen);
        emit_at(&white_puff, (vec3){0});

        picture taken = take();

        lit = light_of_pixel(&taken, MIDDLE, MIDDLE).red;
        assert_that(light_seen_at(&taken, &seen, (vec3){0.4 * side, 0, 0}).red >
                    2 * light_seen_at(&taken, &seen, (vec3){-0.4 * side, 0, 0}).red);
        picture_destroy(&taken);
    }

    begin(&seen);
    emit_at(&white_puff, (vec3){0});
    draw_wall((draw_style){.at = {3, 0, 0}, .rotation = {0, 0.70710678f, 0, 0.70710678f}, .scale = 2});
    assert_that(lit > 0.05 && take_middle().red < lit / 20);
}

TEST(a_flash_out_of_view_lights_dust)
{
    particle_look flash = {.radius = 0.5f, .glow = {0, 0, 100}};
    view seen = view_in_the_dark(true);

    for (int is_light = 0; is_light < 2; is_light++) {
        flash.is_light = is_light;
        begin(&seen);
        emit_at(&white_puff, (vec3){0});
        emit_at(&flash, (vec3){3, 0, 0});

        linear_color light = take_middle();

        assert_that(light.red == 0 && (is_light ? light.blue > 0.1 : light.blue == 0));
    }
}

TEST(a_spark_below_a_pixel_keeps_its_light_wherever_it_falls)
{
    view seen = view_in_the_dark(false);

    begin(&seen);
    emit_at(&red_glow, (vec3){0});

    float large = take_all().red;

    /* With a hundredth of the radius and a hundred times the glow, it has a hundredth of the light. */
    for (int step = 0; step < 4; step++) {
        begin(&seen);
        emit_at(&(particle_look){.radius = 0.008f, .glow = {80, 0, 0}},
                (vec3){step * 0.5 / SIDE, step * 0.3 / SIDE, 0});
        assert_near(take_all().red * 100 / large, 1, 0.2);
    }
}

TEST(a_spark_is_drawn_out_behind_it_and_not_past_its_birth)
{
    const particle_look spark = {.life = 100, .speed = 1, .stretch = 5, .glow = {1, 0, 0}};
    view seen = view_in_the_dark(true);

    begin(&seen);
    assert_ok(emit_burst(effects, &spark, &(particle_source){.direction = {1, 1, 0}}, 1, NULL));
    assert_ok(particles_advance(effects, sqrt(0.5), NULL));

    picture taken = take();
    float tail = light_seen_at(&taken, &seen, (vec3){0.1, 0.1, 0}).red;

    assert_that(tail > 0.1 && light_seen_at(&taken, &seen, (vec3){0.48, 0.48, 0}).red > 2 * tail);
    assert_near(light_seen_at(&taken, &seen, (vec3){-0.12, -0.12, 0}).red, 0, 0);
    assert_near(light_seen_at(&taken, &seen, (vec3){0.62, 0.62, 0}).red, 0, 0);
    assert_near(light_seen_at(&taken, &seen, (vec3){0.1, 0.4, 0}).red, 0, 0);
    picture_destroy(&taken);
}

TEST(a_nebula_dims_the_particles_behind_it_even_if_it_is_drawn_later)
{
    view seen = view_in_the_dark(true);
    float clear = glow_before_wall(&seen, 3);

    begin(&seen);
    emit_at(&red_glow, (vec3){0});
    draw_particles(room->painter, effects);
    draw_nebula(room->painter,
                &(nebula_desc){.at = {0, 0, 3}, .radii = {1, 1, 1}, .density = 0.5, .is_uniform = true});

    picture taken = studio_take(room);

    assert_near(light_of_pixel(&taken, MIDDLE, MIDDLE).red, clear * exp(-1), 0.01);
    picture_destroy(&taken);
}

TEST(mesh_particles_are_drawn_together_and_keep_their_mesh)
{
    prop chip = prop_of(room, shape_sphere(1, 8), (material_desc){.color = 0x00C800FF});
    particle_look look = {
        .shape = PARTICLE_MESH, .mesh = chip.mesh, .materials = chip.materials, .radius = 0.5f, .spin = 3};
    view seen = view_of_card();

    begin(&seen);
    emit_at(&look, (vec3){0});

    float green = take_middle().green;
    uint64_t triangles = renderer_get_stats(room->painter).triangles;

    assert_that(green > 0.4);

    look.scatter = 0.4f;
    begin(&seen);
    assert_ok(emit_burst(effects, &look, &(particle_source){0}, 600, NULL));
    scree_mesh_release(chip.mesh);
    take_all();
    assert_int_equal(renderer_get_stats(room->painter).triangles, 600 * triangles);
    assert_int_equal(renderer_get_stats(room->painter).world_draw_calls, 1);

    assert_ok(particles_advance(effects, 1, NULL));
    material_set_destroy(chip.materials);
}

TEST(an_explosion_looks_the_same_far_from_the_origin)
{
    picture taken[2];

    for (int i = 0; i < 2; i++) {
        particle_source blast = {.at = {i * 1e9, i * -1e9, 0}, .scale = 0.2};
        view seen = view_in_the_dark(true);

        seen.camera.at = plus(seen.camera.at, blast.at);
        begin(&seen);
        assert_ok(emit_explosion(effects, &blast, NULL));
        assert_ok(particles_advance(effects, 0.3, NULL));
        taken[i] = take();
    }

    assert_that(light_in_picture(&taken[0]).red > 500);
    assert_int_equal(picture_differences(&taken[0], &taken[1], 1), 0);
    picture_destroy(&taken[0]);
    picture_destroy(&taken[1]);
}

/* A pass's time is told a few frames late. */
static bool has_pass_for_glow_at(const view *seen, vec3 at)
{
    for (int frame = 0; frame < 4; frame++) {
        begin(seen);
        emit_at(&red_glow, at);
        take_all();
    }

    return studio_has_run(room, "effects");
}

TEST(the_gpu_does_nothing_for_particles_that_are_out_of_view_or_turned_off)
{
    view seen = view_in_the_dark(true);

    assert_true(has_pass_for_glow_at(&seen, (vec3){0}));
    assert_false(has_pass_for_glow_at(&seen, (vec3){0, 0, 8}));
    assert_false(has_pass_for_glow_at(&seen, (vec3){0, 0, -1e300}));

    seen.turned_off |= TECHNIQUE_PARTICLES;
    assert_false(has_pass_for_glow_at(&seen, (vec3){0}));
}

TEST(a_frame_refuses_more_sprites_than_its_limit)
{
    particle_system *full =
        particle_system_create(room->context, &(particle_system_desc){.capacity = PARTICLE_LIMIT}, NULL);
    view seen = view_in_the_dark(true);
    scree_error error = {0};

    assert_ok(emit_burst(full, &red_glow, &(particle_source){0}, PARTICLE_LIMIT, NULL));
    begin(&seen);

    for (int i = 0; i < 3; i++)
        draw_particles(room->painter, full);

    renderer_end(room->painter, &error);
    assert_error(&error, SCREE_OUT_OF_RANGE);
    particle_system_destroy(full);
    assert_near(glow_before_wall(&seen, 3), 0.8, 0.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_fades_as_it_sinks_into_a_surface),
        cmocka_unit_test(a_silhouette_before_a_sprite_is_smooth_on_both_sides),
        cmocka_unit_test(puffs_hide_only_what_is_behind_them_whatever_came_first),
        cmocka_unit_test(dust_is_brighter_on_the_side_of_the_sun_and_dark_in_a_shadow),
        cmocka_unit_test(a_flash_out_of_view_lights_dust),
        cmocka_unit_test(a_spark_below_a_pixel_keeps_its_light_wherever_it_falls),
        cmocka_unit_test(a_spark_is_drawn_out_behind_it_and_not_past_its_birth),
        cmocka_unit_test(a_nebula_dims_the_particles_behind_it_even_if_it_is_drawn_later),
        cmocka_unit_test(mesh_particles_are_drawn_together_and_keep_their_mesh),
        cmocka_unit_test(an_explosion_looks_the_same_far_from_the_origin),
        cmocka_unit_test(the_gpu_does_nothing_for_particles_that_are_out_of_view_or_turned_off),
        cmocka_unit_test(a_frame_refuses_more_sprites_than_its_limit),
    };

    room = studio_open(SIDE, SIDE, 4);
    wall = prop_of(room, shape_card(0, 1), (material_desc){.color = 0x010101FF});

    int status = RUN_TESTS(tests);

    particle_system_destroy(effects);
    props_destroy(&wall, 1);
    studio_close(room);
    return status;
}
