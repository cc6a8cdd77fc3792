/* Quake maps and saves of scenes that are cut short, damaged or absurd. */

#include "core/random.h"
#include "core/save.h"
#include "io/support/scenes.h"
#include "support/forgery.h"

/* Whatever the bytes, they read or are refused with a message. Returns whether they read. */
static bool try_bytes(const void *bytes, size_t size)
{
    void *exact = test_allocate(size, 1);
    scree_error error = {0};

    memcpy(exact, bytes, size);

    scree_scene *scene =
        scree_scene_read(shared_context(), &(scree_source){.data = exact, .size = size}, NULL, NULL, &error);

    assert_int_equal(scene == NULL, error.message[0] != '\0');
    assert_int_not_equal(error.code, SCREE_OUT_OF_MEMORY);
    scree_scene_destroy(scene);
    free(exact);
    return error.code == SCREE_OK;
}

static char *saved_scene(size_t *size)
{
    test_path path = scratch_path("whole.scree");
    const read_scene *read = scene_of(WORLD(BLOCK("a" PLAIN)) ENTITY("light", ""), NULL);

    assert_ok(scree_scene_write(shared_context(), &read->data, path.text, NULL, NULL, NULL));
    return test_read_file(path.text, size);
}

TEST(a_slip_is_refused_with_its_line)
{
    const struct {
        const char *text;
        int64_t line;
        const char *words;
    } slips[] = {
        {"// nothing\n", 1, "expected the `{` that begins an entity"},
        {"v 1 2 3", 1, "but found `v`"},
        {WORLD("") "}", 4, "but found `}`"},
        {WORLD("") "/* {}", 4, "but found `/*`"},
        {WORLD("\"key\"\n"), 4, "expected a string in quotes"},
        {WORLD("\"key\" \"value\n\n"), 3, "no closing quote"},
        {WORLD("\"a\" \"1\n2\"\nkey value\n"), 5, "but found `key`"},
        {WORLD("{\n( 0 0 ) ( 0 1 0 )"), 4, "expected a number, but found `)`"},
        {WORLD("{\n( 0 0 0 0 )"), 4, "expected `)`"},
        {WORLD("{\r\n\r\n( 0,5 0 0 )"), 5, "but found `0,5`"},
        {WORLD("{\n( 1e 0 0 )"), 4, "but found `1e`"},
        {WORLD(BLOCK("a 0 0 0 1")), 5, "expected a number, but found `(`"},
        {WORLD(BLOCK("a 0 0 0 1 1,5")), 4, "but found `1,5`"},
        {WORLD(BLOCK("a [ 1 0 0 ] [ 0 1 0 0 ] 0 1 1")), 4, "but found `]`"},
        {WORLD("{\nbrushDef9\n{\n}\n}\n"), 4, "but found `brushDef9`"},
        {"{\n{\npatchDef2\n{\n", 4, "the `}` that ends the patch"},
    };

    for (size_t i = 0; i < COUNT_OF(slips); i++)
        assert_scene_refused(text_source(slips[i].text), SCREE_BAD_DATA, slips[i].line, slips[i].words);
}

TEST(files_of_other_kinds_are_refused)
{
    scree_world *map = read_text("POLYGON ((0 0, 1 0, 0 1))");

    assert_scene_refused(text_source(""), SCREE_BAD_DATA, -1, "the file is empty");
    assert_scene_refused((scree_source){.data = "IBSP\0\1", .size = 6}, SCREE_BAD_DATA, -1, "not text");
    assert_scene_refused((scree_source){"a.obj", "v 0 0 0", 7}, SCREE_UNSUPPORTED, -1, "not a brush level");
    assert_scene_refused((scree_source){"a.scree", "{}", 2}, SCREE_BAD_DATA, -1, "not a scree save");
    assert_scene_refused((scree_source){.path = write_map(map, "flat.scree").text}, SCREE_UNSUPPORTED, -1,
                         "does not hold a brush level");
    assert_refused((scree_source){"a.map", "{}", 2}, SCREE_UNSUPPORTED, -1, "is a brush level");
    scree_world_destroy(map);
}

TEST(a_file_that_is_cut_short_is_refused)
{
    const char text[] =
        WORLD(BLOCK("\"a\" [ 1 0 0 0 ] [ 0 1e0 0 0 ] 0 1 1") "{ patchDef2 { a ( 1 ) } } /* */");
    size_t sizes[] = {strlen(text) - 1, 0, 0};
    char *files[] = {strdup(text),
                     test_read_file(scratch_gzip("whole.gz", text, sizes[0], 1).text, &sizes[1]),
                     saved_scene(&sizes[2])};

    for (size_t i = 0; i < COUNT_OF(files); i++) {
        for (size_t size = 1; size <= sizes[i]; size++)
            assert_int_equal(try_bytes(files[i], size), size == sizes[i]);

        free(files[i]);
    }
}

TEST(a_damaged_gzip_file_is_refused)
{
    size_t size;
    char *bytes =
        test_read_file(scratch_gzip("sound.gz", small_level_map, strlen(small_level_map), 1).text, &size);

    assert_scene_refused((scree_source){.data = bytes, .size = size / 2}, SCREE_BAD_DATA, -1, "cut short");
    bytes[size - 6] ^= 1;
    assert_scene_refused((scree_source){.data = bytes, .size = size}, SCREE_BAD_DATA, -1, "damaged");
    free(bytes);
}

TEST(a_map_with_any_bytes_changed_reads_or_is_refused)
{
    const char replacements[] = "{}()[]\"\\/* \n-.e019\x80";
    size_t size = strlen(small_level_map);
    random_stream random = {1};
    uint32_t read = 0, rounds = 2000;

    for (uint32_t round = 0; round < rounds; round++) {
        char *text = strdup(small_level_map);

        for (uint32_t i = 0; i <= round % 3; i++) {
            uint32_t place = random_below(&random, (uint32_t)size);

            text[place] = replacements[random_below(&random, sizeof replacements)];
        }

        read += try_bytes(text, size);
        free(text);
    }

    assert_in_range(read, 50, rounds - 50);
}

TEST(a_forged_save_reads_or_is_refused)
{
    const uint32_t changes[] = {0, 1, 0x100, 0x7FFFFFFF, UINT32_MAX};
    size_t size;
    char *save = saved_scene(&size), *forged = test_allocate(size, 1);

    for (uint64_t word = 0; word < (size - SAVE_HEADER_SIZE) / 4; word++) {
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            bool reads = try_bytes(forged, forge_save(save, size, word, changes[i], forged));

            assert_false(reads && changes[i] == 0);
        }
    }

    free(forged);
    free(save);
}

static void assert_repeats_refused(const char *start, const char *piece, size_t count, scree_status code,
                                   const char *words)
{
    size_t length = strlen(start), step = strlen(piece);
    char *text = test_allocate(length + count * step + 1, 1);

    memcpy(text, start, length + 1);

    for (size_t i = 0; i < count; i++)
        memcpy(text + length + i * step, piece, step + 1);

    assert_scene_refused(text_source(text), code, 1, words);
    free(text);
}

TEST(absurd_files_are_refused)
{
    assert_repeats_refused("", "{", 1000000, SCREE_BAD_DATA, "expected a face");
    assert_repeats_refused("{ { patchDef2", " {", 1000000, SCREE_BAD_DATA, "ends the patch");
    assert_repeats_refused("{ { patchDef2", " /*", 1000000, SCREE_BAD_DATA, "ends the patch");
    assert_repeats_refused("{ \"", "\\\"a", 1000000, SCREE_BAD_DATA, "no closing quote");
    assert_repeats_refused("{ { ( ", "9", 1000000, SCREE_BAD_DATA, "nothing follows");
    assert_repeats_refused("", "{}", 65536, SCREE_OUT_OF_RANGE, "65535 entities");
}

TEST(a_gzip_bomb_is_refused)
{
    size_t size = 1 << 20;
    char *spaces = test_allocate(size, 1);

    memset(spaces, ' ', size);
    assert_scene_refused((scree_source){.path = scratch_gzip("bomb.map.gz", spaces, size, 40).text},
                         SCREE_OUT_OF_RANGE, -1, "swells beyond");
    free(spaces);
}

TEST(there_is_a_limit_to_textures)
{
    char *text = map_of_many_textures(SCREE_MAX_FACE_MATERIALS + 1);

    assert_scene_refused(text_source(text), SCREE_OUT_OF_RANGE, 8 * SCREE_MAX_FACE_MATERIALS + 1,
                         "65536 textures");
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slip_is_refused_with_its_line),
        cmocka_unit_test(files_of_other_kinds_are_refused),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused),
        cmocka_unit_test(a_damaged_gzip_file_is_refused),
        cmocka_unit_test(a_map_with_any_bytes_changed_reads_or_is_refused),
        cmocka_unit_test(a_forged_save_reads_or_is_refused),
        cmocka_unit_test(absurd_files_are_refused),
        cmocka_unit_test(a_gzip_bomb_is_refused),
        cmocka_unit_test(there_is_a_limit_to_textures),
    };

    return RUN_TESTS(tests);
}
