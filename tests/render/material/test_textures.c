/* Pictures of models' textures. */

#include "core/context.h"
#include "render/support/props.h"

#include <stb_image.h>
#include <string.h>

#define BACKGROUND 0x102030FFU
#define RED 0xC02020FFU
#define GREEN 0x20C020FFU
#define BLUE 0x2020C0FFU
#define GREY 0x808080FFU

enum {
    TARGA_HEADER_SIZE = 18
};

/* All tests share one, since most of their time would go on making pipelines. */
static studio *room_of_size(uint32_t width, uint32_t height)
{
    static studio *room;

    if (!room)
        room = studio_open(width, height, 0);

    studio_resize(room, width, height);
    return room;
}

/* A Targa file of four quarters, given from the top left. It lasts as long as the arena. */
static scree_texture quartered(arena *files, uint32_t width, uint32_t height, const uint32_t quarters[4])
{
    size_t size = TARGA_HEADER_SIZE + (size_t)4 * width * height;
    uint8_t *file = arena_take_zeroed(files, size, 1);
    assert_that(file != NULL);

    uint8_t *pixel = file + TARGA_HEADER_SIZE;
    const uint8_t layout[] = {width & 255, (uint8_t)(width >> 8), height & 255, (uint8_t)(height >> 8), 32,
                              0x28};

    file[2] = 2;
    memcpy(file + 12, layout, sizeof layout);

    for (uint32_t i = 0; i < width * height; i++, pixel += 4) {
        uint32_t color = quarters[(i % width >= width / 2) + 2 * (i / width >= height / 2)];

        memcpy(pixel, (uint8_t[]){color >> 8 & 255, color >> 16 & 255, (uint8_t)(color >> 24), color & 255},
               4);
    }

    return (scree_texture){.extension = ".tga", .data = file, .size = size};
}

static scree_model_material white_with(const scree_texture *texture)
{
    return (scree_model_material){.color = {1, 1, 1, 1}, .roughness = 1, .textures = {texture}};
}

static picture picture_of_card(studio *room, const scree_model_material *model, float low_uv, float high_uv)
{
    prop card = prop_of(room, shape_card(low_uv, high_uv), (material_desc){.model = model});
    view seen = view_of_card();
    picture taken = picture_of_props(room, &seen, &card, 1);

    props_destroy(&card, 1);
    return taken;
}

/* Uses the picture up. */
static void check_quarters(picture taken, const uint32_t expected[4], int tolerance)
{
    for (uint32_t i = 0; i < 4; i++)
        assert_color(
            picture_at(&taken, taken.width * (1 + 2 * (i % 2)) / 4, taken.height * (1 + 2 * (i / 2)) / 4),
            expected[i], tolerance);

    picture_destroy(&taken);
}

TEST(images_of_mixed_sizes_show_the_right_way_up_in_one_set)
{
    static const uint32_t colors[] = {RED, GREEN, BLUE, GREY, RED, GREEN};

    studio *room = room_of_size(32, 32);
    arena files = {.memory = room->context->memory};
    scree_texture textures[] = {quartered(&files, 8, 8, colors), quartered(&files, 22, 600, colors + 1),
                                quartered(&files, 4500, 6, colors + 2)};
    scree_model_material models[] = {white_with(&textures[0]), white_with(&textures[1]),
                                     white_with(&textures[2])};
    material_desc descs[] = {{.model = &models[0]}, {.model = &models[1]}, {.model = &models[2]}};
    material_set *materials = material_set_create(room->painter, descs, 3, NULL);
    view seen = view_of_card();

    for (uint16_t i = 0; i < 3; i++) {
        test_shape shape = shape_card(0, 1);

        shape.materials[0] = shape.materials[1] = i;

        prop card = {.mesh = mesh_of_shape(room->context, shape), .materials = materials};

        check_quarters(picture_of_props(room, &seen, &card, 1), colors + i, 1);
        scree_mesh_release(card.mesh);
    }

    material_set_destroy(materials);
    arena_destroy(&files);
}

TEST(an_image_repeats_clamps_or_mirrors)
{
    studio *room = room_of_size(32, 32);
    arena files = {.memory = room->context->memory};
    scree_texture texture = quartered(&files, 16, 16, (uint32_t[]){RED, GREEN, BLUE, GREY});
    scree_model_material model = white_with(&texture);

    check_quarters(picture_of_card(room, &model, 1, 2), (uint32_t[]){RED, GREEN, BLUE, GREY}, 1);

    texture.clamp_u = true;
    check_quarters(picture_of_card(room, &model, 1, 2), (uint32_t[]){GREEN, GREEN, GREY, GREY}, 1);

    texture.mirror_v = true;
    check_quarters(picture_of_card(room, &model, -1, 0), (uint32_t[]){BLUE, BLUE, RED, RED}, 1);

    /* Between the middle four pixels it blends, unless it is told not to. */
    picture blended = picture_of_card(room, &model, 0.47f, 0.53f);

    assert_that(picture_count(&blended, RED, 1) < 16);
    picture_destroy(&blended);

    texture.nearest = true;
    check_quarters(picture_of_card(room, &model, 0.47f, 0.53f), (uint32_t[]){RED, GREEN, BLUE, GREY}, 1);

    /* From afar, black and white average in linear light. */
    texture = quartered(&files, 16, 16, (uint32_t[]){0xFF, 0xFFFFFFFF, 0xFFFFFFFF, 0xFF});
    check_quarters(picture_of_card(room, &model, 0, 200),
                   (uint32_t[]){0xBCBCBCFF, 0xBCBCBCFF, 0xBCBCBCFF, 0xBCBCBCFF}, 2);

    arena_destroy(&files);
}

TEST(alpha_is_ignored_cut_out_or_blended)
{
    studio *room = room_of_size(32, 32);
    arena files = {.memory = room->context->memory};
    scree_texture texture =
        quartered(&files, 16, 16, (uint32_t[]){RED, GREEN - 0xFF, BLUE - 0x50, GREY - 0xB0});
    scree_model_material model = white_with(&texture);

    check_quarters(picture_of_card(room, &model, 0, 1), (uint32_t[]){RED, GREEN, BLUE, GREY}, 1);

    model.alpha_mode = SCREE_ALPHA_MASK;
    model.alpha_cutoff = 0.5f;
    check_quarters(picture_of_card(room, &model, 0, 1), (uint32_t[]){RED, BACKGROUND, BLUE, BACKGROUND}, 1);

    model.alpha_mode = SCREE_ALPHA_BLEND;
    check_quarters(picture_of_card(room, &model, 0, 1), (uint32_t[]){RED, BACKGROUND, 0x1C20A3FF, 0x4A4D52FF},
                   5);

    arena_destroy(&files);
}

TEST(the_sun_shines_through_holes)
{
    studio *room = room_of_size(64, 64);
    arena files = {.memory = room->context->memory};
    scree_texture texture = quartered(&files, 16, 16, (uint32_t[]){RED, 0, RED, 0});
    scree_model_material model = white_with(&texture);

    model.alpha_mode = SCREE_ALPHA_MASK;
    model.alpha_cutoff = 0.5f;

    prop cards[] = {prop_of(room, shape_card(0, 1), (material_desc){0}),
                    prop_of(room, shape_card(0, 1), (material_desc){.model = &model})};
    view seen = view_of_card();

    /* The one with holes is behind the camera. */
    cards[1].style.at.z = 6;
    seen.light = (view_light){.to_sun = {0, 0, 1}};

    picture taken = picture_of_props(room, &seen, cards, 2);

    assert_that(brightness_of(picture_at(&taken, 48, 16)) > brightness_of(picture_at(&taken, 16, 16)) + 50);

    picture_destroy(&taken);
    props_destroy(cards, 2);
    arena_destroy(&files);
}

TEST(only_a_two_sided_material_has_a_back)
{
    studio *room = room_of_size(16, 16);
    view seen = view_of_card();

    seen.camera.at.z = -5;
    seen.camera.forward.z = 1;

    for (int variant = 0; variant < 3; variant++) {
        scree_model_material model = {.color = {0.5f, 0, 0, 1},
                                      .alpha_mode = variant == 1 ? SCREE_ALPHA_MASK : SCREE_ALPHA_OPAQUE,
                                      .alpha_cutoff = 0.5f,
                                      .double_sided = variant == 2};
        prop card = prop_of(room, shape_card(0, 1), (material_desc){.model = &model});
        picture taken = picture_of_props(room, &seen, &card, 1);

        assert_color(picture_at(&taken, 8, 8), model.double_sided ? 0xBC0000FF : BACKGROUND, 1);
        picture_destroy(&taken);
        props_destroy(&card, 1);
    }
}

TEST(a_model_may_give_off_more_than_white)
{
    studio *room = room_of_size(16, 16);
    scree_model_material model = {.color = {0, 0, 0, 1}, .emissive = {8, 4, 0}, .roughness = 1};
    prop card = prop_of(room, shape_card(0, 1), (material_desc){.model = &model});
    view seen = view_of_card();

    seen.exposure = 1.0 / 16;

    picture taken = picture_of_props(room, &seen, &card, 1);

    assert_near(linear_channel(picture_at(&taken, 8, 8), 0), 0.5, 0.01);
    assert_near(linear_channel(picture_at(&taken, 8, 8), 1), 0.25, 0.01);
    picture_destroy(&taken);
    props_destroy(&card, 1);
}

TEST(a_damaged_image_leaves_the_plain_colour)
{
    static const char cut_short[] =
        "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\4\0\0\0\4\x08\x02\0\0\0CRC.\0\0\1\0IDATx";
    static const char enormous[] = "P6 30000 30000 255 ...";
    static const uint32_t plain[] = {0xBC0000FF, 0xBC0000FF, 0xBC0000FF, 0xBC0000FF};

    const scree_texture textures[] = {{.data = cut_short, .size = sizeof cut_short},
                                      {.data = enormous, .size = sizeof enormous},
                                      {.data = "not an image", .size = 12},
                                      {0}};
    studio *room = room_of_size(16, 16);

    for (int i = 0; i < 4; i++) {
        const scree_texture *bad = &textures[i];
        scree_model_material model = {.color = {0.5f, 0, 0, 1},
                                      .emissive = {1, 1, 1},
                                      .metallic = 1,
                                      .textures = {bad, bad, bad, bad, bad}};

        check_quarters(picture_of_card(room, &model, 0, 1), plain, 1);
    }
}

TEST(bad_materials_are_refused_by_number)
{
    static const material_desc bad[] = {
        {.pattern = PATTERN_COUNT}, {.gloss = NAN}, {.repeats = -1}, {.glow = INFINITY}};

    studio *room = room_of_size(4, 4);
    scree_error error = {0};

    for (int i = 0; i < 4; i++) {
        assert_null(material_set_create(room->painter, (material_desc[]){{0}, bad[i]}, 2, &error));
        assert_int_equal(error.element, 1);
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }

    assert_null(material_set_create(room->painter, bad, 0, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
}

TEST(a_set_fails_cleanly_wherever_memory_runs_out)
{
    studio *room = room_of_size(4, 4);
    arena files = {.memory = room->context->memory};
    scree_texture texture = quartered(&files, 200, 200, (uint32_t[]){RED, GREEN, BLUE, GREY});
    scree_model_material model = white_with(&texture);
    material_desc descs[] = {{.model = &model}, {.pattern = PATTERN_GRID}};
    material_set *materials = NULL;
    uint64_t passed = 0;

    for (; !materials; passed++) {
        scree_error error = {0};

        test_allocator_refuse_after(&room->allocator, passed);
        materials = material_set_create(room->painter, descs, 2, &error);
        test_allocator_stop_refusing(&room->allocator);
        assert_error(&error, materials ? SCREE_OK : SCREE_OUT_OF_MEMORY);
    }

    prop card = {.mesh = mesh_of_shape(room->context, shape_card(0, 1)), .materials = materials};
    view seen = view_of_card();

    assert_that(passed > 3);
    studio_resize(room, 32, 32);
    check_quarters(picture_of_props(room, &seen, &card, 1), (uint32_t[]){RED, GREEN, BLUE, GREY}, 1);

    props_destroy(&card, 1);
    arena_destroy(&files);
}

#ifdef HAS_FILE_FORMATS

/* The pixel of a file at a UV, read without the renderer. */
static uint32_t color_in_file(const scree_texture *texture, double u, double v)
{
    int width = 0, height = 0, channels = 0;
    uint8_t *pixels = stbi_load_from_memory(texture->data, (int)texture->size, &width, &height, &channels, 4);

    assert_that(pixels != NULL);

    picture image = {(uint32_t)width, (uint32_t)height, pixels};
    uint32_t color = picture_at(&image, (uint32_t)(u * width), (uint32_t)((1 - v) * height));

    stbi_image_free(pixels);
    return color;
}

/* Its texture is a chart of colours, in which a wrong way up finds another one. */
TEST(a_real_model_shows_its_texture_as_its_file_has_it)
{
    test_path path = test_data_path("models/kaykit-dungeon/crates_stacked.gltf.glb");
    studio *room = room_of_size(16, 16);
    scree_model *model =
        scree_model_read(room->context, &(scree_source){.path = path.text}, NULL, NULL, NULL);
    scree_model_data held;
    scree_mesh_data mesh;

    assert_ok(scree_model_get_data(model, &held, NULL));
    assert_ok(scree_mesh_get_data(held.mesh, &mesh, NULL));

    prop crates = {.mesh = held.mesh,
                   .materials = material_set_create(room->painter,
                                                    &(material_desc){.model = held.materials[0]}, 1, NULL)};
    const scree_texture *texture = held.materials[0]->textures[SCREE_TEXTURE_COLOR];

    for (uint32_t triangle = 0; triangle < mesh.triangle_count; triangle += mesh.triangle_count / 5) {
        vec3 corners[3], middle = {0}, uv = {0};

        for (uint32_t k = 0; k < 3; k++) {
            const float *at = &mesh.positions[3 * mesh.indices[3 * triangle + k]];
            const float *mapped = &mesh.uvs[2 * mesh.indices[3 * triangle + k]];

            corners[k] = (vec3){at[0], at[1], at[2]};
            middle = plus(middle, scaled(corners[k], 1.0 / 3));
            uv = plus(uv, (vec3){mapped[0] / 3, mapped[1] / 3, 0});
        }

        vec3 normal = unit(area_vector(corners[0], corners[1], corners[2]));
        view seen = view_of_card();

        seen.camera = (view_camera){
            .at = plus(middle, scaled(normal, 0.001)), .forward = scaled(normal, -1), .near = 0.0005};

        picture taken = picture_of_props(room, &seen, &crates, 1);

        assert_color(picture_at(&taken, 8, 8), color_in_file(texture, uv.x, uv.y), 14);
        picture_destroy(&taken);
    }

    material_set_destroy(crates.materials);
    scree_model_destroy(model);
}

#endif

TEST(nothing_is_left_behind)
{
    studio_close(room_of_size(1, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_of_mixed_sizes_show_the_right_way_up_in_one_set),
        cmocka_unit_test(an_image_repeats_clamps_or_mirrors),
        cmocka_unit_test(alpha_is_ignored_cut_out_or_blended),
        cmocka_unit_test(the_sun_shines_through_holes),
        cmocka_unit_test(only_a_two_sided_material_has_a_back),
        cmocka_unit_test(a_model_may_give_off_more_than_white),
        cmocka_unit_test(a_damaged_image_leaves_the_plain_colour),
        cmocka_unit_test(bad_materials_are_refused_by_number),
        cmocka_unit_test(a_set_fails_cleanly_wherever_memory_runs_out),
#ifdef HAS_FILE_FORMATS
        cmocka_unit_test(a_real_model_shows_its_texture_as_its_file_has_it),
#endif
        cmocka_unit_test(nothing_is_left_behind),
    };

    return RUN_TESTS(tests);
}
