/* Surfaces under a panorama, against sums on the CPU. */

#include "core/trig.h"
#include "gpu/barriers.h"
#include "render/material/colors.h"
#include "render/renderer_state.h"
#include "render/sky/sky_stock.h"
#include "render/support/panoramas.h"
#include "render/support/props.h"

#include <stdlib.h>

#define PI (RADIANS_PER_TURN / 2)

enum {
    SIDE = 48
};

/* The tests share it, since its shaders take longer than all their pictures. */
static studio *room;

TEST(a_renderer_opens)
{
    room = studio_open(SIDE, SIDE, 1);
}

/* Uses the panorama up. */
static sky_map *sky_of(test_panorama drawn)
{
    scree_error error = {0};
    sky_map *sky =
        sky_map_from_pixels(room->painter, drawn.pixels, drawn.sky.width, drawn.sky.height, &error);

    assert_no_error(&error);
    free(drawn.pixels);
    return sky;
}

/* A ball of radius 1 fills it, and its pixels are plain sRGB. */
static view view_of_ball(const sky_map *sky, vec3 from)
{
    return (view){.camera = {.at = scaled(unit(from), 5), .forward = scaled(from, -1), .flat_height = 2},
                  .light = {.sky_map = sky, .has_no_shadows = true},
                  .turned_off = TECHNIQUE_BLOOM | TECHNIQUE_TONE_MAPPING};
}

static picture picture_of_white_ball(const view *seen, float gloss, float metallic)
{
    material_desc white = {.color = 0xFFFFFFFF, .gloss = gloss, .metallic = metallic};
    prop ball = prop_of(room, shape_sphere(1, 24), white);
    picture taken = picture_of_props(room, seen, &ball, 1);

    props_destroy(&ball, 1);
    return taken;
}

static vec3 light_of(uint32_t color)
{
    return (vec3){linear_of_byte(color >> 24), linear_of_byte(color >> 16 & 255),
                  linear_of_byte(color >> 8 & 255)};
}

/* Where a white ball faces the camera, from so close that it is flat. */
static vec3 light_in_middle(const view *seen, float gloss, float metallic)
{
    view close = *seen;

    close.camera.flat_height = 0.02;

    picture taken = picture_of_white_ball(&close, gloss, metallic);
    vec3 light = light_of(picture_at(&taken, SIDE / 2, SIDE / 2));

    picture_destroy(&taken);
    return light;
}

TEST(a_white_furnace_gives_back_no_more_than_it_got)
{
    const double glow = 0.75, screen_step = 0.008;
    sky_map *furnace = sky_of(even_panorama(16, (vec3){glow, glow, glow}));
    view seen = view_of_ball(furnace, (vec3){1, 2, 3});

    for (int metal = 0; metal <= 2; metal++) {
        for (int gloss = 0; gloss <= 5; gloss++) {
            picture taken = picture_of_white_ball(&seen, (float)gloss / 5, (float)metal / 2);

            /* Nor less, so the ball vanishes. */
            for (uint32_t i = 0; i < SIDE * SIDE; i++) {
                double light = light_of(picture_at(&taken, i % SIDE, i / SIDE)).y;

                if (light > glow + screen_step / 2 || light < glow - screen_step)
                    fail_with("gloss %d / 5 and metal %d / 2 give %g of %g", gloss, metal, light, glow);
            }

            picture_destroy(&taken);
        }
    }

    /* The ball was there. */
    seen.background = 0x000000FF;
    assert_near(light_in_middle(&seen, 0.5f, 1).y, glow, screen_step);
    sky_map_destroy(furnace);
}

static double brightest_in(picture taken)
{
    double brightest = 0;

    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        brightest = greater(brightest, light_of(picture_at(&taken, i % SIDE, i / SIDE)).y);

    picture_destroy(&taken);
    return brightest;
}

TEST(nor_does_a_furnace_without_image_light)
{
    const double glow = 0.75;
    sky_map *furnace = sky_of(even_panorama(16, (vec3){glow, glow, glow}));
    view seen = view_of_ball(furnace, (vec3){1, 2, 3});

    seen.turned_off |= TECHNIQUE_IMAGE_LIGHT;
    seen.background = 0x000000FF;

    for (int metal = 0; metal <= 2; metal++)
        for (int gloss = 0; gloss <= 2; gloss++)
            assert_near(brightest_in(picture_of_white_ball(&seen, (float)gloss / 2, (float)metal / 2)), glow,
                        0.008);

    sky_map_destroy(furnace);
}

/* They stand on Fibonacci's spiral, far off, and together are as bright as an even sky of that glow. */
static void draw_furnace_of_lamps(double glow)
{
    const int count = 400;
    const double distance = 100, golden_angle = PI * (3 - sqrt(5));

    for (int i = 0; i < count; i++) {
        double height = (2 * i + 1.0) / count - 1, girth = sqrt(1 - height * height);
        vec3 way = {girth * cos(golden_angle * i), height, girth * sin(golden_angle * i)};
        float intensity = (float)(glow * distance * distance * 4 * PI / count);

        draw_light(room->painter, &(light_desc){.at = scaled(way, distance),
                                                .intensity = {intensity, intensity, intensity},
                                                .reach = 1e4});
    }
}

TEST(nor_does_a_furnace_of_lamps)
{
    const double glow = 0.75;
    sky_map *night = sky_of(even_panorama(16, (vec3){0}));
    view seen = view_of_ball(night, (vec3){1, 2, 3});

    /* The middle of the ball, up to where it slopes by 45 degrees. */
    seen.camera.flat_height = 1;

    for (int gloss = 0; gloss <= 1; gloss++) {
        prop ball = prop_of(room, shape_sphere(1, 24),
                            (material_desc){.color = 0xFFFFFFFF, .gloss = 0.4f * (float)gloss});

        renderer_begin(room->painter, &seen);
        draw_mesh(room->painter, ball.mesh, ball.materials, NULL);
        draw_furnace_of_lamps(glow);

        double brightest = brightest_in(studio_take(room));

        assert_that(brightest > 0.95 * glow && brightest < glow + 0.004);
        props_destroy(&ball, 1);
    }

    sky_map_destroy(night);
}

static double smith_lambda(double cosine, double width)
{
    return (sqrt(1 + width * width * (1 / (cosine * cosine) - 1)) - 1) / 2;
}

/* The midpoint rule over the microfacets' normals, straight from the BRDF's definition. */
static scree_vec2 integrate_brdf(double seen, double roughness)
{
    const int rings = 400, spokes = 48;
    double width = roughness * roughness;
    vec3 to_eye = {sqrt(1 - seen * seen), 0, seen};
    scree_vec2 sum = {0};

    for (int ring = 0; ring < rings; ring++) {
        /* The rings crowd towards the peak. */
        double share = (ring + 0.5) / rings, tilt = PI / 2 * share * share * share;
        double solid_angle = sin(tilt) * (1.5 * PI * share * share / rings) * (2 * PI / spokes);
        double density = width * width / (PI * pow(pow(cos(tilt), 2) * (width * width - 1) + 1, 2));

        for (int spoke = 0; spoke < spokes; spoke++) {
            double turn = PI * (spoke + 0.5) / spokes;
            double facing = dot(to_eye, (vec3){sin(tilt) * cos(turn), sin(tilt) * sin(turn), cos(tilt)});
            double lit = 2 * facing * cos(tilt) - seen;

            if (lit <= 0)
                continue;

            double unmasked = 1 / (1 + smith_lambda(seen, width) + smith_lambda(lit, width));
            double light = density * unmasked * facing / seen * solid_angle;

            sum.x += light * (1 - pow(1 - facing, 5));
            sum.y += light * pow(1 - facing, 5);
        }
    }

    return sum;
}

static gpu_buffer read_back_table(render_frame *frame)
{
    const gpu_use sampled = {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_SHADER_READ_BIT,
                             VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const gpu_image *table = &frame->skies->brdf_table;
    gpu_buffer_desc desc = {.size = (uint64_t)8 * table->width * table->height,
                            .memory = GPU_MEMORY_READBACK};
    VkBufferImageCopy all = {.imageSubresource = {.aspectMask = table->aspect, .layerCount = 1},
                             .imageExtent = {table->width, table->height, 1}};
    VkCommandBuffer commands;
    gpu_buffer copy;

    assert_ok(gpu_buffer_create(frame->device, &desc, &copy, NULL));
    assert_ok(gpu_commands(frame->queue, &commands, NULL));
    gpu_image_barrier(commands, table, sampled, GPU_TRANSFER_READ);
    vkCmdCopyImageToBuffer(commands, table->handle, GPU_TRANSFER_READ.layout, copy.handle, 1, &all);
    gpu_image_barrier(commands, table, GPU_TRANSFER_READ, sampled);
    gpu_memory_barrier(commands, GPU_TRANSFER_WRITE, GPU_HOST_READ);
    assert_ok(gpu_finish(frame->queue, NULL));
    assert_ok(gpu_invalidate(frame->device, &copy.allocation, NULL));
    return copy;
}

/* With its sign taken as a part of the exponent, so that a negative one is huge. */
static double value_of_half(uint16_t bits)
{
    return bits < 1024 ? ldexp(bits, -24) : ldexp(1024 + (bits & 1023), (bits >> 10) - 25);
}

TEST(the_brdf_table_matches_an_integration_on_the_cpu)
{
    const int last = BRDF_TABLE_SIDE - 1;
    render_frame *frame = &room->painter->frame;

    assert_ok(make_brdf_table(frame, NULL));
    gpu_buffer copy = read_back_table(frame);
    const uint16_t(*texels)[BRDF_TABLE_SIDE][4] = copy.mapped;

    for (int row = 0; row <= last; row++) {
        for (int column = 0; column <= last; column++) {
            double factor = value_of_half(texels[row][column][0]),
                   added = value_of_half(texels[row][column][1]);
            double seen = pow((double)column / last, 2);

            assert_that(factor + added > 0.3 && factor + added < 1.001);

            /* A perfect mirror has Schlick's term alone. */
            if (row == 0)
                assert_near(added, pow(1 - seen, 5), 0.001);

            if (row % 3 == 1 && column % 3 == 1 && column > 1) {
                scree_vec2 expected = integrate_brdf(seen, (double)row / last);

                assert_near(factor, expected.x, 0.004);
                assert_near(added, expected.y, 0.004);
            }
        }
    }

    gpu_retire_buffer(frame->queue, &copy);
}

static test_panorama sunny_panorama(vec3 to_sun)
{
    test_panorama drawn = even_panorama(512, (vec3){0.1, 0.08, 0.05});

    panorama_add_disc(&drawn, (vec3){0, 1, 0}, PI / 2, (vec3){0, 0.1, 0.35});
    panorama_add_disc(&drawn, (vec3){-1, 0, 0.6}, 0.7, (vec3){0.6, 0.1, 0});
    panorama_add_disc(&drawn, to_sun, 0.05, (vec3){220, 200, 150});
    return drawn;
}

TEST(matt_white_shows_the_irradiance_with_the_sun_counted_once)
{
    const vec3 to_sun = {0.5, 0.6, -0.6};
    const vec3 normals[] = {to_sun,    {1, 0, 0},  {-1, 0, 0}, {0, 1, 0},   {0, -1, 0},
                            {0, 0, 1}, {0, 0, -1}, {-1, 1, 1}, {-1, -1, 1}, {-1, 0, -1}};
    test_panorama whole = sunny_panorama(to_sun);
    sky_map *sky = sky_of(sunny_panorama(to_sun));

    assert_near(length_of(minus(sky_map_sun(sky).direction, unit(to_sun))), 0, 0.005);

    for (size_t i = 0; i < COUNT_OF(normals); i++) {
        view seen = view_of_ball(sky, normals[i]);
        vec3 expected = scaled(panorama_irradiance(&whole.sky, normals[i]), 1 / PI);

        assert_near(largest_magnitude(minus(light_in_middle(&seen, 0, 0), expected)), 0, 0.015);
    }

    sky_map_destroy(sky);
    free(whole.pixels);
}

TEST(the_sky_is_seen_and_mirrored_where_its_panorama_has_it)
{
    const vec3 ways[] = {{1, 0.5, -0.4}, {-1, 0.5, -0.4}, {0.5, 1, 0.4},
                         {0.5, -1, 0.4}, {0, 0.5, 1},     {0.4, -0.5, -1}};
    test_panorama drawn = even_panorama(128, (vec3){0});
    vec3 colors[COUNT_OF(ways)];

    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        colors[i] = (vec3){0.1 * (double)(i + 1), 0.6 - 0.1 * (double)i, 0.3};
        panorama_add_disc(&drawn, ways[i], 0.25, colors[i]);
    }

    /* So that none of those is taken for the sun. */
    panorama_add_disc(&drawn, (vec3){-1, -1, 0.5}, 0.1, (vec3){9, 9, 9});
    sky_map *sky = sky_of(drawn);

    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        view mirroring = view_of_ball(sky, ways[i]), looking = view_of_ball(sky, scaled(ways[i], -1));

        looking.camera.flat_height = 0;
        picture taken = picture_of_props(room, &looking, NULL, 0);
        vec3 shown = light_of(picture_at(&taken, SIDE / 2, SIDE / 2));

        assert_near(largest_magnitude(minus(shown, colors[i])), 0, 0.01);
        assert_near(largest_magnitude(minus(light_in_middle(&mirroring, 1, 1), colors[i])), 0, 0.01);
        picture_destroy(&taken);
    }

    sky_map_destroy(sky);
}

/* The share of a GGX lobe's light, seen head on, that comes from within an angle of its middle. */
static double share_of_lobe(double roughness, double angle)
{
    const int rings = 2000;
    double width_squared = pow(roughness, 4), within = 0, all = 0;

    for (int ring = 0; ring < rings; ring++) {
        double tilt = PI / 2 * (ring + 0.5) / rings;
        double light = sin(tilt) * cos(tilt) / pow(pow(cos(tilt / 2), 2) * (width_squared - 1) + 1, 2);

        all += light;
        within += tilt < angle ? light : 0;
    }

    return within / all;
}

TEST(a_reflection_is_blurred_by_the_lobe_of_its_roughness)
{
    const vec3 way = {1, 0.9, 0.2};
    test_panorama drawn = even_panorama(256, (vec3){0});

    panorama_add_disc(&drawn, way, 0.5, (vec3){0.9, 0.9, 0.9});
    panorama_add_disc(&drawn, scaled(way, -1), 0.1, (vec3){30, 30, 30});

    sky_map *sky = sky_of(drawn);
    view seen = view_of_ball(sky, way);

    for (int step = 1; step <= 4; step++)
        assert_near(light_in_middle(&seen, 1 - (float)step / 4, 1).y, 0.9 * share_of_lobe(step / 4.0, 0.5),
                    0.05);

    /* Without the technique, only the mean of the sky is left. */
    seen.turned_off |= TECHNIQUE_IMAGE_LIGHT;
    assert_that(light_in_middle(&seen, 1, 1).y < 0.15);
    sky_map_destroy(sky);
}

TEST(a_small_mirror_does_not_sparkle)
{
    test_panorama drawn = even_panorama(128, (vec3){0});

    /* Squares of black and grey, each far smaller than what a pixel of the ball mirrors. */
    for (uint32_t i = 0; i < 3 * 128 * 64; i++)
        drawn.pixels[i] = (i / 3 % 128 / 2 + i / 3 / 128 / 2) % 2 ? 0.8f : 0;

    sky_map *sky = sky_of(drawn);
    view seen = view_of_ball(sky, (vec3){0, 0, 1});

    seen.camera.flat_height = 6;
    picture taken = picture_of_white_ball(&seen, 1, 1);

    for (uint32_t i = 0; i < 8 * 8; i++)
        assert_near(light_of(picture_at(&taken, SIDE / 2 - 4 + i % 8, SIDE / 2 - 4 + i / 8)).y, 0.4, 0.08);

    picture_destroy(&taken);
    sky_map_destroy(sky);
}

TEST(shadows_fall_away_from_the_brightest_area_unless_the_view_moves_the_sun)
{
    sky_map *sky = sky_of(sunny_panorama((vec3){1, 1, 0}));
    prop props[] = {prop_of(room, shape_box((vec3){-5, -1, -5}, (vec3){5, 0, 5}), (material_desc){0}),
                    prop_of(room, shape_sphere(0.8, 12), (material_desc){0})};
    view seen = {.camera = {.at = {0, 9, 0}, .forward = {0, -1, 0}, .up = {0, 0, -1}},
                 .light = {.sky_map = sky, .shadow_distance = 12}};

    props[1].style.at.y = 2;

    for (int side = 1; side >= -1; side -= 2) {
        picture taken = picture_of_props(room, &seen, props, 2);
        int shaded = brightness_of(color_seen_at(&taken, &seen, (vec3){-2.0 * side, 0, 0}));
        int sunlit = brightness_of(color_seen_at(&taken, &seen, (vec3){2.0 * side, 0, 0}));

        assert_that(shaded > 50 && sunlit > shaded + 30);
        seen.light.to_sun = (vec3){-1, 1, 0};
        picture_destroy(&taken);
    }

    props_destroy(props, 2);
    sky_map_destroy(sky);
}

TEST(it_closes_with_no_message_and_no_leak)
{
    studio_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_renderer_opens),
        cmocka_unit_test(a_white_furnace_gives_back_no_more_than_it_got),
        cmocka_unit_test(nor_does_a_furnace_without_image_light),
        cmocka_unit_test(nor_does_a_furnace_of_lamps),
        cmocka_unit_test(the_brdf_table_matches_an_integration_on_the_cpu),
        cmocka_unit_test(matt_white_shows_the_irradiance_with_the_sun_counted_once),
        cmocka_unit_test(the_sky_is_seen_and_mirrored_where_its_panorama_has_it),
        cmocka_unit_test(a_reflection_is_blurred_by_the_lobe_of_its_roughness),
        cmocka_unit_test(a_small_mirror_does_not_sparkle),
        cmocka_unit_test(shadows_fall_away_from_the_brightest_area_unless_the_view_moves_the_sun),
        cmocka_unit_test(it_closes_with_no_message_and_no_leak),
    };

    return RUN_TESTS(tests);
}
