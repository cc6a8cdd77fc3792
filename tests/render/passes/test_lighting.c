/* Pictures of opaque surfaces under the sun, the sky and the lamp. */

#include "render/support/props.h"

#include <string.h>

#define BACKGROUND 0x102030FFU

static test_shape unit_box(void)
{
    return shape_box((vec3){-1, -1, -1}, (vec3){1, 1, 1});
}

static uint32_t middle_of(studio *room, const view *seen, const prop *props, uint32_t count)
{
    picture taken = picture_of_props(room, seen, props, count);
    uint32_t color = picture_at(&taken, taken.width / 2, taken.height / 2);

    picture_destroy(&taken);
    return color;
}

static void check_sides(studio *room, const prop *box)
{
    view seen = {.camera = {.at = {4, 3, 4}, .forward = {-4, -3, -4}},
                 .light = {.to_sun = {1, 0.3, -0.4}, .has_no_shadows = true},
                 .background = BACKGROUND};
    picture taken = picture_of_props(room, &seen, box, 1);
    int facing = brightness_of(color_seen_at(&taken, &seen, (vec3){1, 0, 0}));
    int grazed = brightness_of(color_seen_at(&taken, &seen, (vec3){0, 1, 0}));
    int shaded = brightness_of(color_seen_at(&taken, &seen, (vec3){0, 0, 1}));

    assert_that(facing > grazed + 15 && grazed > shaded + 15 && shaded > 50);
    picture_destroy(&taken);
}

TEST(a_side_is_the_brighter_the_more_it_faces_the_sun)
{
    studio *room = studio_open(64, 64, 0);
    prop box = prop_of(room, unit_box(), (material_desc){0});
    scree_mesh_data data;

    check_sides(room, &box);

    /* Normals turn with a mesh. */
    box.style = (draw_style){.rotation = {0, 0.70710678f, 0, 0.70710678f}};
    check_sides(room, &box);

    /* One without normals gets its triangles'. */
    assert_ok(scree_mesh_get_data(box.mesh, &data, NULL));
    scree_mesh_desc bare = {.vertex_count = data.vertex_count,
                            .triangle_count = data.triangle_count,
                            .positions = data.positions,
                            .indices = data.indices};
    prop faceted = {.mesh = scree_mesh_create(room->context, &bare, NULL), .materials = box.materials};

    check_sides(room, &faceted);

    scree_mesh_release(faceted.mesh);
    props_destroy(&box, 1);
    studio_close(room);
}

TEST(colours_come_from_the_material_the_vertices_and_the_tint)
{
    studio *room = studio_open(16, 16, 0);
    test_shape painted = shape_card(0, 1);
    view seen = view_of_card();

    painted.has_colors = true;
    for (uint32_t i = 0; i < 3 * painted.triangle_count; i++)
        memcpy(painted.corners[i].color, (uint8_t[]){0x30, 0xA0, 0x60, 0xFF}, 4);

    prop cards[] = {prop_of(room, shape_card(0, 1), (material_desc){.color = 0xC06020FF}),
                    prop_of(room, painted, (material_desc){.color = 0xFFFFFFFF}),
                    prop_of(room, shape_card(0, 1), (material_desc){.color = 0x2080C0FF, .glow = 1}),
                    prop_of(room, shape_card(0, 1), (material_desc){.is_hidden = true})};

    assert_color(middle_of(room, &seen, &cards[0], 1), 0xC06020FF, 1);
    assert_color(middle_of(room, &seen, &cards[1], 1), 0x30A060FF, 2);
    assert_color(middle_of(room, &seen, &cards[3], 1), BACKGROUND, 0);

    cards[0].style.tint = 0x4040B0FF;
    assert_color(middle_of(room, &seen, &cards[0], 1), 0x4040B0FF, 2);

    /* At its reach the lamp is half as bright: 0xBC is a half in sRGB. */
    cards[0].style.tint = 0xFFFFFFFF;
    seen.light.lamp_reach = 5;
    assert_color(middle_of(room, &seen, &cards[0], 1), 0xBCBCBCFF, 2);

    /* Only what glows shows in the dark. */
    seen.light.lamp = (linear_color){0};
    assert_color(middle_of(room, &seen, &cards[0], 1), 0x000000FF, 0);
    assert_color(middle_of(room, &seen, &cards[2], 1), 0x2080C0FF, 1);

    /* At the fog's distance half of the green is hidden. */
    seen.background = 0xFFFFFFFF;
    seen.light.fog_distance = 5;
    assert_near(middle_of(room, &seen, &cards[0], 1) >> 16 & 255, 0xBC, 2);

    props_destroy(cards, 4);
    studio_close(room);
}

TEST(any_background_comes_out_exactly)
{
    studio *room = studio_open(4, 4, 0);
    view seen = view_of_card();

    for (uint32_t level = 0; level < 86; level++) {
        seen.background = level << 24 | (level + 85) << 16 | (level + 170) << 8 | (255 - level);
        assert_color(middle_of(room, &seen, NULL, 0), seen.background, 0);
    }

    studio_close(room);
}

/* The pixels that are neither the card's nor the background's. */
static uint32_t count_edge_pixels(uint32_t samples)
{
    studio *room = studio_open(64, 64, samples);
    test_shape tilted = shape_turned(shape_moved(shape_card(0, 1), 0.5, (vec3){0}), (vec3){0, 0, 1}, 0.3);
    prop card = prop_of(room, tilted, (material_desc){.color = 0xC0C0C0FF});
    view seen = view_of_card();
    picture taken = picture_of_props(room, &seen, &card, 1);
    uint32_t between = 64 * 64 - picture_count(&taken, 0xC0C0C0FF, 1) - picture_count(&taken, BACKGROUND, 0);

    picture_destroy(&taken);
    props_destroy(&card, 1);
    studio_close(room);
    return between;
}

TEST(edges_are_anti_aliased)
{
    /* The card's rim is 128 pixels long. */
    assert_in_range(count_edge_pixels(0), 80, 170);
    assert_int_equal(count_edge_pixels(1), 0);
}

TEST(the_sun_stands_in_a_blue_sky_where_the_light_comes_from)
{
    studio *room = studio_open(96, 96, 0);
    view seen = {.camera = {.forward = {0, 0.5, -1}, .field_of_view = 1.4},
                 .light = {.to_sun = {0.4, 0.7, -1}}};
    picture taken = picture_of_props(room, &seen, NULL, 0);
    uint32_t blue = 0;

    assert_color(color_seen_at(&taken, &seen, seen.light.to_sun), 0xFFFFFFFF, 2);
    assert_that(picture_count(&taken, 0xFFFFFFFF, 2) < 100);

    for (uint32_t x = 0; x < taken.width; x++)
        blue += (picture_at(&taken, x, 0) >> 8 & 255) > (picture_at(&taken, x, 0) >> 24) + 40;

    assert_that(blue > taken.width / 4);
    picture_destroy(&taken);
    studio_close(room);
}

TEST(a_wireframe_shows_the_edges_that_are_in_sight)
{
    studio *room = studio_open(64, 64, 0);
    prop cards[] = {prop_of(room, shape_card(0, 1), (material_desc){0}),
                    prop_of(room, shape_card(0, 1), (material_desc){0})};
    view seen = view_of_card();

    cards[0].style.has_wireframe = true;
    cards[1].style.at.z = 0.5;

    picture wired = picture_of_props(room, &seen, cards, 1),
            covered = picture_of_props(room, &seen, cards, 2);

    assert_that(brightness_of(picture_at(&wired, 20, 43)) < 0xC8 - 30);
    assert_color(picture_at(&wired, 20, 20), 0xC8C8C8FF, 1);
    assert_int_equal(picture_count(&covered, 0xC8C8C8FF, 1), 64 * 64);

    picture_destroy(&wired);
    picture_destroy(&covered);
    props_destroy(cards, 2);
    studio_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_side_is_the_brighter_the_more_it_faces_the_sun),
        cmocka_unit_test(colours_come_from_the_material_the_vertices_and_the_tint),
        cmocka_unit_test(any_background_comes_out_exactly),
        cmocka_unit_test(edges_are_anti_aliased),
        cmocka_unit_test(the_sun_stands_in_a_blue_sky_where_the_light_comes_from),
        cmocka_unit_test(a_wireframe_shows_the_edges_that_are_in_sight),
    };

    return RUN_TESTS(tests);
}
