/* Pictures of materials with maps. Most are held against a twin that gets the same look from plain numbers,
   or from the normals of its vertices. */

#include "render/support/props.h"

#include <stb_image_write.h>
#include <string.h>

enum {
    SIDE = 32,
    MAP_SIDE = 16,
};

/* A normal that leans right and a little up, and its texel. */
static const vec3 leaning = {0.6, 0.2863, 0.7490};
#define LEANING 0xCCA4DFFFU

#define WHITE 0xFFFFFFFFU

typedef struct painting {
    uint8_t pixels[4 * MAP_SIDE * MAP_SIDE];
    material_map map;
} painting;

static studio *room;

static int open_room(void **state)
{
    (void)state;
    room = studio_open(SIDE, SIDE, 1);
    return 0;
}

static const material_map *paint_halves(painting *canvas, uint32_t upper, uint32_t lower)
{
    for (uint32_t i = 0; i < sizeof canvas->pixels; i++)
        canvas->pixels[i] = (uint8_t)((i < sizeof canvas->pixels / 2 ? upper : lower) >> (24 - 8 * (i % 4)));

    canvas->map = (material_map){canvas->pixels, MAP_SIDE, MAP_SIDE, .is_clamped = true};
    return &canvas->map;
}

static view in_sunlight(void)
{
    view seen = view_of_card();

    seen.light.lamp = NO_LIGHT;
    seen.light.sun = (linear_color){2, 2, 2};
    seen.light.to_sun = (vec3){0.7, 0.4, 0.6};
    return seen;
}

/* Uses the prop up. */
static picture picture_of(prop thing, view seen)
{
    picture taken = picture_of_props(room, &seen, &thing, 1);

    props_destroy(&thing, 1);
    return taken;
}

typedef struct halves {
    uint32_t upper, lower;
} halves;

static halves halves_of(prop card, view seen)
{
    picture taken = picture_of(card, seen);
    halves colors = {picture_at(&taken, SIDE / 2, SIDE / 4), picture_at(&taken, SIDE / 2, 3 * SIDE / 4)};

    picture_destroy(&taken);
    return colors;
}

static halves card_of(material_desc material, view seen)
{
    return halves_of(prop_of(room, shape_card(0, 1), material), seen);
}

static vec3f leaning_between(vec3 right, vec3 up, vec3 out)
{
    return narrow(plus(plus(scaled(right, leaning.x), scaled(up, leaning.y)), scaled(out, leaning.z)));
}

static test_shape card_leaning_by(vec3 right, vec3 up)
{
    test_shape card = shape_card(0, 1);

    for (int i = 0; i < 6; i++)
        card.corners[i].normal = leaning_between(right, up, (vec3){0, 0, 1});

    return card;
}

/* Two squares that share the vertices between them, where the image is folded back if `is_folded`. */
static scree_mesh *strip_of(vec3 right, vec3 up, bool has_normals, bool is_folded)
{
    static const uint32_t indices[] = {0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4};
    vec3f positions[6], normals[6];
    float uvs[6][2];

    for (int i = 0; i < 6; i++) {
        vec3 at = {i % 3 - 1, i < 3 ? -1 : 1, 0};

        positions[i] = narrow(at);
        normals[i] = (vec3f){0, 0, 1};
        at.x = is_folded ? fabs(at.x) : at.x;
        uvs[i][0] = (float)dot(at, right);
        uvs[i][1] = (float)dot(at, up);
    }

    scree_mesh_desc desc = {.vertex_count = 6,
                            .triangle_count = 4,
                            .positions = positions,
                            .normals = has_normals ? normals : NULL,
                            .uvs = uvs,
                            .indices = indices};

    return scree_mesh_create(room->context, &desc, NULL);
}

static prop leaning_prop(scree_mesh *mesh)
{
    painting normals;
    material_desc desc = {.normal_map = paint_halves(&normals, LEANING, LEANING)};

    return (prop){.mesh = mesh, .materials = material_set_create(room->painter, &desc, 1, NULL)};
}

static uint32_t color_leaning_by(vec3 right, vec3 up)
{
    return halves_of(prop_of(room, card_leaning_by(right, up), (material_desc){0}), in_sunlight()).upper;
}

TEST(a_normal_map_follows_turned_and_mirrored_uvs_with_or_without_normals)
{
    static const vec3 axes[][2] = {{{1, 0, 0}, {0, 1, 0}},
                                   {{-1, 0, 0}, {0, 1, 0}},
                                   {{1, 0, 0}, {0, -1, 0}},
                                   {{0, 1, 0}, {1, 0, 0}},
                                   {{0.6, -0.8, 0}, {0.8, 0.6, 0}}};
    uint32_t last = 0;

    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        uint32_t expected = color_leaning_by(axes[i][0], axes[i][1]);

        for (int has_normals = 0; has_normals < 2; has_normals++) {
            prop strip = leaning_prop(strip_of(axes[i][0], axes[i][1], has_normals, false));
            picture taken = picture_of(strip, in_sunlight());

            assert_int_equal(picture_count(&taken, expected, 2), SIDE * SIDE);
            picture_destroy(&taken);
        }

        assert_that(color_distance(expected, last) > 6);
        last = expected;
    }
}

TEST(uvs_that_fold_back_at_shared_vertices_are_right_up_to_the_fold)
{
    vec3 right = {1, 0, 0}, left = {-1, 0, 0}, up = {0, 1, 0};
    picture taken = picture_of(leaning_prop(strip_of(right, up, true, true)), in_sunlight());

    assert_int_equal(picture_count(&taken, color_leaning_by(right, up), 2), SIDE * SIDE / 2);
    assert_int_equal(picture_count(&taken, color_leaning_by(left, up), 2), SIDE * SIDE / 2);
    picture_destroy(&taken);
}

TEST(a_normal_map_does_nothing_without_uvs)
{
    halves unmapped = halves_of(leaning_prop(strip_of((vec3){0}, (vec3){0}, true, false)), in_sunlight());

    assert_color(unmapped.upper, card_of((material_desc){0}, in_sunlight()).upper, 1);
}

/* Its facets are wide enough that their own tangents would show. */
static test_shape coarse_ring(void)
{
    return shape_torus(0.6, 0.35, 12, 12);
}

static test_shape leaning_ring(void)
{
    test_shape ring = coarse_ring();

    for (uint32_t i = 0; i < 3 * ring.triangle_count; i++) {
        vec3 out = widen(ring.corners[i].normal);
        vec3 east = unit(cross((vec3){0, 1, 0}, widen(ring.corners[i].position)));

        ring.corners[i].normal = leaning_between(east, cross(out, east), out);
    }

    return ring;
}

TEST(tangents_are_smooth_on_a_curved_mesh_and_turn_with_it)
{
    static const float rotations[][4] = {{0}, {0.5f, 0.5f, 0.5f, 0.5f}, {0.8f, 0, 0, 0.6f}, {0, 1, 0, 0}};

    for (size_t i = 0; i < COUNT_OF(rotations); i++) {
        prop mapped = leaning_prop(mesh_of_shape(room->context, coarse_ring()));
        prop twin = prop_of(room, leaning_ring(), (material_desc){0});

        memcpy(mapped.style.rotation, rotations[i], sizeof rotations[i]);
        memcpy(twin.style.rotation, rotations[i], sizeof rotations[i]);

        picture taken = picture_of(mapped, view_of_card()), expected = picture_of(twin, view_of_card());

        /* On the seam of its UVs, a tangent has triangles on one side only. */
        assert_in_range(picture_differences(&taken, &expected, 4), 0, 20);
        assert_int_equal(picture_differences(&taken, &expected, 8), 0);
        picture_destroy(&taken);
        picture_destroy(&expected);
    }
}

TEST(the_back_of_a_sheet_has_the_opposite_normal)
{
    painting normals;
    material_desc glass = {.color = 0xC8C8C8FE};
    view seen = in_sunlight();

    seen.camera.at.z = -5;
    seen.camera.forward.z = 1;
    seen.light.to_sun = scaled(seen.light.to_sun, -1);

    halves flat = card_of(glass, seen);
    halves twin = halves_of(prop_of(room, card_leaning_by((vec3){1, 0, 0}, (vec3){0, 1, 0}), glass), seen);

    glass.normal_map = paint_halves(&normals, LEANING, 0x8080FFFF);

    halves mapped = card_of(glass, seen);

    assert_color(mapped.upper, twin.upper, 2);
    assert_color(mapped.lower, flat.lower, 2);
    assert_that(color_distance(twin.upper, flat.upper) > 20);
}

TEST(vertices_with_tangents_keep_their_colours)
{
    test_shape card = shape_card(0, 1);
    painting normals;
    material_desc desc = {.color = WHITE, .normal_map = paint_halves(&normals, 0x8080FFFF, 0x8080FFFF)};

    card.has_colors = true;

    for (int i = 0; i < 6; i++)
        memcpy(card.corners[i].color, (uint8_t[]){0xB3, 0x00, 0x4C, 0xFF}, 4);

    assert_color(halves_of(prop_of(room, card, desc), view_of_card()).upper, 0xB3004CFF, 3);
}

TEST(bumps_too_small_to_see_dull_a_highlight)
{
    painting normals;
    material_desc metal = {.gloss = 0.8f, .metallic = 1, .repeats = 200};
    view seen = in_sunlight();

    seen.light.to_sun = (vec3){0, 0, 1};
    seen.light.sun = (linear_color){0.005f, 0.005f, 0.005f};

    int polished = brightness_of(card_of(metal, seen).upper);

    metal.normal_map = paint_halves(&normals, 0x80CCE5FF, 0x8033E5FF);
    normals.map.is_clamped = false;
    assert_that(brightness_of(card_of(metal, seen).upper) < polished / 2);
}

TEST(a_finish_map_multiplies_roughness_by_green_and_metal_by_blue)
{
    painting finish;
    material_desc mapped = {.color = 0xC08040FF, .gloss = 0.2f, .metallic = 0.9f};
    material_desc shiny = {.color = 0xC08040FF, .gloss = 1 - 0.8f * 0.6f, .metallic = 0.9f};
    material_desc dull = {.color = 0xC08040FF, .gloss = 0.2f, .metallic = 0.9f * 0.2f};

    mapped.finish_map = paint_halves(&finish, 0x0099FFFF, 0x00FF33FF);

    halves seen = card_of(mapped, in_sunlight());

    assert_color(seen.upper, card_of(shiny, in_sunlight()).upper, 1);
    assert_color(seen.lower, card_of(dull, in_sunlight()).lower, 1);
    assert_that(color_distance(seen.upper, seen.lower) > 10);
}

TEST(an_occlusion_map_dims_the_sky_by_red_and_leaves_the_sun)
{
    painting openness;
    material_desc desc = {.occlusion_map = paint_halves(&openness, 0x40FFFFFF, 0xFF0000FF)};
    view overcast = view_of_card();

    overcast.light.lamp = NO_LIGHT;
    overcast.light.sky = overcast.light.horizon = overcast.light.ground = (linear_color){1, 1, 1};

    halves shaded = card_of(desc, overcast), sunlit = card_of(desc, in_sunlight());

    assert_color(shaded.lower, card_of((material_desc){0}, overcast).lower, 1);
    assert_near(linear_channel(shaded.upper, 0) / linear_channel(shaded.lower, 0), 0.25, 0.01);
    assert_color(sunlit.upper, sunlit.lower, 0);
}

TEST(a_glow_map_or_else_the_colour_map_is_given_off_in_the_dark)
{
    painting light;
    const material_map *map = paint_halves(&light, 0xC06020FF, 0x000080FF);
    material_desc descs[] = {{.color = 0x00FF00FF, .glow = 1, .glow_map = map},
                             {.glow = 1, .color_map = map}};
    view dark = view_of_card();

    dark.light.lamp = NO_LIGHT;

    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        halves seen = card_of(descs[i], dark);

        assert_color(seen.upper, 0xC06020FF, 1);
        assert_color(seen.lower, 0x000080FF, 1);
    }

    assert_color(card_of((material_desc){.glow_map = map}, dark).upper, 0x000000FF, 0);
}

TEST(a_colour_map_multiplies_the_colour_and_repeats)
{
    painting colors;
    material_desc desc = {.color_map = paint_halves(&colors, 0xC06020FF, 0x2040A0FF)};

    assert_color(card_of(desc, view_of_card()).upper, 0xC06020FF, 1);

    desc.color = 0xFF00FFFF;
    desc.repeats = 1.75f;
    colors.map.is_clamped = false;
    assert_color(card_of(desc, view_of_card()).upper, 0x2000A0FF, 1);

    colors.map.is_clamped = true;
    assert_color(card_of(desc, view_of_card()).upper, 0xC00020FF, 1);
}

TEST(maps_that_are_turned_off_count_by_their_means)
{
    painting normals, finish, light;
    material_desc mapped = {.metallic = 1,
                            .glow = 0.2f,
                            .normal_map = paint_halves(&normals, LEANING, LEANING),
                            .finish_map = paint_halves(&finish, 0x00FFFFFF, 0x003300FF),
                            .glow_map = paint_halves(&light, WHITE, 0x000000FF)};
    material_desc plain = {
        .gloss = 0.4f, .metallic = 0.5f, .glow = 0.1f / (float)linear_channel(0xC8000000, 0)};
    view seen = in_sunlight();

    seen.turned_off = TECHNIQUE_MATERIAL_MAPS;

    halves unmapped = card_of(mapped, seen), expected = card_of(plain, seen);

    assert_color(unmapped.upper, expected.upper, 1);
    assert_color(unmapped.lower, expected.lower, 1);
}

typedef struct png_file {
    uint8_t bytes[1024];
    scree_texture texture;
} png_file;

static void keep_png(void *user, void *bytes, int size)
{
    png_file *file = user;

    assert_in_range(size, 1, sizeof file->bytes);
    memcpy(file->bytes, bytes, (size_t)size);
    file->texture = (scree_texture){".png", file->bytes, (size_t)size, .clamp_u = true, .clamp_v = true};
}

TEST(a_model_s_five_textures_look_as_the_same_pixels_do)
{
    painting paintings[5];
    png_file files[5];
    scree_model_material model = {
        .color = {1, 1, 1, 1}, .emissive = {0.5f, 0.5f, 0.5f}, .metallic = 1, .roughness = 1};
    material_desc own = {
        .metallic = 1,
        .glow = 0.5f,
        .color_map = paint_halves(&paintings[SCREE_TEXTURE_COLOR], 0xC06020FF, 0x2040A0FF),
        .finish_map = paint_halves(&paintings[SCREE_TEXTURE_METALLIC_ROUGHNESS], 0x0099FFFF, 0x00FF33FF),
        .normal_map = paint_halves(&paintings[SCREE_TEXTURE_NORMAL], 0x8080FFFF, LEANING),
        .occlusion_map = paint_halves(&paintings[SCREE_TEXTURE_OCCLUSION], WHITE, 0x404040FF),
        .glow_map = paint_halves(&paintings[SCREE_TEXTURE_EMISSIVE], 0x008000FF, 0x000000FF),
    };
    view seen = {.camera = view_of_card().camera};

    for (int kind = 0; kind < 5; kind++) {
        stbi_write_png_to_func(keep_png, &files[kind], MAP_SIDE, MAP_SIDE, 4, paintings[kind].pixels, 0);
        model.textures[kind] = &files[kind].texture;
    }

    halves from_files = card_of((material_desc){.model = &model}, seen), from_pixels = card_of(own, seen);

    assert_color(from_files.upper, from_pixels.upper, 0);
    assert_color(from_files.lower, from_pixels.lower, 0);
}

static scree_model_material model_with(png_file *file, int kind, uint32_t texel, float strength)
{
    scree_model_material model = {.color = {0.5f, 0.5f, 0.5f, 1}, .roughness = 1};
    painting canvas;

    stbi_write_png_to_func(keep_png, file, MAP_SIDE, MAP_SIDE, 4, paint_halves(&canvas, texel, texel)->pixels,
                           0);
    file->texture.strength = strength;
    model.textures[kind] = &file->texture;
    return model;
}

TEST(a_texture_s_strength_scales_a_lean_or_an_occlusion)
{
    static const struct {
        int kind;
        uint32_t texel, weakened;
    } cases[] = {{SCREE_TEXTURE_NORMAL, 0xE580CCFF, 0xC680EAFF},
                 {SCREE_TEXTURE_OCCLUSION, 0x000000FF, 0x808080FF}};
    view seen = {.camera = view_of_card().camera, .light.to_sun = {-0.5, 0, 0.6}};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        png_file files[3];
        scree_model_material models[] = {model_with(&files[0], cases[i].kind, cases[i].texel, 0.5f),
                                         model_with(&files[1], cases[i].kind, cases[i].weakened, 0),
                                         model_with(&files[2], cases[i].kind, cases[i].texel, 0)};
        uint32_t halved = card_of((material_desc){.model = &models[0]}, seen).upper;

        assert_color(halved, card_of((material_desc){.model = &models[1]}, seen).upper, 2);
        assert_that(color_distance(halved, card_of((material_desc){.model = &models[2]}, seen).upper) > 8);
    }
}

TEST(a_map_with_no_pixels_or_too_many_is_refused)
{
    static const uint8_t pixel[4] = {0};
    static const material_map bad[] = {
        {NULL, 1, 1, false}, {pixel, 0, 1, false}, {pixel, 65536, 65536, false}};

    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        scree_error error = {0};

        assert_null(
            material_set_create(room->painter, (material_desc[]){{0}, {.normal_map = &bad[i]}}, 2, &error));
        assert_non_null(strstr(error.message, "normal map of material 1"));
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }
}

TEST(nothing_is_left_behind)
{
    studio_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_normal_map_follows_turned_and_mirrored_uvs_with_or_without_normals,
                               open_room),
        cmocka_unit_test(uvs_that_fold_back_at_shared_vertices_are_right_up_to_the_fold),
        cmocka_unit_test(a_normal_map_does_nothing_without_uvs),
        cmocka_unit_test(tangents_are_smooth_on_a_curved_mesh_and_turn_with_it),
        cmocka_unit_test(the_back_of_a_sheet_has_the_opposite_normal),
        cmocka_unit_test(vertices_with_tangents_keep_their_colours),
        cmocka_unit_test(bumps_too_small_to_see_dull_a_highlight),
        cmocka_unit_test(a_finish_map_multiplies_roughness_by_green_and_metal_by_blue),
        cmocka_unit_test(an_occlusion_map_dims_the_sky_by_red_and_leaves_the_sun),
        cmocka_unit_test(a_glow_map_or_else_the_colour_map_is_given_off_in_the_dark),
        cmocka_unit_test(a_colour_map_multiplies_the_colour_and_repeats),
        cmocka_unit_test(maps_that_are_turned_off_count_by_their_means),
        cmocka_unit_test(a_model_s_five_textures_look_as_the_same_pixels_do),
        cmocka_unit_test(a_texture_s_strength_scales_a_lean_or_an_occlusion),
        cmocka_unit_test(a_map_with_no_pixels_or_too_many_is_refused),
        cmocka_unit_test(nothing_is_left_behind),
    };

    return RUN_TESTS(tests);
}
