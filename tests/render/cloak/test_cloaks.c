/* Pictures of cloaked things, before a wall of four colours. Nothing else is as red as they are. */

#include "render/support/props.h"

#include <string.h>

enum {
    SIDE = 64,
    MOST_DRAWS = 16,
};

typedef enum paint {
    RED,
    GREEN,
    BLUE,
    CYAN,
    DARK,
    YELLOW,
    RED_GLASS,
    PAINT_COUNT,
} paint;

typedef struct scene {
    view seen;
    prop draws[MOST_DRAWS];
    uint32_t count;
} scene;

static studio *room;
static scree_mesh *ball, *block;
static material_set *paints[PAINT_COUNT];

static draw_style *add(scene *set, scree_mesh *mesh, paint color, vec3 at, double scale, float cloak)
{
    assert_that(set->count < MOST_DRAWS);
    set->draws[set->count] = (prop){mesh, paints[color], {.at = at, .scale = scale, .cloak = cloak}};
    return &set->draws[set->count++].style;
}

/* The camera is 6 before the origin, and the wall 6 behind it. The wall's colours meet a little off the axis.
 */
static scene scene_along(vec3 forward)
{
    scene set = {.seen = view_of_card()};

    set.seen.camera = (view_camera){.at = scaled(forward, -6), .forward = forward, .field_of_view = 0.6};
    set.seen.camera.up = forward.y == 0 ? (vec3){0, 1, 0} : (vec3){1, 0, 0};
    set.seen.turned_off = TECHNIQUE_BLOOM;

    camera_lens lens = camera_lens_of(&set.seen.camera, SIDE, SIDE);

    for (int i = 0; i < 4; i++) {
        vec3 aside = plus(scaled(lens.right, i & 1 ? 10.9 : -9.1), scaled(lens.up, i & 2 ? 10.9 : -9.1));

        add(&set, block, (paint)(GREEN + i), plus(scaled(forward, 16), aside), 10, 0);
    }

    return set;
}

static scene usual_scene(void)
{
    return scene_along((vec3){0, 0, -1});
}

static picture picture_of_scene(const scene *set)
{
    return picture_of_props(room, &set->seen, set->draws, set->count);
}

static uint32_t count_red(const picture *taken)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t color = picture_at(taken, i % SIDE, i / SIDE);

        count += color >> 24 > (color >> 16 & 255) + 40;
    }

    return count;
}

/* Those with at least half of the wall's green light, a count that blurring does not change. */
static uint32_t count_green(const picture *taken)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        count += (picture_at(taken, i % SIDE, i / SIDE) >> 16 & 255) > 0x90;

    return count;
}

static uint32_t red_in(const scene *set)
{
    picture taken = picture_of_scene(set);
    uint32_t count = count_red(&taken);

    picture_destroy(&taken);
    return count;
}

static uint32_t differences_between(const scene *a, const scene *b, int tolerance)
{
    picture first = picture_of_scene(a), second = picture_of_scene(b);
    uint32_t count = picture_differences(&first, &second, tolerance);

    picture_destroy(&first);
    picture_destroy(&second);
    return count;
}

static void assert_same_at(const picture *a, const picture *b, const view *seen, vec3 point)
{
    assert_color(color_seen_at(a, seen, point), color_seen_at(b, seen, point), 12);
}

TEST(a_cloak_magnifies_what_is_behind_it_through_each_face_of_its_cube)
{
    static const vec3 ways[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};

    for (int face = 0; face < 6; face++) {
        scene set = scene_along(ways[face]);
        camera_lens lens = camera_lens_of(&set.seen.camera, SIDE, SIDE);
        picture bare = picture_of_scene(&set);

        add(&set, ball, RED, (vec3){0}, 1.4, 1);

        picture taken = picture_of_scene(&set);

        assert_int_equal(studio_count_passes(room, "cloak cube"), 1);
        assert_int_equal(count_red(&taken), 0);

        for (int i = 0; i < 4; i++) {
            vec3 aside = plus(scaled(lens.right, i & 1 ? 0.8 : -0.4), scaled(lens.up, i & 2 ? 0.8 : -0.4));

            assert_same_at(&taken, &bare, &set.seen, aside);
        }

        /* The borders have moved outwards by about a pixel, so the green side has grown. */
        assert_in_range(picture_differences(&taken, &bare, 40), 40, 300);
        assert_that(count_green(&taken) > count_green(&bare) + 20);

        picture_destroy(&bare);
        picture_destroy(&taken);
    }
}

TEST(a_cube_shows_what_is_hidden_from_the_camera)
{
    scene set = usual_scene();

    add(&set, ball, RED, (vec3){0, 0, -5}, 1.05, 0);
    add(&set, ball, YELLOW, (vec3){0, 0, 3}, 0.3, 0);
    assert_int_equal(red_in(&set), 0);

    add(&set, ball, BLUE, (vec3){0}, 1.4, 1);
    assert_that(red_in(&set) > 20);
}

TEST(what_is_just_behind_a_cloak_stays_in_its_place_and_what_is_before_it_is_untouched)
{
    const vec3 behind = {-1, -0.3, -1.9}, before = {0.3, 0, 3};
    scene set = usual_scene();

    add(&set, block, RED, behind, 0.35, 0);
    add(&set, block, YELLOW, before, 0.15, 0);

    picture bare = picture_of_scene(&set);

    add(&set, ball, BLUE, (vec3){0}, 1.4, 1);

    picture taken = picture_of_scene(&set);
    uint32_t yellow = color_seen_at(&bare, &set.seen, before);

    assert_same_at(&taken, &bare, &set.seen, behind);
    assert_in_range(count_red(&taken), count_red(&bare) * 2 / 3, count_red(&bare) * 2);
    assert_int_equal(picture_count(&taken, yellow, 0), picture_count(&bare, yellow, 0));

    picture_destroy(&bare);
    picture_destroy(&taken);
}

TEST(a_cloak_shows_the_sky_or_the_background_where_nothing_is_behind_it)
{
    for (int has_sky = 0; has_sky < 2; has_sky++) {
        scene bare = {.seen = {.camera = {.at = {0, -4, 4}, .forward = {0, 1, -1}, .field_of_view = 0.6}}};

        bare.seen.background = has_sky ? 0 : 0x306090FF;

        scene cloaked = bare;

        add(&cloaked, ball, RED, (vec3){0}, 1.4, 1);
        assert_in_range(differences_between(&bare, &cloaked, has_sky ? 50 : 0), 0,
                        has_sky ? SIDE * SIDE / 20 : 0);
    }
}

TEST(a_cloak_bends_a_sky_map)
{
    float pixels[16][32][3] = {0};

    /* Blue, but green in the quarter of the sky that lies above the horizon on one side. */
    for (int i = 0; i < 16 * 32; i++)
        pixels[i / 32][i % 32][i / 32 < 8 && i % 32 < 16 ? 1 : 2] = 0.5f;

    sky_map *sky = sky_map_from_pixels(room->painter, pixels[0][0], 32, 16, NULL);
    scene bare = {.seen = {.camera = {.at = {0, 0, 4}}, .light = {.sky_map = sky, .sun = NO_LIGHT}}},
          set = bare;

    add(&set, ball, RED, (vec3){0.4, 0.4, 0}, 1.4, 1);
    assert_that(differences_between(&bare, &set, 8) > 40);
    assert_that(differences_between(&bare, &set, 100) < 40);
    sky_map_destroy(sky);
}

TEST(a_thing_fades_steadily_with_no_jump_at_either_end)
{
    scene plain = usual_scene(), set = plain, vanished = plain;
    draw_style *style = add(&set, ball, RED, (vec3){0}, 1.4, 0.001f);

    add(&plain, ball, RED, (vec3){0}, 1.4, 0);
    add(&vanished, ball, RED, (vec3){0}, 1.4, 1);

    double whole = red_in(&plain);

    assert_in_range(differences_between(&set, &plain, 8), 0, 10);

    for (int i = 1; i < 5; i++) {
        style->cloak = (float)i / 5;
        assert_near(red_in(&set) / whole, 1 - style->cloak, 0.12);
    }

    style->cloak = 0.999f;
    assert_in_range(differences_between(&set, &vanished, 24), 0, 10);
}

TEST(glass_fades_too)
{
    scene plain = usual_scene(), set = plain;
    draw_style *style = add(&set, ball, RED_GLASS, (vec3){0}, 1.4, 0.001f);

    add(&plain, ball, RED_GLASS, (vec3){0}, 1.4, 0);
    assert_that(red_in(&plain) > 1000);
    assert_in_range(differences_between(&set, &plain, 8), 0, 10);

    style->cloak = 1;
    assert_int_equal(red_in(&set), 0);
}

/* At low quality one of the two has no cube. */
static void assert_overlap_is_right(double far_size)
{
    scene set = usual_scene(), swapped = set;
    draw_style *far = add(&set, ball, RED, (vec3){0.2, 0, -2.5}, far_size, 0.5f);
    uint32_t alone = red_in(&set);
    draw_style *near = add(&set, ball, RED, (vec3){0, 0, 1}, 1.1, 1);

    assert_in_range(red_in(&set), alone * 2 / 3, alone * 2);

    add(&swapped, ball, RED, near->at, near->scale, near->cloak);
    add(&swapped, ball, RED, far->at, far->scale, far->cloak);
    assert_int_equal(differences_between(&set, &swapped, 0), 0);

    far->cloak = 1;
    assert_int_equal(red_in(&set), 0);

    /* The solid patches of the nearer are the same with and without the other behind them. */
    near->cloak = 0.5f;

    uint32_t with_far = red_in(&set);

    far->at.z = 100;
    assert_near(with_far, red_in(&set), 0.05 * with_far);
}

/* Each is on a border between two of the wall's colours, which it moves. */
static void assert_a_crowd_is_right(int cubes)
{
    scene bare = usual_scene(), set = bare;

    for (int i = 0; i < 6; i++) {
        double along = (i % 3 - 1.4) * 0.95;

        add(&set, ball, RED, i < 3 ? (vec3){along, 0.62, 0} : (vec3){0.62, along, 0}, 0.4 + 0.01 * i, 1);
    }

    assert_int_equal(red_in(&set), 0);
    assert_int_equal(studio_count_passes(room, "cloak cube"), cubes);

    picture plain = picture_of_scene(&bare), taken = picture_of_scene(&set);

    for (uint32_t i = bare.count; i < set.count; i++) {
        vec3 at = set.draws[i].style.at;
        int greatest = 0;

        for (int step = -8; step <= 8; step++) {
            vec3 point = plus(at, (vec3){0.03 * step, 0.03 * step, 0});
            int change = color_distance(color_seen_at(&plain, &set.seen, point),
                                        color_seen_at(&taken, &set.seen, point));

            greatest = change > greatest ? change : greatest;
        }

        assert_that(greatest > 30);
    }

    assert_in_range(picture_differences(&plain, &taken, 40), 20, 300);
    picture_destroy(&plain);
    picture_destroy(&taken);
}

TEST(cloaks_stay_right_where_they_overlap_and_where_they_outnumber_one_cube)
{
    assert_overlap_is_right(1);
    assert_overlap_is_right(2.2);
    assert_a_crowd_is_right(1);
}

TEST(a_cloak_bends_light_without_perspective)
{
    scene bare = usual_scene();

    bare.seen.camera.flat_height = 6;

    scene set = bare;

    add(&set, ball, RED, (vec3){0}, 2, 1);
    assert_int_equal(red_in(&set), 0);
    assert_in_range(differences_between(&set, &bare, 40), 40, 300);
}

TEST(fog_behind_a_cloak_is_not_cut_off)
{
    scene set = usual_scene();
    nebula_desc fog = {
        .at = {0, 0, -4}, .radii = {9, 9, 2}, .density = 0.3, .glow = {1, 0, 0}, .is_uniform = true};
    uint32_t colors[2];

    for (int has_cloak = 0; has_cloak < 2; has_cloak++) {
        renderer_begin(room->painter, &set.seen);
        draw_nebula(room->painter, &fog);

        if (has_cloak)
            draw_mesh(room->painter, ball, paints[BLUE], &(draw_style){.cloak = 1});

        picture taken = studio_take(room);

        colors[has_cloak] = color_seen_at(&taken, &set.seen, (vec3){0});
        picture_destroy(&taken);
    }

    assert_that(colors[0] >> 24 > 150);
    assert_color(colors[1], colors[0], 1);
}

TEST(cloaks_stay_right_where_they_overlap_and_where_they_outnumber_three_cubes)
{
    assert_ok(renderer_set_quality(room->painter, QUALITY_HIGH, 0, NULL));
    assert_overlap_is_right(1);
    assert_overlap_is_right(2.2);
    assert_a_crowd_is_right(3);
}

TEST(the_passes_run_only_while_something_in_view_is_cloaked)
{
    scene set = usual_scene();
    draw_style *hull = add(&set, ball, RED, (vec3){0}, 1, 0),
               *wing = add(&set, block, RED, (vec3){1, 0, 0}, 0.3, 0);
    uint32_t plain = red_in(&set);
    bool has_two_cubes = renderer_get_stats(room->painter).quality > QUALITY_MEDIUM;

    assert_int_equal(studio_count_passes(room, "cloak"), 0);

    hull->cloak = wing->cloak = 1;
    assert_int_equal(red_in(&set), 0);
    assert_int_equal(studio_count_passes(room, "cloak cube"), has_two_cubes ? 2 : 1);
    assert_int_equal(studio_count_passes(room, "cloak solids"), 0);

    hull->cloak_group = wing->cloak_group = 7;
    assert_int_equal(red_in(&set), 0);
    assert_int_equal(studio_count_passes(room, "cloak cube"), 1);

    set.seen.turned_off |= TECHNIQUE_CLOAK;
    assert_int_equal(red_in(&set), plain);
    assert_int_equal(studio_count_passes(room, "cloak"), 0);

    set.seen.turned_off &= ~(uint32_t)TECHNIQUE_CLOAK;
    hull->at.z = wing->at.z = 20;
    assert_int_equal(red_in(&set), 0);
    assert_int_equal(studio_count_passes(room, "cloak"), 0);
}

TEST(at_low_quality_cloaks_are_right_with_no_cube)
{
    assert_ok(renderer_set_quality(room->painter, QUALITY_LOW, 0, NULL));
    assert_overlap_is_right(1);
    assert_a_crowd_is_right(0);
}

static int open_room(void **state)
{
    static const uint32_t colors[PAINT_COUNT] = {0xC80000FF, 0x00C800FF, 0x0000C8FF, 0x00C8C8FF,
                                                 0x202020FF, 0xC8C800FF, 0xC80000E0};

    (void)state;
    room = studio_open(SIDE, SIDE, 0);
    assert_ok(renderer_set_quality(room->painter, QUALITY_MEDIUM, 1, NULL));
    ball = mesh_of_shape(room->context, shape_sphere(1, 32));
    block = mesh_of_shape(room->context, shape_box((vec3){-1, -1, -1}, (vec3){1, 1, 1}));

    for (int i = 0; i < PAINT_COUNT; i++)
        paints[i] = material_set_create(room->painter, &(material_desc){.color = colors[i]}, 1, NULL);

    return 0;
}

static int close_room(void **state)
{
    (void)state;

    for (int i = 0; i < PAINT_COUNT; i++)
        material_set_destroy(paints[i]);

    scree_mesh_release(ball);
    scree_mesh_release(block);
    studio_close(room);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cloak_magnifies_what_is_behind_it_through_each_face_of_its_cube),
        cmocka_unit_test(a_cube_shows_what_is_hidden_from_the_camera),
        cmocka_unit_test(what_is_just_behind_a_cloak_stays_in_its_place_and_what_is_before_it_is_untouched),
        cmocka_unit_test(a_cloak_shows_the_sky_or_the_background_where_nothing_is_behind_it),
        cmocka_unit_test(a_cloak_bends_a_sky_map),
        cmocka_unit_test(a_thing_fades_steadily_with_no_jump_at_either_end),
        cmocka_unit_test(glass_fades_too),
        cmocka_unit_test(cloaks_stay_right_where_they_overlap_and_where_they_outnumber_one_cube),
        cmocka_unit_test(a_cloak_bends_light_without_perspective),
        cmocka_unit_test(fog_behind_a_cloak_is_not_cut_off),
        cmocka_unit_test(cloaks_stay_right_where_they_overlap_and_where_they_outnumber_three_cubes),
        cmocka_unit_test(the_passes_run_only_while_something_in_view_is_cloaked),
        cmocka_unit_test(at_low_quality_cloaks_are_right_with_no_cube),
    };

    return test_exit_status(cmocka_run_group_tests(tests, open_room, close_room));
}
