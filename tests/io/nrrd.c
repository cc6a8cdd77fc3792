/* NRRD volumes: each way to store the same samples, their place in space, and faulty files. */

#include "io/support/models.h"
#include "io/support/volumes.h"

#define SHAPE "dimension: 3\nsizes: 3 2 2\n"
#define BYTES "NRRD0004\ntype: uchar\n" SHAPE
#define SAMPLES_AS_TEXT "0 100 3 20 90 70\n0 0 60 10 80 0\n"

static const uint8_t samples[] = {0, 100, 3, 20, 90, 70, 0, 0, 60, 10, 80, 0};

static uint64_t plain_hash(void)
{
    const read_terrain *read = terrain_from(text_source(BYTES "encoding: ascii\n\n" SAMPLES_AS_TEXT), NULL);

    assert_near(read->report.iso, 50, 0);
    assert_that(read->skin.volume > 1);
    return read->hash;
}

static void assert_reads_plainly(scree_source source)
{
    uint64_t expected = plain_hash();
    const read_terrain *read = terrain_from(source, NULL);

    assert_int_equal(read->hash, expected);
    assert_int_equal(read->report.format, SCREE_FORMAT_NRRD);
    assert_int_equal(read->report.warning_count, 0);
}

static scree_source with_header(const char *header)
{
    static file_bytes file;

    file.size = 0;
    put_text(&file, header);
    put_bytes(&file, samples, sizeof samples);
    return source_of(&file);
}

static uint64_t encode(double value, char kind, int size)
{
    float single = (float)value;
    uint32_t word;
    uint64_t bits;

    memcpy(&word, &single, sizeof word);
    memcpy(&bits, &value, sizeof bits);

    if (kind == 'f')
        return size == 4 ? word : bits;

    return (uint64_t)(int64_t)value;
}

TEST(every_type_reads_in_either_byte_order)
{
    const struct {
        const char *name;
        char kind;
        int size;
    } types[] = {
        {"signed char", 's', 1},   {"int8_t", 's', 1},
        {"unsigned char", 'u', 1}, {"short int", 's', 2},
        {"INT16", 's', 2},         {"ushort", 'u', 2},
        {"int", 's', 4},           {"unsigned int", 'u', 4},
        {"longlong", 's', 8},      {"unsigned long long int", 'u', 8},
        {"float", 'f', 4},         {"double", 'f', 8},
    };

    double volume = terrain_from(with_header(BYTES "encoding: raw\n\n"), NULL)->skin.volume;

    for (size_t i = 0; i < 2 * COUNT_OF(types); i++) {
        bool is_big = i % 2;
        int size = types[i / 2].size;
        double shift = types[i / 2].kind == 'u' ? 100 : -70;
        file_bytes file = {0};

        put_text(&file, "NRRD0004\n" SHAPE "encoding: raw\ntype: ");
        put_text(&file, types[i / 2].name);
        put_text(&file, is_big ? "\nendian: big\n\n" : "\nendian: little\n\n");

        for (size_t k = 0; k < sizeof samples; k++) {
            uint64_t bits = encode(samples[k] + shift, types[i / 2].kind, size);

            for (int byte = 0; byte < size; byte++)
                put_bytes(&file, &(uint8_t){(uint8_t)(bits >> 8 * (is_big ? size - 1 - byte : byte))}, 1);
        }

        const read_terrain *read = terrain_from(source_of(&file), NULL);

        assert_near(read->report.iso, 50 + shift, 0);
        assert_near(read->skin.volume, volume, 1e-9);
    }
}

TEST(headers_may_be_written_in_many_ways)
{
    const char *const headers[] = {
        "NRRD0001\r\n# sizes: 9\r\nTYPE: UChar\r\ndimension:3\r\nsizes:  3\t2 2 \r\nencoding: RAW\r\n\r\n",
        "\xEF\xBB\xBF" BYTES "encoding: raw\nsizes:=a key\ncontent: a:=b\nkinds: domain domain domain\n\n",
        BYTES "encoding: raw\nline skip: 2\nbyte skip: 3\n\none\ntwo\nabc",
        BYTES "encoding: raw\nbyteskip: -1\n\nanything at all",
        BYTES "encoding: raw\nspacings: nan NaN 1\n\n",
        ("NRRD0004\ntype: uchar\ndimension: 4\nsizes: 1 3 2 2\nencoding: raw\nspace: RAS\n"
         "space directions: none (1,0,0) ( 0, 1, 0 ) (0,0,1)\n\n"),
    };

    for (size_t i = 0; i < COUNT_OF(headers); i++)
        assert_reads_plainly(with_header(headers[i]));

    assert_reads_plainly(text_source(BYTES "encoding: text\n\nnan,100,3,20,90,70,-inf,0,60,10,80,0"));

    const scree_report *report =
        &terrain_from(with_header(BYTES "encoding: raw\nspacing: 2\n\nx"), NULL)->report;

    assert_int_equal(warning_count(report, "`spacing` is unknown"), 1);
    assert_int_equal(warning_count(report, "1 bytes follow"), 1);
}

TEST(data_may_be_gzipped_or_in_another_file)
{
    file_bytes file = {0}, packed = {0};

    put_gzipped(&packed, "ab", 2);
    put_gzipped(&packed, samples, sizeof samples);
    put_text(&file, BYTES "encoding: gz\nline skip: 1\nbyte skip: 2\n\nskipped\n");
    put_bytes(&file, packed.bytes, packed.size);
    assert_reads_plainly(source_of(&file));

    scratch_file("my data.raw", samples, sizeof samples);
    scratch_file("data.gz", packed.bytes, packed.size);
    assert_reads_plainly(
        (scree_source){.path = scratch_text("a.nhdr", BYTES "encoding: raw\ndata file: my data.raw").text});
    assert_reads_plainly((scree_source){
        .path =
            scratch_text("b.nhdr", BYTES "encoding: gzip\r\nbyte skip: 2\r\ndatafile: ./data.gz\r\n").text});

    packed.size = 0;
    put_gzipped(&packed, file.bytes, file.size);
    assert_reads_plainly(source_of(&packed));
}

TEST(huge_and_tiny_values_keep_their_surface)
{
    const char *const files[] = {
        "NRRD0004\ntype: double\ndimension: 3\nsizes: 1 1 2\nencoding: ascii\n\n-1.7e308 1.7e308",
        "NRRD0004\ntype: double\ndimension: 3\nsizes: 1 1 2\nencoding: ascii\n\n0 2e-320",
        "NRRD0004\ntype: int64\ndimension: 3\nsizes: 1 1 2\nencoding: ascii\n\n1000000000000 1000000000001",
    };

    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_near(terrain_from(text_source(files[i]), NULL)->skin.volume, 1.0 / 6, 1e-3);
}

static const read_terrain *ball_with(const char *fields, bool cubic)
{
    return terrain_from((scree_source){.path = write_ball("ball.nrrd", fields).text},
                        &(scree_terrain_read_desc){.has_iso = true, .cubic = cubic});
}

TEST(the_surface_keeps_the_files_units_and_place)
{
    const struct {
        const char *fields;
        vec3 center, half_size;
    } cases[] = {
        {"spacings: 2 2 2\n", {22, 22, 22}, {2, 2, 2}},
        {"spacings: 0.1 0.3 2.5\n", {1.1, 3.3, 27.5}, {0.1, 0.3, 2.5}},
        {"spacings: -1 1 1\n", {-11, 11, 11}, {1, 1, 1}},
        {"axis mins: 5 0 0\naxis maxs: 51 48 23\ncenters: node cell ???\n", {27, 23, 11}, {2, 2, 1}},
        {"space directions: (0,2,0) (0,0,3) (1,0,0)\nspace origin: (1e9,-7,0.25)\n",
         {1e9 + 11, 15, 33.25},
         {1, 2, 3}},
    };

    double unit_volume = ball_with("", false)->skin.volume;

    assert_near(unit_volume / BALL_VOLUME, 1, 0.01);

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const read_terrain *read = ball_with(cases[i].fields, false);
        vec3 half = cases[i].half_size, reach = scaled(half, BALL_RADIUS);

        assert_near(read->skin.volume / (half.x * half.y * half.z * unit_volume), 1, 1e-5);
        assert_box_near(read->bounds, minus(cases[i].center, reach), plus(cases[i].center, reach), 0.05);
    }
}

TEST(unequal_spacings_are_resampled_on_request)
{
    const read_terrain *read = ball_with("spacings: 1 1 2.5\n", true);

    assert_near(length_of(read->report.frame.axes[2]), 1, 1e-12);
    assert_near(read->skin.volume / (2.5 * BALL_VOLUME), 1, 0.015);
    assert_box_near(read->bounds, (vec3){2, 2, 5}, (vec3){20, 20, 50}, 0.1);
}

TEST(faulty_headers_are_refused_with_their_line)
{
    const struct {
        const char *old, *replacement;
        int64_t line;
        const char *words;
    } cases[] = {
        {"0004", "0009", 1, "NRRD0005"},
        {"uchar", "block", 2, "`type` must be"},
        {"type: uchar\n", "", -1, "no `type`"},
        {"uchar", "short", -1, "no `endian`"},
        {"dimension: 3", "dimension: 2", 3, "3 for a volume"},
        {"3\nsizes:", "4\nsizes: 3", 4, "one number"},
        {"3 2 2", "3 2", 4, "each dimension"},
        {"3 2 2", "3 0 2", 4, "above zero"},
        {"3 2 2", "3 2.5 2", 4, "whole"},
        {"3 2 2", "3 2 3", -1, "12 bytes, where the header calls for 18"},
        {"3 2 2", "600 600 600", -1, "cut short"},
        {"3 2 2", "4294967299 4294967298 2", -1, "over the limit"},
        {"3 2 2\nencoding: raw", "600 600 600\nencoding: gzip", -1, "cannot hold"},
        {"3 2 2\nencoding: raw", "600 600 600\nencoding: ascii", -1, "cut short"},
        {"raw", "gzip", -1, "damaged"},
        {"raw", "bzip2", 5, "raw, gzip or ascii"},
        {"raw\n\n", "raw\n", 6, "empty line"},
        {"raw", "raw\nsizes: 1 1 1", 6, "twice"},
        {"raw", "raw\nspacings: 1,5 1 1", 6, "`spacings` must be"},
        {"raw", "raw\nspacings: 1 0 1", -1, "flat"},
        {"raw", "raw\nspace directions: (1,0,0) (0,1,0)", 6, "each dimension"},
        {"raw", "raw\nspace origin: (1e300,0,0)", -1, "beyond"},
        {"raw", "raw\nbyte skip: -2", 6, "`byte skip`"},
        {"raw", "raw\nline skip: 1000000000", -1, "cut short"},
        {"raw", "raw\ndata file: absent.raw", -1, "`absent.raw` is missing"},
        {"raw", "raw\ndata file: LIST\na.raw", 6, "one file"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_path path = scratch_edited("bad.nrrd", BYTES "encoding: raw\n\nabcdefghijkl", cases[i].old,
                                        cases[i].replacement);

        assert_terrain_refused((scree_source){.path = path.text}, cases[i].line, cases[i].words);
    }
}

TEST(a_gzip_bomb_stops_at_the_size_in_the_header)
{
    const size_t size = 16 << 20;
    uint8_t *zeros = test_allocate(size, 1);
    file_bytes file = {0};

    put_text(&file, BYTES "encoding: gzip\n\n");
    put_gzipped(&file, zeros, size);
    free(zeros);
    assert_terrain_refused(source_of(&file), -1, "swells");
}

TEST(every_truncation_is_refused)
{
    file_bytes file = {0};

    put_text(&file, BYTES "encoding: gzip\n\n");
    put_gzipped(&file, samples, sizeof samples);

    const scree_source sources[] = {source_of(&file), with_header(BYTES "encoding: raw\n\n")};

    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        for (size_t size = 0; size < sources[i].size; size++) {
            scree_error error = {0};

            assert_null(scree_terrain_read(shared_context(),
                                           &(scree_source){.data = sources[i].data, .size = size}, NULL, NULL,
                                           &error));
            assert_that(error.code == SCREE_BAD_DATA || error.code == SCREE_UNSUPPORTED);
        }
    }
}

static void check_volume(const char *path, const expected_row *expected)
{
    const double *row = expected->columns;
    const read_terrain *read = terrain_from((scree_source){.path = path},
                                            &(scree_terrain_read_desc){.has_iso = true, .iso = row[0]});

    assert_sound_skin(survey_world(read->world, NULL));
    assert_near(read->skin.area / row[1], 1, row[3]);
    assert_near(read->skin.volume / row[2], 1, row[4]);
}

TEST(public_volumes_match_flying_edges)
{
    for_each_expected("volumes", check_volume);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_reads_in_either_byte_order),
        cmocka_unit_test(headers_may_be_written_in_many_ways),
        cmocka_unit_test(data_may_be_gzipped_or_in_another_file),
        cmocka_unit_test(huge_and_tiny_values_keep_their_surface),
        cmocka_unit_test(the_surface_keeps_the_files_units_and_place),
        cmocka_unit_test(unequal_spacings_are_resampled_on_request),
        cmocka_unit_test(faulty_headers_are_refused_with_their_line),
        cmocka_unit_test(a_gzip_bomb_stops_at_the_size_in_the_header),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(public_volumes_match_flying_edges),
    };

    return RUN_TESTS(tests);
}
