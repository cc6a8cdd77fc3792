/* Files that are damaged, and machines that run short. */

#include "io/support/images.h"

#include <locale.h>
#include <signal.h>
#include <sys/resource.h>
#include <zlib.h>

static const char *const texts[] = {
    "POLYGON ((0 0, 10.5 0,\n10 10, 0 10, 0 0),\n(2 2, 4 2, 4 4, 2 2))",
    "{\"type\": \"Feature\", \"properties\": {\"name\": \"\xE9\"},\n\"geometry\": {\"type\": \"Polygon\",\n"
    "\"coordinates\": [[[0, 0], [9.5, 0], [9, 9]]]}}",
    "<?xml version='1.0' encoding='UTF-8'?>\n<svg>\n<!-- \xE9 --><g id='a' fill='red'>\n"
    "<path d='M0 0\nh9.5a5 5 0 0 1 0 9z'/></g><use href='#a' x='20'/>"
    "<style>\n/* b */ .b,\n#a {fill: blue}\n</style></svg>",
};

static const char *const outputs[] = {"old.png", "old.svg", "old.geojson", "old.wkt",
                                      "old.obj", "old.glb", "old.scree"};

static uint32_t flag(int x, int y)
{
    return x > y ? (uint32_t)(x * 8) << 24 | (uint32_t)(y * 8) << 16 | 0xFF : 0;
}

static void assert_every_truncation_is_refused(const char *name, const void *bytes, size_t size)
{
    for (size_t length = 0; length < size; length++) {
        void *copy = memcpy(test_allocate(length ? length : 1, 1), bytes, length);
        scree_error error = {0};

        assert_null(
            scree_map_read(shared_context(), &(scree_source){name, copy, length}, NULL, NULL, &error));
        assert_contains(error.message, name);
        assert_error(&error, SCREE_BAD_DATA);
        free(copy);
    }
}

TEST(a_file_cut_short_anywhere_is_refused)
{
    scree_world *map = read_text(texts[0]);
    saved_world save = save_of(map);
    size_t size;
    char *png = test_read_file(write_image("flag.png", 12, 12, flag, PLAIN_PNG).text, &size);

    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_every_truncation_is_refused("cut.txt", texts[i], strlen(texts[i]));

    assert_every_truncation_is_refused("cut.png", png, size);
    assert_every_truncation_is_refused("cut.scree", save.bytes, save.size);

    free(png);
    free(save.bytes);
    scree_world_destroy(map);
}

static void assert_nesting_is_refused(const char *opening, scree_status code)
{
    const size_t depth = 100000;
    size_t length = strlen(opening);
    char *text = test_allocate(depth * length + 1, 1);

    for (size_t i = 0; i < depth * length; i++)
        text[i] = opening[i % length];

    assert_refused(text_source(text), code, 1, "nest");
    free(text);
}

TEST(deep_nesting_is_refused)
{
    assert_nesting_is_refused("GEOMETRYCOLLECTION(", SCREE_OUT_OF_RANGE);
    assert_nesting_is_refused("POINT(", SCREE_OUT_OF_RANGE);
    assert_nesting_is_refused("[", SCREE_BAD_DATA);
    assert_nesting_is_refused("<svg>", SCREE_OUT_OF_RANGE);
}

static void assert_claimed_side_is_refused(uint32_t side, scree_status code, const char *words)
{
    size_t size;
    png_byte *png = (png_byte *)test_read_file(write_image("flag.png", 12, 12, flag, PLAIN_PNG).text, &size);

    /* The header's width, height and checksum. */
    png_save_uint_32(png + 16, side);
    png_save_uint_32(png + 20, side);
    png_save_uint_32(png + 29, (png_uint_32)crc32(0, png + 12, 17));

    assert_refused((scree_source){.data = png, .size = size}, code, -1, words);
    free(png);
}

TEST(absurd_and_missing_files_are_refused)
{
    assert_claimed_side_is_refused(2000000000, SCREE_OUT_OF_RANGE, "limit");
    assert_claimed_side_is_refused(30000, SCREE_BAD_DATA, "too short");

    assert_refused((scree_source){.path = scratch_path("absent.svg").text}, SCREE_FILE_ERROR, -1,
                   "absent.svg");
    assert_refused((scree_source){.path = scratch_path(".").text}, SCREE_FILE_ERROR, -1, "cannot read");
    assert_refused((scree_source){.path = scratch_text("empty.png", "").text}, SCREE_BAD_DATA, -1, "empty");
    assert_refused((scree_source){"a.obj", "v 0 0 0", 7}, SCREE_UNSUPPORTED, -1, "mesh");
    assert_refused((scree_source){"a.jpg", "\xFF\xD8\xFF\xE0\0", 5}, SCREE_BAD_DATA, -1, "not text");
    assert_refused((scree_source){0}, SCREE_INVALID_ARGUMENT, -1, "neither");
}

static scree_status try_reading(scree_context *context, const char *path, scree_error *error)
{
    scree_world *map = scree_map_read(context, &(scree_source){.path = path},
                                      &(scree_map_read_desc){.materials = true}, NULL, error);

    scree_world_destroy(map);
    return map ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}

static scree_status try_script(scree_context *context, const char *path, scree_error *error)
{
    scree_script *script = scree_script_read(context, &(scree_source){.path = path}, 2, error);

    scree_script_destroy(script);
    return script ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}

TEST(reading_without_memory_leaks_nothing)
{
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        fail_each_allocation(try_reading, scratch_text("short.txt", texts[i]).text);

    fail_each_allocation(try_reading, write_image("flag.png", 30, 30, flag, PLAIN_PNG).text);
    fail_each_allocation(try_script, scratch_text("edits.txt", "add polygon 0 0 1 0 1 1").text);
}

static void assert_old_file_is_whole(const char *path)
{
    char *text = test_read_file(path, NULL);

    assert_string_equal(text, "old");
    assert_int_equal(count_scratch_files(".tmp"), 0);
    free(text);
}

static scree_status try_writing(scree_context *context, const char *path, scree_error *error)
{
    scree_world *map = scree_map_create(context, NULL, error);
    scree_edit circle = circle_edit(SCREE_ADD, 20, 20, 20);
    scree_status status =
        scree_world_edit(map, &circle, error) ? scree_world_update(map, error) : SCREE_OUT_OF_MEMORY;

    if (status == SCREE_OK)
        status = scree_world_write(context, map, path, NULL, NULL, error);

    if (status != SCREE_OK)
        assert_old_file_is_whole(path);

    scree_world_destroy(map);
    return status;
}

TEST(writing_without_memory_leaks_nothing_and_keeps_the_old_file)
{
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        fail_each_allocation(try_writing, scratch_text(outputs[i], "old").text);
}

TEST(a_full_disk_keeps_the_old_file)
{
    scree_world *map = new_landscape(1);
    struct rlimit usual;

    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    (void)signal(SIGXFSZ, SIG_IGN);

    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        test_path path = scratch_text(outputs[i], "old");
        scree_error error = {0};

        setrlimit(RLIMIT_FSIZE, &(struct rlimit){500, usual.rlim_max});
        scree_world_write(shared_context(), map, path.text, NULL, NULL, &error);
        setrlimit(RLIMIT_FSIZE, &usual);

        assert_contains(error.message, outputs[i]);
        assert_error(&error, SCREE_FILE_ERROR);
        assert_old_file_is_whole(path.text);
    }

    scree_world_destroy(map);
}

TEST(a_decimal_comma_in_the_locale_changes_nothing)
{
    const char *const fine = "POLYGON ((8.01234567890123456789 46, 8.1 46, 8.01 46.09))";
    uint64_t hash = take_hash(read_text(fine));

    if (!setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "fr_FR.UTF-8"))
        skip();

    scree_world *map = read_text(fine);
    uint64_t through_wkt = take_hash(read_path(write_map(map, "comma.wkt").text, NULL));
    double through_json = take_area(read_path(write_map(map, "comma.json").text, NULL));

    (void)setlocale(LC_ALL, "C");
    assert_int_equal(through_wkt, hash);
    assert_near(through_json, area_of(map), 0);
    assert_int_equal(take_hash(map), hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_short_anywhere_is_refused),
        cmocka_unit_test(deep_nesting_is_refused),
        cmocka_unit_test(absurd_and_missing_files_are_refused),
        cmocka_unit_test(reading_without_memory_leaks_nothing),
        cmocka_unit_test(writing_without_memory_leaks_nothing_and_keeps_the_old_file),
        cmocka_unit_test(a_full_disk_keeps_the_old_file),
        cmocka_unit_test(a_decimal_comma_in_the_locale_changes_nothing),
    };

    return RUN_TESTS(tests);
}
