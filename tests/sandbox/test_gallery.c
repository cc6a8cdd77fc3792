/* The gallery in the shell: its switches, its exhibits, and the files that are dropped on it. */

#include "io/support/files.h"
#include "render/support/studio.h"
#include "sandbox/gallery/exhibits.h"
#include "sandbox/shell/shell.h"

enum {
    WIDTH = 96,
    HEIGHT = 54,
    PLAIN_CHANGE = 6, /* in a channel */
};

static const sandbox_settings settings = {.scene = GALLERY_SCENE,
                                          .size = {WIDTH, HEIGHT},
                                          .chosen.quality = QUALITY_LOW,
                                          .has_no_overlay = true,
                                          .validate = true};

/* One for all of the tests, as a renderer takes long to start. */
static shell app;

static void play(input controls, double seconds)
{
    scree_error error = {0};

    app.overlay.notice_seconds = 0;
    shell_follow_commands(&app, &controls);
    shell_update(&app, &controls, seconds, &error);
    assert_no_error(&error);
}

static void press(int key)
{
    input controls = {0};

    controls.held[key] = controls.pressed[key] = true;
    play(controls, 0);
}

static void let_time_pass(double seconds)
{
    for (int i = 0; i < 20; i++)
        play((input){0}, seconds / 20);
}

static picture take(void)
{
    picture taken = {WIDTH, HEIGHT, test_allocate(WIDTH * HEIGHT, 4)};
    scree_error error = {0};

    app.overlay.notice_seconds = 0;
    shell_draw(&app, settings.size, taken.pixels, &error);
    assert_no_error(&error);
    return taken;
}

/* Destroys the picture. */
static uint32_t changes_since(picture before, int tolerance)
{
    picture after = take();
    uint32_t count = picture_differences(&before, &after, tolerance);

    picture_destroy(&before);
    picture_destroy(&after);
    return count;
}

static void walk_to(const char *name)
{
    const gallery_exhibit *wanted = gallery_exhibits;

    while (strcmp(wanted->name, name) != 0)
        assert_true(++wanted < gallery_exhibits + GALLERY_EXHIBIT_COUNT);

    for (int i = 0; i < GALLERY_EXHIBIT_COUNT && !strstr(app.overlay.status, wanted->caption); i++)
        press(KEY_RIGHT_BRACKET);

    assert_contains(app.overlay.status, wanted->caption);
}

static const char *exhibit_for(uint32_t bit)
{
    switch (bit) {
    case TECHNIQUE_AREA_LIGHTS:
        return "lamps";
    case TECHNIQUE_IMAGE_LIGHT:
        return "materials";
    case TECHNIQUE_MATERIAL_MAPS:
        return "maps";
    case TECHNIQUE_SHADOWS:
    case TECHNIQUE_SOFT_SHADOWS:
        return "shadows";
    case TECHNIQUE_PARTICLES:
    case TECHNIQUE_SOFT_PARTICLES:
        return "particles";
    case TECHNIQUE_BOLTS:
        return "bolts";
    case TECHNIQUE_NEBULAE:
        return "nebula";
    case TECHNIQUE_CLOAK:
        return "cloak";
    case TECHNIQUE_SKINNING:
        return "figure";
    default:
        return "lights";
    }
}

TEST(each_key_changes_the_picture_but_that_of_the_light_tiles)
{
    let_time_pass(2.4);

    for (const picture_switch *each = picture_switches; each->key; each++) {
        walk_to(exhibit_for(each->bit));

        picture before = take();
        uint32_t were_on = app.overlay.switched_on;
        bool keeps_picture = each->bit == TECHNIQUE_LIGHT_TILES;

        press(*each->key);

        uint32_t changes = changes_since(before, keeps_picture ? 1 : PLAIN_CHANGE);

        if (keeps_picture ? changes > 0 : changes < 10)
            fail_msg("the key for %s changed %u pixels", each->title, changes);

        assert_int_equal(app.overlay.switched_on, were_on ^ each->bit);
        press(*each->key);
        assert_int_equal(switches_that_are_on(&app.chosen, app.shared.painter), were_on);
    }
}

TEST(without_turns_off_what_the_keys_do)
{
    for (const picture_switch *each = picture_switches; each->key; each++) {
        picture_choices named = {0}, by_key = {0};
        input controls = {0};

        if (!each->name || each->bit == SWITCH_MSAA)
            continue;

        controls.pressed[(uint8_t)*each->key] = true;
        assert_true(choose_to_do_without(&named, each->name));
        assert_ok(follow_switch_keys(&by_key, app.shared.painter, &controls, NULL));
        assert_int_equal(named.turned_off, by_key.turned_off);
    }

    picture_choices several = {0};

    assert_true(choose_to_do_without(&several, "cloak,msaa,bloom"));
    assert_int_equal(several.turned_off, TECHNIQUE_CLOAK | TECHNIQUE_BLOOM);
    assert_int_equal(several.samples, 1);
}

TEST(a_pause_stops_all_that_moves)
{
    walk_to("all");

    picture moving = take();

    let_time_pass(0.5);
    assert_true(changes_since(moving, PLAIN_CHANGE) > 50);

    picture paused = take();

    press(KEY_SPACE);
    let_time_pass(0.5);
    assert_int_equal(changes_since(paused, PLAIN_CHANGE), 0);
    press(KEY_SPACE);
}

TEST(saving_says_that_there_is_nothing_to_save_and_flips_no_switch)
{
    input controls = {0};

    controls.held[KEY_CONTROL] = controls.held['S'] = controls.pressed['S'] = true;
    play(controls, 0);
    assert_contains(app.overlay.notice, "nothing to save");
    assert_int_equal(app.chosen.turned_off, 0);
}

TEST(a_dropped_sky_surrounds_the_gallery_and_a_bad_one_leaves_it)
{
    /* Two pixels of green. */
    static const char green[] =
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x02\x80\x02\x80\x02\x80\x02\x80";

    walk_to("sky");
    play((input){.dropped_path = scratch_text("green.hdr", green).text}, 0);
    assert_contains(app.overlay.notice, "Opened");

    picture under_green = take();
    uint32_t corner = picture_at(&under_green, 0, 0);

    assert_true((corner >> 16 & 255) > (corner >> 24) + 60);

    play((input){.dropped_path = scratch_text("bad.hdr", "#?RADIANCE").text}, 0);
    assert_true(app.overlay.notice_is_failure);
    assert_contains(app.overlay.notice, "bad.hdr");
    assert_int_equal(changes_since(under_green, 1), 0);
}

/* One triangle, far from the origin and tiny, which a clip turns over in two seconds. */
static const char spinner[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
    "\"nodes\":[{\"name\":\"blade\",\"mesh\":0,\"translation\":[9,9,9],\"scale\":[0.01,0.01,0.01]}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
    "\"materials\":[{\"emissiveFactor\":[1,0,0],\"pbrMetallicRoughness\":{\"baseColorFactor\":[0,0,0,1]}}],"
    "\"animations\":[{\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"rotation\"}}],"
    "\"samplers\":[{\"input\":1,\"output\":2}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
    "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":2,\"type\":\"SCALAR\"},"
    "{\"bufferView\":0,\"byteOffset\":44,\"componentType\":5126,\"count\":2,\"type\":\"VEC4\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":76}],"
    "\"buffers\":[{\"uri\":\"spinner.bin\",\"byteLength\":76}]}";

static uint32_t count_red_pixels(void)
{
    picture taken = take();
    uint32_t count = picture_count(&taken, 0xF00000FF, 90);

    picture_destroy(&taken);
    return count;
}

TEST(a_dropped_model_is_fitted_to_the_plinth_and_plays_its_clip)
{
    static const float numbers[] = {-1, 0, 0, 1, 0, 0, 0, 2, 0, 0, 2, 0, 0, 0, 1, 1, 0, 0, 0};

    scratch_file("spinner.bin", numbers, sizeof numbers);
    play((input){.dropped_path = scratch_text("spinner.gltf", spinner).text}, 0);
    assert_contains(app.overlay.notice, "Opened");
    assert_int_equal(app.shown, GALLERY_SCENE);
    walk_to("figure");

    uint32_t upright = count_red_pixels();

    assert_in_range(upright, 400, 1000);
    let_time_pass(1);
    assert_true(count_red_pixels() < upright / 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_changes_the_picture_but_that_of_the_light_tiles),
        cmocka_unit_test(without_turns_off_what_the_keys_do),
        cmocka_unit_test(a_pause_stops_all_that_moves),
        cmocka_unit_test(saving_says_that_there_is_nothing_to_save_and_flips_no_switch),
        cmocka_unit_test(a_dropped_model_is_fitted_to_the_plinth_and_plays_its_clip),
        cmocka_unit_test(a_dropped_sky_surrounds_the_gallery_and_a_bad_one_leaves_it),
    };
    scree_error error = {0};
    scree_status status = shell_start(&app, &settings, NULL, &error);
    int exit_status = status == SCREE_OK ? RUN_TESTS(tests) : EXIT_FAILURE;

    if (shell_stop(&app, &settings, status, &error) == SCREE_OK)
        return exit_status;

    say("%s", error.message);
    return EXIT_FAILURE;
}
