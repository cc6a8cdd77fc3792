/* Culling lights by tiles changes no pixel, leaves each tile few lights, and reports what it cannot hold. */

#include "core/random.h"
#include "render/support/props.h"

#define BLACK 0x000000FFU

enum {
    TILE_SIDE = 16
};

/* With one sample a pixel, and with four. The tests share them, since opening one takes long. */
static studio *rooms[2];

static int open_rooms(void **state)
{
    (void)state;
    rooms[0] = studio_open(1, 1, 1);
    rooms[1] = studio_open(1, 1, 4);
    return 0;
}

static int close_rooms(void **state)
{
    (void)state;
    studio_close(rooms[0]);
    studio_close(rooms[1]);
    return 0;
}

static studio *room_of(uint32_t width, uint32_t height, uint32_t samples)
{
    studio *room = rooms[samples > 1];

    studio_resize(room, width, height);
    return room;
}

typedef struct lit_scene {
    const prop *props;
    uint32_t prop_count;
    const light_desc *lights;
    uint32_t light_count;
} lit_scene;

static picture picture_of(studio *room, const view *seen, lit_scene scene)
{
    renderer_begin(room->painter, seen);

    for (uint32_t i = 0; i < scene.prop_count; i++)
        draw_mesh(room->painter, scene.props[i].mesh, scene.props[i].materials, &scene.props[i].style);

    for (uint32_t i = 0; i < scene.light_count; i++)
        draw_light(room->painter, &scene.lights[i]);

    return studio_take(room);
}

/* A card with holes at its top right and its bottom left. */
static prop fence_of(studio *room, float uv_range, bool is_double_sided)
{
    static const char image[] = "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\x20\x28" /* a TGA of 2 x 2 */
                                "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\0\xFF\xFF\xFF\0\xFF\xFF\xFF\xFF";
    scree_texture texture = {.data = image, .size = sizeof image - 1};
    scree_model_material model = {.color = {0.8f, 0.8f, 0.8f, 1},
                                  .roughness = 1,
                                  .textures = {&texture},
                                  .alpha_mode = SCREE_ALPHA_MASK,
                                  .alpha_cutoff = 0.5f,
                                  .double_sided = is_double_sided};

    return prop_of(room, shape_card(0, uv_range), (material_desc){.model = &model});
}

/* A yard, with all that makes culling hard */

enum {
    YARD_PROPS = 6,
    YARD_LIGHTS = 100,
};

static const vec3 yard_at = {3e8, -2e8, 1e8};

static void build_yard(studio *room, prop *props)
{
    test_shape posts = {0};

    /* Most are thinner than a pixel, so they cover only some of its samples. */
    for (int i = 0; i < 9; i++)
        shape_append(&posts, shape_box((vec3){i - 4, 0, 4 - i}, (vec3){i - 3.95, 3, 4.05 - i}));

    props[0] = prop_of(room, shape_box((vec3){-40, -1, -40}, (vec3){40, 0, 40}), (material_desc){0});
    props[1] = prop_of(room, posts, (material_desc){0});
    props[2] = prop_of(room, shape_sphere(1, 12), (material_desc){.gloss = 0.7f, .metallic = 1});
    props[3] = prop_of(room, shape_card(0, 1), (material_desc){.color = 0xFFFFFFA0});
    props[4] = fence_of(room, 3, true);
    props[5] = fence_of(room, 2, false);

    const vec3 places[YARD_PROPS] = {{0, 0, 0}, {0, 0, 0}, {0, 1, 0}, {2, 2.2, 4}, {-2, 1, 3}, {3, 1, -1}};

    for (int i = 0; i < YARD_PROPS; i++)
        props[i].style.at = plus(yard_at, places[i]);
}

static vec3 random_within(random_stream *chance, vec3 half)
{
    double x = random_between(chance, -1, 1), y = random_between(chance, -1, 1);

    return (vec3){half.x * x, half.y * y, half.z * random_between(chance, -1, 1)};
}

/* Of every shape, and some around the camera or behind it. */
static void scatter_lights(light_desc *lights)
{
    random_stream chance = {9};

    for (int i = 0; i < YARD_LIGHTS; i++) {
        light_desc *light = &lights[i];
        vec3 color = plus(random_within(&chance, (vec3){1, 1, 1}), (vec3){1, 1, 1});

        *light = (light_desc){.intensity = {(float)color.x, (float)color.y, (float)color.z}};
        light->at = plus(plus(yard_at, (vec3){0, 1.5, 1}), random_within(&chance, (vec3){6, 2, 8}));
        light->reach = random_between(&chance, 0.5, 2.5);

        if (i % 2)
            light->radius = random_between(&chance, 0, 0.4);
        if (i % 3 == 0)
            light->span = random_within(&chance, (vec3){5, 2, 5});

        if (i % 5 < 2) {
            light->direction = random_within(&chance, (vec3){1, 1, 1});
            light->outer_angle = random_between(&chance, 0.2, 2);
            light->inner_angle = 0.9 * light->outer_angle;
            light->reach *= 2;
        }
    }
}

static view view_of_yard(view_camera camera)
{
    view seen = view_of_card();

    seen.camera = camera;
    seen.camera.at = plus(yard_at, camera.at);
    seen.light.lamp = (linear_color){0.01f, 0.01f, 0.01f};
    seen.turned_off = TECHNIQUE_BLOOM;
    return seen;
}

static void check_against_all_lights(studio *room, view seen, lit_scene yard)
{
    picture tiled = picture_of(room, &seen, yard);
    assert_true(studio_has_run(room, "depth pre-pass") && studio_has_run(room, "light tiles"));

    seen.turned_off |= TECHNIQUE_LIGHT_TILES;
    seen.has_no_culling = true;
    picture looped = picture_of(room, &seen, yard);
    assert_false(studio_has_run(room, "light tiles"));
    assert_int_equal(renderer_get_stats(room->painter).lights, YARD_LIGHTS);

    seen.turned_off |= TECHNIQUE_LIGHTS;
    picture unlit = picture_of(room, &seen, yard);
    assert_false(studio_has_run(room, "depth pre-pass"));

    assert_int_equal(picture_differences(&tiled, &looped, 0), 0);
    assert_that(picture_differences(&tiled, &unlit, 8) > room->width * room->height / 8);

    picture_destroy(&tiled);
    picture_destroy(&looped);
    picture_destroy(&unlit);
}

static void check_pre_pass(studio *room, view seen, lit_scene yard)
{
    seen.light = (view_light){.has_no_shadows = true};
    yard.lights = &(light_desc){.at = yard_at, .intensity = {1e-12f, 0, 0}, .reach = 1};
    yard.light_count = 1;
    picture with = picture_of(room, &seen, yard);
    assert_true(studio_has_run(room, "depth pre-pass"));

    yard.light_count = 0;
    picture without = picture_of(room, &seen, yard);
    assert_false(studio_has_run(room, "depth pre-pass") || studio_has_run(room, "light tiles"));

    assert_int_equal(picture_differences(&with, &without, 0), 0);
    picture_destroy(&with);
    picture_destroy(&without);
}

static void check_yard(uint32_t samples)
{
    static const view_camera cameras[] = {
        {.at = {0, 2, 8}, .forward = {0, -0.2, -1}},
        {.at = {1, 0.3, 5}, .forward = {-0.3, 0, -1}, .up = {0.4, 1, 0}, .field_of_view = 2.4},
        {.at = {-5, 9, -12}, .forward = {5, -8, 12}, .flat_height = 9},
    };
    studio *room = room_of(106, 74, samples); /* neither is a whole number of tiles */
    prop props[YARD_PROPS];
    light_desc lights[YARD_LIGHTS];
    lit_scene yard = {props, YARD_PROPS, lights, YARD_LIGHTS};

    build_yard(room, props);
    scatter_lights(lights);

    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        view seen = view_of_yard(cameras[i]);

        seen.resolution = i == 1 ? 0.7 : 1;
        check_against_all_lights(room, seen, yard);

        /* Under MSAA and perspective, lavapipe 22.3 lets hidden samples shift a centroid's value. */
        if (samples == 1 || seen.camera.flat_height != 0)
            check_pre_pass(room, seen, yard);
    }

    props_destroy(props, YARD_PROPS);
}

TEST(tiled_lighting_equals_a_loop_over_all_lights)
{
    check_yard(1);
}

TEST(it_does_so_with_msaa_too)
{
    check_yard(4);
}

/* The heat map */

static view view_in_the_dark(void)
{
    view seen = view_of_card();

    seen.light.lamp = NO_LIGHT;
    seen.background = BLACK;
    seen.turned_off = TECHNIQUE_BLOOM;
    return seen;
}

/* Too dim to see. */
static light_desc faint_light(vec3 at, double reach)
{
    return (light_desc){.at = at, .intensity = {1e-9f, 0, 0}, .reach = reach};
}

/* A bit for each of the 4 x 4 tiles that has a light, from the top left. */
static uint32_t lit_tiles(studio *room, view seen, const prop *props, uint32_t count, light_desc light)
{
    seen.shows_light_counts = true;

    picture taken = picture_of(room, &seen, (lit_scene){props, count, &light, 1});
    uint32_t tiles = 0;

    for (uint32_t i = 0; i < 16; i++)
        tiles |=
            (uint32_t)(color_distance(picture_at(&taken, i % 4 * TILE_SIDE, i / 4 * TILE_SIDE), BLACK) > 50)
            << i;

    picture_destroy(&taken);
    return tiles;
}

static void check_tiles(studio *room, view seen, prop *cards)
{
    const uint32_t second = 1 << 5, third = 1 << 6, diagonal = 0x8421, far_corners = 0x318C;
    light_desc tube = faint_light((vec3){-0.9, 0.9, 0}, 0.02);

    assert_int_equal(lit_tiles(room, seen, cards, 1, faint_light((vec3){-0.25, 0.25, 0.05}, 0.1)), second);

    /* Not in front of the depths, behind them, or against the sky. */
    assert_int_equal(lit_tiles(room, seen, cards, 1, faint_light((vec3){-0.25, 0.25, 0.3}, 0.1)), 0);
    assert_int_equal(lit_tiles(room, seen, cards, 1, faint_light((vec3){-0.25, 0.25, -0.3}, 0.1)), 0);
    assert_int_equal(lit_tiles(room, seen, cards, 0, faint_light((vec3){-0.25, 0.25, 0}, 0.1)), 0);

    /* Through a hole in the fence, but not behind its solid part. */
    assert_int_equal(lit_tiles(room, seen, cards, 2, faint_light((vec3){0.25, 0.25, 0}, 0.1)), third);
    assert_int_equal(lit_tiles(room, seen, cards, 2, faint_light((vec3){-0.75, 0.75, 0}, 0.1)), 0);

    /* A tube does not take the whole square that it spans. */
    tube.span = (vec3){1.8, -1.8, 0};
    assert_int_equal(lit_tiles(room, seen, cards, 1, tube) & (diagonal | far_corners), diagonal);

    /* Nor a spot what lies behind it. */
    light_desc spot = faint_light((vec3){-0.25, 0.25, 0.3}, 1);

    spot.direction = (vec3){0, 0, 1};
    spot.outer_angle = 0.3;
    assert_int_equal(lit_tiles(room, seen, cards, 1, spot), 0);
}

static void check_heat(studio *room, const prop *card)
{
    static const uint32_t counts[] = {1, 4, 16, 64},
                          colors[] = {0x0035DAFF, 0x00DA4BFF, 0xDAD000FF, 0xDA0000FF};
    light_desc lights[64];
    view seen = view_in_the_dark();

    seen.shows_light_counts = true;

    for (size_t i = 0; i < COUNT_OF(lights); i++)
        lights[i] = faint_light((vec3){-0.25, 0.25, 0}, 0.1);

    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        picture taken = picture_of(room, &seen, (lit_scene){card, 1, lights, counts[i]});

        assert_int_equal(picture_count(&taken, colors[i], 3), TILE_SIDE * TILE_SIDE);
        picture_destroy(&taken);
    }
}

TEST(the_heat_map_shows_a_light_only_in_the_tiles_whose_surfaces_it_reaches)
{
    for (uint32_t samples = 1; samples <= 4; samples *= 4) {
        studio *room = room_of(4 * TILE_SIDE, 4 * TILE_SIDE, samples);
        prop cards[] = {prop_of(room, shape_card(0, 1), (material_desc){0}), fence_of(room, 1, false)};
        view seen = view_in_the_dark();

        cards[1].style = (draw_style){.at = {0, 0, 1}, .scale = 1.2};
        check_tiles(room, seen, cards);

        seen.camera = (view_camera){.at = {0, 0, 5}, .field_of_view = 2 * atan(1.0 / 5)};
        check_tiles(room, seen, cards);
        check_heat(room, cards);

        props_destroy(cards, 2);
    }
}

/* Thousands of lights */

TEST(every_light_shines_up_to_the_limit_and_the_dimmest_beyond_it_are_counted)
{
    enum {
        SIDE = 64,
        SPARE = 37,
    };
    _Static_assert(SIDE * SIDE == MOST_LIGHTS_IN_VIEW, "each pixel has a light of its own");

    static light_desc lights[SPARE + SIDE * SIDE + 1];
    const double pixel = 2.0 / SIDE;
    studio *room = room_of(SIDE, SIDE, 1);
    prop card = prop_of(room, shape_card(0, 1), (material_desc){0});
    view seen = view_in_the_dark();

    for (int i = 0; i < SPARE; i++)
        lights[i] = faint_light((vec3){0, 0, 1}, 0.1);

    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            vec3 at = {(column + 0.5) * pixel - 1, (row + 0.5) * pixel - 1, 0.3 * pixel};

            lights[SPARE + row * SIDE + column] =
                (light_desc){.at = at, .intensity = {2e-4f, 2e-4f, 2e-4f}, .reach = 0.9 * pixel};
        }
    }

    /* One that is out of view takes no room. */
    lights[COUNT_OF(lights) - 1] = (light_desc){.at = {3, 0, 0}, .intensity = {9, 9, 9}, .reach = 1};

    for (int turn = 0; turn < 2; turn++) {
        uint32_t spare = turn == 0 ? SPARE : 0;
        lit_scene scene = {&card, 1, lights + SPARE - spare, SIDE * SIDE + 1 + spare};
        picture taken = picture_of(room, &seen, scene);
        renderer_stats stats = renderer_get_stats(room->painter);

        assert_int_equal(stats.lights, MOST_LIGHTS_IN_VIEW);
        assert_int_equal(stats.dropped_lights, spare);
        assert_that(brightness_of(picture_at(&taken, 0, 0)) > 100);
        assert_int_equal(picture_count(&taken, picture_at(&taken, 0, 0), 3), SIDE * SIDE);
        picture_destroy(&taken);
    }

    props_destroy(&card, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiled_lighting_equals_a_loop_over_all_lights),
        cmocka_unit_test(it_does_so_with_msaa_too),
        cmocka_unit_test(the_heat_map_shows_a_light_only_in_the_tiles_whose_surfaces_it_reaches),
        cmocka_unit_test(every_light_shines_up_to_the_limit_and_the_dimmest_beyond_it_are_counted),
    };

    return test_exit_status(cmocka_run_group_tests(tests, open_rooms, close_rooms));
}
