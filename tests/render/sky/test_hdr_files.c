/* Radiance pictures in each coding and order, and damaged ones. */

#include "render/sky/hdr_file.h"
#include "render/support/panoramas.h"
#include "support/allocator.h"
#include "support/scratch.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

#define HEADER "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"

/* A grey pixel whose value is its mantissa. */
#define GREY(byte) byte byte byte "\x88"

/* One scanline of 8, in runs within each channel: red counts up, green is 7, and blue is 3 and then 9. */
#define CODED              \
    "\2\2\0\10"            \
    "\10\1\2\3\4\5\6\7\10" \
    "\x88\7"               \
    "\x84\3\x84\11"        \
    "\x88\x88"

typedef struct file_bytes {
    const char *bytes;
    size_t size;
} file_bytes;

#define BYTES(literal) ((file_bytes){literal, sizeof(literal) - 1})

/* Its pixels are to be freed, and are NULL after a failure. */
static test_panorama read_path(const char *path, scree_error *error)
{
    test_allocator allocator = {0};
    scree_context_desc counted = test_allocator_desc(&allocator, 1);
    arena memory = {.memory = heap_open(&counted)};
    test_panorama read = {0};

    if (hdr_read(path, &memory, &read.sky, error) == SCREE_OK) {
        size_t size = sizeof(float) * 3 * read.sky.width * read.sky.height;

        read.sky.pixels = read.pixels = memcpy(test_allocate(size, 1), read.sky.pixels, size);
    }

    arena_destroy(&memory);
    heap_close(memory.memory);
    assert_nothing_leaked(&allocator);
    return read;
}

static test_panorama read_whole(file_bytes file, uint32_t width, uint32_t height)
{
    scree_error error = {0};
    test_panorama read = read_path(scratch_file("sky.hdr", file.bytes, file.size).text, &error);

    assert_no_error(&error);
    assert_that(read.pixels && read.sky.width == width && read.sky.height == height);
    return read;
}

static void assert_reds(file_bytes file, uint32_t width, uint32_t height, const float *reds)
{
    test_panorama read = read_whole(file, width, height);

    for (size_t i = 0; i < (size_t)width * height; i++)
        assert_near(read.pixels[3 * i], reds[i], 0);

    free(read.pixels);
}

static void assert_refused(file_bytes file, scree_status code, const char *words)
{
    scree_error error = {0};

    free(read_path(scratch_file("bad.hdr", file.bytes, file.size).text, &error).pixels);

    if (!strstr(error.message, "bad.hdr: ") || !strstr(error.message, words))
        fail_with("\"%s\" lacks the file's name or \"%s\"", error.message, words);

    assert_error(&error, code);
}

TEST(a_flat_pixel_is_its_mantissas_times_a_power_of_two)
{
    file_bytes file = BYTES(HEADER "-Y 1 +X 3\n\x80\x40\x20\x81"
                                   "\xFF\xFF\xFF\0"
                                   "\xFF\0\0\xFF");
    const float expected[] = {1, 0.5f, 0.25f, 0, 0, 0, 0xFFp119f, 0, 0};
    test_panorama read = read_whole(file, 3, 1);

    assert_memory_equal(read.pixels, expected, sizeof expected);
    free(read.pixels);
}

TEST(each_channel_may_have_runs_and_scanlines_may_differ_in_their_coding)
{
    test_panorama read = read_whole(BYTES(HEADER "-Y 3 +X 8\n" CODED GREY("\5") "\1\1\1\7" CODED), 8, 3);

    for (uint32_t x = 0; x < 8; x++) {
        vec3 coded = {x + 1, 7, x < 4 ? 3 : 9};

        assert_near(length_of(minus(panorama_pixel(&read.sky, x, 0), coded)), 0, 0);
        assert_near(length_of(minus(panorama_pixel(&read.sky, x, 1), (vec3){5, 5, 5})), 0, 0);
        assert_near(length_of(minus(panorama_pixel(&read.sky, x, 2), coded)), 0, 0);
    }

    free(read.pixels);
}

TEST(a_repeat_after_a_repeat_counts_in_256s)
{
    float reds[520];

    for (int i = 0; i < 520; i++)
        reds[i] = i < 1 + 3 + 512 ? 5 : 6;

    assert_reds(BYTES(HEADER "-Y 1 +X 520\n" GREY("\5") "\1\1\1\3\1\1\1\2" GREY("\6") "\1\1\1\3"), 520, 1,
                reds);
}

#define SIX GREY("\2") GREY("\3") GREY("\4") GREY("\5") GREY("\6") GREY("\7")

TEST(pixels_may_come_in_any_order)
{
    assert_reds(BYTES(HEADER "-Y 2 +X 3\n" SIX), 3, 2, (float[]){2, 3, 4, 5, 6, 7});
    assert_reds(BYTES(HEADER "+Y 2 +X 3\n" SIX), 3, 2, (float[]){5, 6, 7, 2, 3, 4});
    assert_reds(BYTES(HEADER "-Y 2 -X 3\n" SIX), 3, 2, (float[]){4, 3, 2, 7, 6, 5});
    assert_reds(BYTES(HEADER "+X 3 -Y 2\n" SIX), 3, 2, (float[]){2, 4, 6, 3, 5, 7});
    assert_reds(BYTES(HEADER "-X 3 +Y 2\n" SIX), 3, 2, (float[]){7, 5, 3, 6, 4, 2});
}

TEST(headers_are_read_as_programs_write_them)
{
    const file_bytes files[] = {
        BYTES("#?RGBE\n\n-Y 1 +X 1\n" GREY("\5")),
        BYTES("#?RADIANCE\r\nFORMAT= 32-bit_rle_rgbe \r\n\r\n-Y  1  +X  1\r\n" GREY("\5")),
        BYTES(
            "#?RADIANCE\n# A comment that goes on for longer than the part of a line that the reader keeps.\n"
            "GAMMA=1\nEXPOSURE=2\nPRIMARIES=0 0 0 0 0 0 0 0\n\n-Y 1 +X 1\n" GREY("\5") "and more"),
    };

    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_reds(files[i], 1, 1, (float[]){5});
}

TEST(what_another_program_wrote_is_read_to_its_precision)
{
    test_panorama drawn = even_panorama(300, (vec3){0.2, 0.4, 0.9});
    test_path path = scratch_path("other.hdr");

    for (size_t i = 0; i < (size_t)3 * 300 * 40; i++)
        drawn.pixels[i] = 0.01f * (float)(i % 97 + 1);

    panorama_add_disc(&drawn, (vec3){1, 0, 0}, 0.1, (vec3){90000, 70000, 50000});
    assert_true(stbi_write_hdr(path.text, 300, 150, 3, drawn.pixels));

    test_panorama read = read_path(path.text, NULL);
    assert_that(read.pixels && read.sky.width == 300 && read.sky.height == 150);

    for (uint32_t i = 0; i < 300 * 150; i++) {
        vec3 expected = panorama_pixel(&drawn.sky, i % 300, i / 300);
        vec3 miss = minus(panorama_pixel(&read.sky, i % 300, i / 300), expected);

        assert_that(largest_magnitude(miss) <= largest_magnitude(expected) / 128);
    }

    free(read.pixels);
    free(drawn.pixels);
}

TEST(a_file_that_is_cut_anywhere_is_refused)
{
    const char start[] = HEADER "-Y 2 +X 8\n";
    file_bytes whole = BYTES(HEADER "-Y 2 +X 8\n" CODED GREY("\5") "\1\1\1\6" GREY("\6"));

    free(read_whole(whole, 8, 2).pixels);

    for (size_t size = 0; size < whole.size; size++) {
        const char *words = size < 2               ? "not a Radiance picture"
                            : size < strlen(start) ? "ends within its header"
                                                   : "of 2 is cut short";

        assert_refused((file_bytes){whole.bytes, size}, SCREE_BAD_DATA, words);
    }
}

TEST(damage_is_named)
{
    static char endless[70000] = "#?";

    assert_refused(BYTES("\x89PNG\r\n"), SCREE_BAD_DATA, "not a Radiance picture");
    assert_refused((file_bytes){endless, sizeof endless}, SCREE_BAD_DATA, "has not ended");
    assert_refused(BYTES("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n"), SCREE_UNSUPPORTED, "FORMAT");
    assert_refused(BYTES(HEADER "512 1024\n"), SCREE_BAD_DATA, "size");
    assert_refused(BYTES(HEADER "-Y 1 +Y 1\n"), SCREE_BAD_DATA, "size");
    assert_refused(BYTES(HEADER "-Y -1 +X 1\n"), SCREE_BAD_DATA, "size");
    assert_refused(BYTES(HEADER "-Y 1 +X 1.5\n"), SCREE_BAD_DATA, "size");
    assert_refused(BYTES(HEADER "-Y 0 +X 8\n"), SCREE_OUT_OF_RANGE, "not 8 x 0");
    assert_refused(BYTES(HEADER "-Y 1 +X 4294967297\n"), SCREE_OUT_OF_RANGE, "not 4294967297 x 1");
    assert_refused(BYTES(HEADER "-Y 1 +X 9\n" CODED), SCREE_BAD_DATA, "not as long as the header says");
    assert_refused(BYTES(HEADER "-Y 2 +X 8\n" CODED "\2\2\0\10\x89\1"), SCREE_BAD_DATA, "2 of 2 has a run");
    assert_refused(BYTES(HEADER "-Y 1 +X 8\n\2\2\0\10\0"), SCREE_BAD_DATA, "empty");
    assert_refused(BYTES(HEADER "-Y 1 +X 8\n\1\1\1\7"), SCREE_BAD_DATA, "begins with a repeat");
    assert_refused(BYTES(HEADER "-Y 1 +X 8\n" GREY("\5") "\1\1\1\10"), SCREE_BAD_DATA, "too long");
}

TEST(a_missing_file_and_a_folder_are_errors_of_the_system)
{
    const test_path paths[] = {scratch_path("missing.hdr"), scratch_path(".")};

    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        scree_error error = {0};

        free(read_path(paths[i].text, &error).pixels);
        assert_non_null(strstr(error.message, paths[i].text));
        assert_error(&error, SCREE_FILE_ERROR);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_pixel_is_its_mantissas_times_a_power_of_two),
        cmocka_unit_test(each_channel_may_have_runs_and_scanlines_may_differ_in_their_coding),
        cmocka_unit_test(a_repeat_after_a_repeat_counts_in_256s),
        cmocka_unit_test(pixels_may_come_in_any_order),
        cmocka_unit_test(headers_are_read_as_programs_write_them),
        cmocka_unit_test(what_another_program_wrote_is_read_to_its_precision),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(a_missing_file_and_a_folder_are_errors_of_the_system),
    };

    return RUN_TESTS(tests);
}
