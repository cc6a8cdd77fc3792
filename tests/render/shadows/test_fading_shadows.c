/* The shadows of things that are partly cloaked. The casters are out of view. */

#include "render/support/sundial.h"

#include "render/shadows/shadow_plan.h"

#define TOLERANCE 0.02

enum {
    MOST_SLABS = MOST_FADING_CASTERS + 1
};

/* A floor, and then copies of a slab of side 2. */
typedef struct slab_scene {
    studio *room;
    view seen;
    prop props[1 + MOST_SLABS];
} slab_scene;

static void open_scene(slab_scene *scene)
{
    scene->room = studio_open(96, 96, 1);
    scene->seen = view_of_floor(1, 6);
    scene->props[0] = floor_in(scene->room);
    scene->props[1] =
        prop_of(scene->room, shape_box((vec3){-1, -0.01, -1}, (vec3){1, 0, 1}), (material_desc){0});
}

static void close_scene(slab_scene *scene)
{
    props_destroy(scene->props, 2);
    studio_close(scene->room);
}

/* They are numbered from 1. Its shadow's middle is at (x, 0, 0). */
static draw_style *place_slab(slab_scene *scene, uint32_t number, double x, double height, float cloak)
{
    scene->props[number] = scene->props[1];
    scene->props[number].style = (draw_style){.at = {x, height, height}, .cloak = cloak};
    return &scene->props[number].style;
}

static sunlight light_under(slab_scene *scene, uint32_t slab_count)
{
    return sunlight_on(scene->room, &scene->seen, scene->props, 1 + slab_count);
}

/* At x = -1, 0 and 1, and in the open. */
static void check_light(slab_scene *scene, uint32_t slab_count, double left, double middle, double right)
{
    sunlight light = light_under(scene, slab_count);

    assert_near(sunlight_seen_at(&light, &scene->seen, (vec3){-1, 0, 0}), left, TOLERANCE);
    assert_near(sunlight_seen_at(&light, &scene->seen, (vec3){0, 0, 0}), middle, TOLERANCE);
    assert_near(sunlight_seen_at(&light, &scene->seen, (vec3){1, 0, 0}), right, TOLERANCE);
    assert_near(sunlight_seen_at(&light, &scene->seen, (vec3){0, 0, 2}), 1, TOLERANCE);
    sunlight_destroy(&light);
}

TEST(a_shadow_fades_with_the_cloak_and_its_pass_runs_only_meanwhile)
{
    slab_scene scene;
    open_scene(&scene);

    for (int quarters = 0; quarters <= 4; quarters++) {
        float cloak = (float)quarters / 4;

        place_slab(&scene, 1, -0.5, 6, cloak);
        check_light(&scene, 1, cloak, cloak, 1);
        assert_int_equal(studio_has_run(scene.room, "fading shadows"), quarters > 0 && quarters < 4);
        assert_true(studio_has_run(scene.room, "shadows"));
    }

    /* With nothing solid to cast one. */
    scene.props[0].style.casts_no_shadow = true;
    place_slab(&scene, 1, -0.5, 6, 0.5f);
    check_light(&scene, 1, 0.5, 0.5, 1);
    assert_false(studio_has_run(scene.room, "shadows"));

    scene.props[1].style.casts_no_shadow = true;
    check_light(&scene, 1, 1, 1, 1);
    assert_false(studio_has_run(scene.room, "fading shadows"));

    place_slab(&scene, 1, -0.5, 6, 0.5f);
    scene.seen.turned_off |= TECHNIQUE_CLOAK;
    check_light(&scene, 1, 0, 0, 1);

    scene.seen.turned_off |= TECHNIQUE_SHADOWS;
    check_light(&scene, 1, 1, 1, 1);
    assert_false(studio_has_run(scene.room, "shadows"));
    close_scene(&scene);
}

TEST(overlapping_shadows_multiply_whichever_caster_is_nearer_the_sun)
{
    static const float cloaks[][2] = {{0.9f, 0.3f}, {0.5f, 0.5f}, {0.8f, 0}, {1, 0.4f}};
    slab_scene scene;
    open_scene(&scene);

    for (int i = 0; i < 8; i++) {
        float left = cloaks[i / 2][0], right = cloaks[i / 2][1];

        place_slab(&scene, 1, -0.5, i % 2 ? 6 : 9, left);
        place_slab(&scene, 2, 0.5, i % 2 ? 9 : 6, right);
        check_light(&scene, 2, left, left * right, right);
    }

    /* The parts of one thing dim the light once. */
    place_slab(&scene, 1, -0.5, 6, 0.5f)->cloak_group = 7;
    place_slab(&scene, 2, 0.5, 9, 0.5f)->cloak_group = 7;
    check_light(&scene, 2, 0.5, 0.5, 0.5);
    close_scene(&scene);
}

TEST(a_penumbra_keeps_its_shape_as_the_cloak_sets_in)
{
    slab_scene scene;
    open_scene(&scene);

    scene.seen.light.sun_radius = 0.04;
    place_slab(&scene, 1, 0, 6, 0);

    sunlight solid = light_under(&scene, 1);

    place_slab(&scene, 1, 0, 6, 0.001f);

    sunlight fading = light_under(&scene, 1);

    assert_near(sunlight_seen_at(&fading, &scene.seen, (vec3){1, 0, 0}), 0.5, 0.15);

    for (uint32_t y = 0; y < scene.room->height; y++) {
        for (uint32_t x = 0; x < scene.room->width; x++)
            assert_near(sunlight_at_pixel(&fading, x, y), sunlight_at_pixel(&solid, x, y), 0.1);
    }

    sunlight_destroy(&solid);
    sunlight_destroy(&fading);
    close_scene(&scene);
}

TEST(of_too_many_fading_things_the_furthest_casts_no_shadow)
{
    slab_scene scene;
    open_scene(&scene);

    place_slab(&scene, 1, 0.5, 30, 0.5f);

    for (uint32_t i = 2; i < MOST_SLABS; i++)
        place_slab(&scene, i, 5, 6 + 0.1 * i, 0.5f);

    place_slab(&scene, MOST_SLABS, -0.5, 6, 0.25f);
    check_light(&scene, MOST_SLABS - 1, 1, 0.5, 0.5);
    check_light(&scene, MOST_SLABS, 0.25, 0.25, 1);
    close_scene(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_fades_with_the_cloak_and_its_pass_runs_only_meanwhile),
        cmocka_unit_test(overlapping_shadows_multiply_whichever_caster_is_nearer_the_sun),
        cmocka_unit_test(a_penumbra_keeps_its_shape_as_the_cloak_sets_in),
        cmocka_unit_test(of_too_many_fading_things_the_furthest_casts_no_shadow),
    };

    return RUN_TESTS(tests);
}
