/* Where each dialect of Quake map puts a texture, and the images that give textures their sizes. */

#include "io/support/images.h"
#include "io/support/scenes.h"

#include <math.h>

#define BRUSH_DEF(FACES) WORLD("{ brushDef {\n" FACES "} }\n")
#define SLOPE "( 16 0 0 ) ( 10 0 8 ) ( 16 1 0 ) "
#define MATRIX "( ( 0.5 0.25 3 ) ( -0.125 2 5 ) ) a"

static const vec3 corner = {16, 32, 8};

/* All is in the map's axes. Gives a vertex's UV from the top left of its texture, as a map counts. */
static scree_vec2 uv_at(const read_scene *read, vec3 normal, vec3 point)
{
    level_triangles triangles = triangles_of(read->world);
    scree_vec2 uv = {NAN, NAN};

    for (uint32_t i = 0; i < 3 * triangles.count; i++) {
        const level_triangle *triangle = &triangles.items[i / 3];

        if (dot(triangle->normals[0], unit((vec3){normal.x, normal.z, -normal.y})) > 0.999 &&
            length_of(minus(triangle->corners[i % 3], (vec3){point.x, point.z, -point.y})) < 1e-4)
            uv = (scree_vec2){triangle->uvs[i % 3].x, 1 - triangle->uvs[i % 3].y};
    }

    free(triangles.items);
    return uv;
}

static void assert_uv(scree_vec2 uv, double across, double down)
{
    assert_near(uv.x, across, 1e-5);
    assert_near(uv.y, down, 1e-5);
}

static void assert_pixel(scree_vec2 uv, double across, double down)
{
    assert_uv(uv, across / 64, down / 64);
}

TEST(a_standard_texture_is_projected_along_the_nearest_axis)
{
    const read_scene *read = scene_of(WORLD(BLOCK("a 3 5 0 2 -4")), NULL);

    assert_pixel(uv_at(read, (vec3){0, 0, 1}, corner), 16 / 2.0 + 3, 32 / 4.0 + 5);
    assert_pixel(uv_at(read, (vec3){0, 0, -1}, (vec3){16, 32, 0}), 16 / 2.0 + 3, 32 / 4.0 + 5);
    assert_pixel(uv_at(read, (vec3){1, 0, 0}, corner), 32 / 2.0 + 3, 8 / 4.0 + 5);
    assert_pixel(uv_at(read, (vec3){-1, 0, 0}, (vec3){0, 32, 8}), 32 / 2.0 + 3, 8 / 4.0 + 5);
    assert_pixel(uv_at(read, (vec3){0, 1, 0}, corner), 16 / 2.0 + 3, 8 / 4.0 + 5);
}

TEST(a_standard_texture_turns_before_it_is_scaled)
{
    const read_scene *read = scene_of(WORLD(BLOCK("a 0 0 30 2 0")), NULL);
    double cosine = sqrt(0.75), sine = 0.5;

    assert_pixel(uv_at(read, (vec3){0, 0, 1}, corner), (16 * cosine + 32 * sine) / 2,
                 16 * sine - 32 * cosine);
    assert_pixel(uv_at(read, (vec3){1, 0, 0}, corner), (32 * cosine + 8 * sine) / 2, 32 * sine - 8 * cosine);
}

TEST(at_45_degrees_z_comes_before_x_and_x_before_y)
{
    const read_scene *read =
        scene_of(WORLD("{\n" BLOCK_FACES("a" PLAIN) "( 16 0 4 ) ( 12 0 8 ) ( 16 1 4 ) a" PLAIN "}"), NULL);

    assert_pixel(uv_at(read, (vec3){1, 0, 1}, (vec3){12, 32, 8}), 12, -32);

    read =
        scene_of(WORLD("{\n" BLOCK_FACES("a" PLAIN) "( 16 28 0 ) ( 16 28 1 ) ( 12 32 0 ) a" PLAIN "}"), NULL);
    assert_pixel(uv_at(read, (vec3){1, 1, 0}, (vec3){12, 32, 8}), 32, -8);
}

TEST(a_valve_texture_follows_its_own_axes_and_not_its_angle)
{
    const read_scene *read = scene_of(WORLD(BLOCK("a [ 0.6 0.8 0 3 ] [ 0 0.5 -1 5 ] 77 2 4")), NULL);

    assert_pixel(uv_at(read, (vec3){0, 0, 1}, corner), (0.6 * 16 + 0.8 * 32) / 2 + 3, (16 - 8) / 4.0 + 5);
}

static void assert_matrix_of(scree_vec2 uv, double level, double down)
{
    assert_uv(uv, 0.5 * level + 0.25 * down + 3, -0.125 * level + 2 * down + 5);
}

TEST(a_brush_def_texture_lies_in_its_face)
{
    const read_scene *read = scene_of(BRUSH_DEF(BLOCK_FACES(MATRIX) SLOPE MATRIX "\n"), NULL);
    const vec3 top = {10, 32, 8};

    assert_matrix_of(uv_at(read, (vec3){0, 0, 1}, top), 32, 10);
    assert_matrix_of(uv_at(read, (vec3){0, 0, -1}, (vec3){16, 32, 0}), 32, -16);
    assert_matrix_of(uv_at(read, (vec3){0, 1, 0}, top), -10, -8);
    assert_matrix_of(uv_at(read, (vec3){-1, 0, 0}, (vec3){0, 32, 8}), -32, -8);
    assert_matrix_of(uv_at(read, (vec3){0.8, 0, 0.6}, top), 32, 0.6 * 10 - 0.8 * 8);
}

TEST(textures_scale_with_the_level)
{
    const read_scene *read =
        scene_of(WORLD(BLOCK("a 3 5 0 1 1")), &(scree_scene_read_desc){.scale = 1 / 32.0});

    assert_near(world_info_of(read->world).amount, BLOCK_VOLUME / 32768.0, 1e-12);
    assert_pixel(uv_at(read, (vec3){0, 0, 1}, scaled(corner, 1 / 32.0)), 16 + 3, -32 + 5);
}

static const read_scene *with_textures(const char *text)
{
    return scene_of(text, &(scree_scene_read_desc){.textures = scratch_path("").text});
}

static uint32_t grey(int x, int y)
{
    return (uint32_t)(x + y) * 0x01010100 | 0xFF;
}

/* Each is 256 by 16. */
static void write_images(void)
{
    const uint8_t jpeg[] = {0xFF, 0xD8, 0xFF, 0xC4, 0, 4, 9, 9, 0xFF, 0xFF, 0xC2, 0, 11, 8, 0, 16, 1, 0, 1};
    const uint8_t tga[18] = {[2] = 10, [13] = 1, [14] = 16};
    const uint8_t bmp[26] = {'B', 'M', [19] = 1, [22] = 0xF0, 0xFF, 0xFF, 0xFF};
    const uint8_t wal[100] = {[33] = 1, [36] = 16};
    const uint8_t pcx[128] = {0x0A, [8] = 255, [10] = 15};

    write_image("wall.png", 256, 16, grey, PLAIN_PNG);
    write_image("#lava1.png", 256, 16, grey, PLAIN_PNG);
    scratch_file("photo.jpeg", jpeg, sizeof jpeg);
    scratch_file("SHOUT.TGA", tga, sizeof tga);
    scratch_file("paint.bmp", bmp, sizeof bmp);
    scratch_file("floor.wal", wal, sizeof wal);
    scratch_file("old.pcx", pcx, sizeof pcx);
    scratch_file("cut.jpg", jpeg, sizeof jpeg - 3);
    scratch_text("words.png", "not an image, though it has the name of one");
}

TEST(an_image_in_the_folder_gives_a_texture_its_size)
{
    const char *const cases[][2] = {
        {WORLD(BLOCK("WALL" PLAIN)), ".png"},     {WORLD(BLOCK("*lava1" PLAIN)), ".png"},
        {WORLD(BLOCK("photo" PLAIN)), ".jpg"},    {WORLD(BLOCK("shout" PLAIN)), ".tga"},
        {WORLD(BLOCK("a\\paint" PLAIN)), ".bmp"}, {WORLD(BLOCK("e1u1/floor" PLAIN)), NULL},
        {WORLD(BLOCK("old" PLAIN)), NULL},
    };

    write_images();

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const read_scene *read = with_textures(cases[i][0]);
        const scree_texture *image = read->data.materials[0]->textures[SCREE_TEXTURE_COLOR];

        assert_uv(uv_at(read, (vec3){0, 0, 1}, corner), 16 / 256.0, -32 / 16.0);
        assert_string_equal(image ? image->extension : "", cases[i][1] ? cases[i][1] : "");
        assert_int_equal(read->report.warning_count, 0);
    }

    assert_uv(
        uv_at(with_textures(BRUSH_DEF(BLOCK_FACES("( ( 1 0 0 ) ( 0 1 0 ) ) wall"))), (vec3){0, 0, 1}, corner),
        32, 16);
}

TEST(textures_without_a_readable_image_are_counted)
{
    write_images();

    const read_scene *read = with_textures(WORLD(CAPPED_BLOCK("cut" PLAIN, "words" PLAIN) BOX(
        0, 0, 0, 1, 1, 1, "clip") BOX(0, 0, 0, 1, 1, 1, "../wall")));

    assert_int_equal(read->report.warning_count, 1);
    assert_int_equal(warning_count(&read->report, "the first is `cut`"), 3);
    assert_pixel(uv_at(read, (vec3){0, 0, 1}, corner), 16, -32);
}

TEST(a_folder_of_textures_must_be_one)
{
    scree_source source = text_source(small_level_map);
    scree_error error = {0};

    scree_scene_read(shared_context(), &source,
                     &(scree_scene_read_desc){.textures = scratch_path("absent").text}, NULL, &error);
    assert_contains(error.message, "absent` is not a folder");
    assert_error(&error, SCREE_FILE_ERROR);
}

TEST(a_fence_is_cut_out_by_its_alpha)
{
    assert_int_equal(scene_of(WORLD(BLOCK("{fence" PLAIN)), NULL)->data.materials[0]->alpha_mode,
                     SCREE_ALPHA_MASK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_standard_texture_is_projected_along_the_nearest_axis),
        cmocka_unit_test(a_standard_texture_turns_before_it_is_scaled),
        cmocka_unit_test(at_45_degrees_z_comes_before_x_and_x_before_y),
        cmocka_unit_test(a_valve_texture_follows_its_own_axes_and_not_its_angle),
        cmocka_unit_test(a_brush_def_texture_lies_in_its_face),
        cmocka_unit_test(textures_scale_with_the_level),
        cmocka_unit_test(an_image_in_the_folder_gives_a_texture_its_size),
        cmocka_unit_test(textures_without_a_readable_image_are_counted),
        cmocka_unit_test(a_folder_of_textures_must_be_one),
        cmocka_unit_test(a_fence_is_cut_out_by_its_alpha),
    };

    return RUN_TESTS(tests);
}
