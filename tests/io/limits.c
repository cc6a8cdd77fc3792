/* The limits that docs/formats.md gives: a file at one reads, and a file just beyond it is refused. */

#include "io/support/models.h"
#include "io/support/scenes.h"
#include "io/support/volumes.h"

#include <stdio.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

enum {
    MEMORY_LIMIT = 512 << 20,
    NUMBER_ROOM = 10,
};

/* A file is `start`, `opening` so many times, `middle`, and `closing` as many times. A ~ in an opening
   stands for its number. */
typedef struct pattern_of_file {
    const char *name;
    const char *start, *opening, *middle, *closing;
} pattern_of_file;

static char *make_text(const pattern_of_file *file, uint32_t count)
{
    size_t room = strlen(file->start) + strlen(file->middle) + 1 +
                  count * (strlen(file->opening) + NUMBER_ROOM + strlen(file->closing));
    char *text = test_allocate(room, 1), *end = stpcpy(text, file->start);

    for (uint32_t i = 0; i < count; i++)
        for (const char *at = file->opening; *at; at++) {
            if (*at == '~')
                end += snprintf(end, NUMBER_ROOM, "%u", i);
            else
                *end++ = *at;
        }

    end = stpcpy(end, file->middle);

    for (uint32_t i = 0; i < count; i++)
        end = stpcpy(end, file->closing);

    return text;
}

static scree_error try_reading(const pattern_of_file *file, uint32_t count)
{
    scree_context *context = scree_context_create(
        SCREE_API_VERSION, &(scree_context_desc){.threads = 1, .memory_limit = MEMORY_LIMIT}, NULL);
    char *text = make_text(file, count);
    scree_source source = {file->name, text, strlen(text)};
    int32_t format = scree_path_get_format(file->name, NULL);
    scree_error error = {0};

    if (format == SCREE_FORMAT_OBJ)
        scree_model_destroy(scree_model_read(context, &source, NULL, NULL, &error));
    else if (format == SCREE_FORMAT_QUAKE_MAP)
        scree_scene_destroy(scree_scene_read(context, &source, NULL, NULL, &error));
    else
        scree_world_destroy(scree_map_read(context, &source, NULL, NULL, &error));

    free(text);
    scree_context_destroy(context);
    return error;
}

static void assert_most_is(uint32_t count, pattern_of_file file, const char *words)
{
    scree_error at = try_reading(&file, count), beyond = try_reading(&file, count + 1);

    assert_no_error(&at);
    assert_contains(beyond.message, words);
}

TEST(drawings_nest_as_deep_as_promised)
{
    assert_most_is(255, (pattern_of_file){"a.svg", "", "<svg>", "<rect width='1' height='1'/>", "</svg>"},
                   "limit of 256");
    assert_most_is(98, (pattern_of_file){"a.wkt", "", "GEOMETRYCOLLECTION(", "POLYGON((0 0, 1 0, 0 1))", ")"},
                   "limit of 100");
    assert_most_is(498,
                   (pattern_of_file){"a.json", "", "{\"type\": \"GeometryCollection\", \"geometries\": [",
                                     "{\"type\": \"Polygon\", \"coordinates\": [[[0, 0], [1, 0], [0, 1]]]}",
                                     "]}"},
                   "too deeply");
}

TEST(selectors_and_entities_are_counted_exactly)
{
    assert_most_is(1 << 18, (pattern_of_file){"a.svg", "<svg><style>", ".a~{fill:red}", "</style></svg>", ""},
                   "limit of 262144");
    assert_most_is(65534,
                   (pattern_of_file){"a.map", WORLD(BLOCK("stone" PLAIN)), ENTITY("light", ""), "", ""},
                   "limit of 65535");
}

TEST(a_face_has_at_most_32767_corners)
{
    const pattern_of_file face = {"a.obj", TRIANGLE "f", " 1", "\n", ""};

    assert_contains(try_reading(&face, 32768).message, "3 to 32767 corners");
}

static test_path write_row_of_samples(uint32_t count)
{
    file_bytes file = {0};
    char header[128];

    (void)snprintf(header, sizeof header,
                   "NRRD0004\ntype: uchar\ndimension: 3\nsizes: %u 1 1\nencoding: raw\n\n", count);
    put_text(&file, header);
    file.size += count;
    file.bytes[file.size - 1] = UINT8_MAX;
    return scratch_file("row.nrrd", file.bytes, file.size);
}

TEST(a_volume_is_as_long_as_a_terrains_field_may_be)
{
    const read_terrain *read =
        terrain_from((scree_source){.path = write_row_of_samples(SCREE_MAX_FIELD_SIDE).text}, NULL);

    assert_near(read->bounds.max.x, SCREE_MAX_FIELD_SIDE - 0.5, 0.01);
    assert_terrain_refused((scree_source){.path = write_row_of_samples(SCREE_MAX_FIELD_SIDE + 1).text}, -1,
                           "limit of 32768 a side");
}

TEST(a_scenes_scale_has_its_ends)
{
    const char *text = WORLD(BOX(0, 0, 0, 4096, 4096, 4096, "stone"));
    const double ends[][2] = {{SCREE_MIN_SCENE_SCALE, 0.999}, {SCREE_MAX_SCENE_SCALE, 1.001}};

    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        scree_scene_read_desc desc = {.scale = ends[i][0]};
        scree_source source = text_source(text);
        scree_world_info info;
        scree_error error = {0};

        assert_ok(scree_world_get_info(scene_of(text, &desc)->world, &info, NULL));
        assert_near(info.bounds.max.x, 4096 * desc.scale, 0x1p-20);

        desc.scale *= ends[i][1];
        assert_null(scree_scene_read(shared_context(), &source, &desc, NULL, &error));
        assert_error(&error, SCREE_OUT_OF_RANGE);
    }
}

TEST(a_report_keeps_its_first_warnings)
{
    const pattern_of_file model = {"a.obj", TRIANGLE "f 1 2 3\n", "mtllib lost~.mtl\n", "", ""};
    char *text = make_text(&model, SCREE_MAX_WARNINGS + 1);
    const scree_report *report = &model_at(scratch_text(model.name, text))->report;

    assert_int_equal(report->warning_count, SCREE_MAX_WARNINGS);
    assert_contains(report->warnings[SCREE_MAX_WARNINGS - 1].message, "lost31.mtl");
    free(text);
}

static test_path write_chain_of_nodes(uint32_t count)
{
    char nodes[6000], *end = nodes;

    for (uint32_t child = 1; child < count; child++)
        end += snprintf(end, sizeof nodes - (size_t)(end - nodes), "{'children': [%u]}, ", child);

    (void)snprintf(end, sizeof nodes - (size_t)(end - nodes), "{'mesh': 0}");
    return write_tetrahedron_gltf("chain.gltf", nodes, 0);
}

TEST(a_models_nodes_lie_at_most_256_deep)
{
    assert_near(model_at(write_chain_of_nodes(256))->survey.volume, 1, 1e-6);
    assert_model_refused(write_chain_of_nodes(257), -1, "more than 256 deep");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawings_nest_as_deep_as_promised),
        cmocka_unit_test(selectors_and_entities_are_counted_exactly),
        cmocka_unit_test(a_face_has_at_most_32767_corners),
        cmocka_unit_test(a_volume_is_as_long_as_a_terrains_field_may_be),
        cmocka_unit_test(a_scenes_scale_has_its_ends),
        cmocka_unit_test(a_report_keeps_its_first_warnings),
        cmocka_unit_test(a_models_nodes_lie_at_most_256_deep),
    };

    return RUN_TESTS(tests);
}
