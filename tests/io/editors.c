/* Every format of text, as Windows and editors save it. */

#include "io/support/models.h"
#include "io/support/scenes.h"
#include "io/support/volumes.h"

#include <stdio.h>
#include <sys/stat.h>

#define VOLUME_HEADER "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 2 2 1\n"
#define FACES "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
#define POSITIONS "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\n"

typedef struct text_style {
    const char *mark, *space, *line_end;
    const char *ending; /* in place of the last line's */
} text_style;

static const text_style styles[] = {
    {"", " ", "\r\n", "\r\n"},
    {"", " ", "\r", "\r"},
    {"", " ", "\r\n", "\r\n\x1A"},
    {"", " ", "\n", "\x1A"},
    {"", "\t", " \t\n", ""},
    {"\xEF\xBB\xBF", " ", "\n", "\n\n\n"},
    {"\xFF\xFE", " ", "\r\n", "\r\n\x1A"},
    {"\xFE\xFF", " ", "\n", ""},
};

/* After a mark of UTF-16, each byte is a character of Latin-1. */
static void put_characters(file_bytes *file, text_style style, const char *text)
{
    for (; *text; text++) {
        if (style.mark[0] == '\xFE')
            put_bytes(file, "", 1);

        put_bytes(file, text, 1);

        if (style.mark[0] == '\xFF')
            put_bytes(file, "", 1);
    }
}

static test_path save_in_style(const char *name, const char *text, text_style style)
{
    file_bytes file = {0};

    put_text(&file, style.mark);

    for (; *text; text++) {
        if (*text == '\n')
            put_characters(&file, style, text[1] ? style.line_end : style.ending);
        else
            put_characters(&file, style, *text == ' ' ? style.space : (char[]){*text, '\0'});
    }

    return scratch_file(name, file.bytes, file.size);
}

/* Gives a figure that depends on the file's last line. */
typedef double file_reader(test_path path);

static void assert_reads_in_each_style(const char *name, const char *text, file_reader *read, double expected)
{
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        assert_near(read(save_in_style(name, text, styles[i])), expected, 1e-6);
}

static double area_of_map(test_path path)
{
    return take_area(read_path(path.text, NULL));
}

TEST(drawings_read_however_they_are_saved)
{
    const char *const texts[] = {
        "POLYGON ((0 0, 9 0,\n0 4, 0 0))\n",
        "\n \n{\"name\": \"\xE9\", \"type\": \"Polygon\",\n\"coordinates\": [[[0, 0], [9, 0], [0, 4]]]}\n",
        ("<?xml version='1.0' encoding='UTF-8'?>\n<svg>\n<!-- \xE9 --><style>\n.b,\n#a {fill: none}\n</style>"
         "<rect id='a' width='9' height='9'/><path d='M0 0\nh9L0 4z'/></svg>\n"),
        "\n \n<?xml version='1.0' encoding='UTF-16'?>\n<svg><path d='M0 0\nh9L0 4z'/></svg>\n",
    };

    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_reads_in_each_style("My Map.TXT", texts[i], area_of_map, 18);
}

static double volume_of_model(test_path path)
{
    const read_model *read = model_at(path);

    assert_int_equal(read->report.warning_count, 0);
    return read->survey.volume;
}

static double red_of_library(test_path library __attribute__((unused)))
{
    const read_model *read =
        model_at(scratch_text("red.obj", "mtllib red.mtl\nusemtl red\n" POSITIONS FACES));

    return read->data.materials[0]->color[0];
}

TEST(models_and_their_libraries_read_however_they_are_saved)
{
    char *gltf = test_read_file(write_tetrahedron_gltf("my.gltf", "{'mesh': 0}", 0).text, NULL);

    assert_reads_in_each_style("My Model.OBJ", POSITIONS FACES, volume_of_model, 1);
    assert_reads_in_each_style("My Model.STL", tetrahedron_stl, volume_of_model, 1);
    assert_reads_in_each_style("My Model.PLY", tetrahedron_ply, volume_of_model, 1);
    assert_reads_in_each_style("My Model.GLTF", gltf, volume_of_model, 1);
    assert_reads_in_each_style("red.mtl", "newmtl red\nKd 1 0 0\n", red_of_library, 1);
    free(gltf);
}

static double volume_of_level(test_path path)
{
    scree_world_info info;

    assert_ok(scree_world_get_info(scene_from((scree_source){.path = path.text}, NULL)->world, &info, NULL));
    return info.amount;
}

static double material_of_last_edit(test_path path)
{
    scree_script *script = scree_script_read(shared_context(), &(scree_source){.path = path.text}, 2, NULL);
    scree_edit edit = {0};

    assert_int_equal(scree_script_get_edit(script, 1, &edit, NULL), 3);
    scree_script_destroy(script);
    return edit.material;
}

static double hash_of_sites(test_path path)
{
    scree_pattern *pattern =
        scree_pattern_read(shared_context(), &(scree_source){.path = path.text}, NULL, NULL, NULL);
    uint32_t hash = (uint32_t)scree_pattern_hash(pattern, NULL);

    assert_non_null(pattern);
    scree_pattern_destroy(pattern);
    return hash;
}

TEST(levels_edits_and_sites_read_however_they_are_saved)
{
    const char *sites = "# two\n0 0 0\n1, 2, 3\n";

    assert_reads_in_each_style("My Level.MAP", WORLD(BLOCK("stone" PLAIN)), volume_of_level, BLOCK_VOLUME);
    assert_reads_in_each_style("edits.txt", "# two\nadd circle 0 0 1\nadd rect 0 0 1 1 material 7\n",
                               material_of_last_edit, 7);
    assert_reads_in_each_style("sites.txt", sites, hash_of_sites,
                               hash_of_sites(scratch_text("sites", sites)));
}

static double iso_of_volume(test_path path)
{
    const read_terrain *read = terrain_from((scree_source){.path = path.text}, NULL);

    assert_int_equal(read->report.warning_count, 0);
    return read->report.iso;
}

static double iso_of_samples(test_path samples __attribute__((unused)))
{
    return iso_of_volume(
        scratch_text("text.nhdr", VOLUME_HEADER "encoding: ascii\nline skip: 1\ndata file: samples.txt\n"));
}

TEST(volumes_read_however_their_text_is_saved)
{
    scratch_file("samples.raw", "\r\n\0\x1A", 4);
    assert_reads_in_each_style("My Scan.NHDR", VOLUME_HEADER "encoding: raw\ndata file: samples.raw\n",
                               iso_of_volume, 13);
    assert_reads_in_each_style("My Scan.NRRD", VOLUME_HEADER "encoding: ascii\n\n0 1\n2 8\n", iso_of_volume,
                               4);
    assert_reads_in_each_style("samples.txt", "A title\n0 1\n2 8\n", iso_of_samples, 4);
}

TEST(binary_samples_are_never_decoded_as_text)
{
    assert_terrain_refused(
        text_source("NRRD0004\rtype: uchar\rdimension: 3\rsizes: 2 2 1\rencoding: raw\r\rab\rd"), -1,
        "lone returns");
}

TEST(a_file_may_name_another_as_windows_would)
{
    test_path folder = scratch_path("My Data");

    assert_int_equal(mkdir(folder.text, S_IRWXU), 0);

    test_path samples = scratch_file("My Data/at 50%.raw", "\0\0\0\x08", 4);
    test_path library = scratch_text("My Data/Red.mtl", "newmtl red\nKd 1 0 0\n");
    test_path header =
        scratch_text("a.nhdr", VOLUME_HEADER "encoding: raw\ndata file: .\\my data\\AT 50%.RAW\n");
    test_path model = scratch_text("a.obj", "mtllib MY DATA\\red.MTL\nusemtl red\n" POSITIONS FACES);

    assert_near(iso_of_volume(header), 4, 0);
    assert_near(model_at(model)->data.materials[0]->color[0], 1, 1e-6);

    assert_int_equal(remove(samples.text) + remove(library.text) + remove(folder.text), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawings_read_however_they_are_saved),
        cmocka_unit_test(models_and_their_libraries_read_however_they_are_saved),
        cmocka_unit_test(levels_edits_and_sites_read_however_they_are_saved),
        cmocka_unit_test(volumes_read_however_their_text_is_saved),
        cmocka_unit_test(binary_samples_are_never_decoded_as_text),
        cmocka_unit_test(a_file_may_name_another_as_windows_would),
    };

    return RUN_TESTS(tests);
}
