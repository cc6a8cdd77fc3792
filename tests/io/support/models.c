/* The models that the tests of files share. */

#include "io/support/models.h"

#include "io/support/images.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <stdio.h>

const char tetrahedron_obj[] = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4";

#define FACET(a, b, c) \
    "facet normal 0 0 0\nouter loop\nvertex " a "\nvertex " b "\nvertex " c "\nendloop\nendfacet\n"

/* clang-format off */
const char tetrahedron_stl[] = "solid four\n"
    FACET("0 0 0", "0 2 0", "1 0 0")
    FACET("0 0 0", "1 0 0", "0 0 3")
    FACET("0 0 0", "0 0 3", "0 2 0")
    FACET("1 0 0", "0 2 0", "0 0 3")
    "end";
/* clang-format on */

const char tetrahedron_ply[] = "ply\nformat ascii 1.0\nelement vertex 4\n"
                               "property double x\nproperty double y\nproperty double z\n"
                               "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                               "element face 4\nproperty list uchar int vertex_indices\nend_header\n"
                               "0 0 0 10 20 30\n1 0 0 255 0 0\n0 2 0 0 255 0\n0 0 3 0 0 255\n"
                               "3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3";

test_path write_tetrahedron_gltf(const char *name, const char *nodes, uint16_t first_index)
{
    const struct {
        float positions[12], normals[12];
        uint16_t indices[12];
    } buffer = {{0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3},
                {-0.6F, -0.8F, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1},
                {first_index, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}};
    char text[8192];

    (void)snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],\n'nodes': [%s],\n"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1}, 'indices': 2, 'material': "
        "0}]}],\n"
        "'materials': [{'name': 'leaf', 'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'doubleSided': true,\n"
        "'pbrMetallicRoughness': {'baseColorFactor': [0.5, 0.25, 1, 0.75], 'metallicFactor': 0.125}}],\n"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},\n"
        "{'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},\n"
        "{'bufferView': 0, 'byteOffset': 96, 'componentType': 5123, 'count': 12, 'type': 'SCALAR'}],\n"
        "'bufferViews': [{'buffer': 0, 'byteLength': 120}],\n"
        "'buffers': [{'uri': 'four%%20faces.bin', 'byteLength': 120}]}",
        nodes);

    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';

    scratch_file("four faces.bin", &buffer, sizeof buffer);
    return scratch_text(name, text);
}

static uint32_t grain(int x, int y)
{
    return (uint32_t)(x * 30) << 24 | (uint32_t)(y * 30) << 16 | 0xFF;
}

test_path write_crate(void)
{
    write_image("grain.png", 8, 8, grain, PLAIN_PNG);
    scratch_text("crate looks.mtl", "\xEF\xBB\xBFnewmtl painted wood\r\nmap_Kd C:\\art\\grain.png\r\n"
                                    "newmtl glass\r\nKd 1 0.5 0\r\nd 0.25\r\n");

    return scratch_text("crate.OBJ",
                        "mtllib crate looks.mtl\n"
                        "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"
                        "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                        "vn 0 0 1\nvn 0 0 -1\nvn 0 -1 0\nvn 0 1 0\nvn -1 0 0\nvn 1 0 0\n"
                        "usemtl painted wood\nf 5/1/1 6/2/1 7/3/1 8/4/1\nf 1/1/2 4/4/2 3/3/2 2/2/2\n"
                        "usemtl glass\nf 1/1/3 2/2/3 6/3/3 5/4/3\nf 4/1/4 8/2/4 7/3/4 3/4/4\n"
                        "f 1/1/5 5/2/5 8/3/5 4/4/5\nf 2/1/6 3/2/6 7/3/6 6/4/6\n");
}

enum {
    FBX_FIRST_RECORD = 27,
    FBX_RECORD_HEADER = 25, /* its end, its count and size of properties, and the length of its name */
};

static size_t number_at(const char *bytes)
{
    uint32_t number;

    memcpy(&number, bytes, sizeof number);
    return number;
}

/* Copies a list of records to zeroed memory, and closes it with an empty one. Gives the new size. */
static size_t copy_fbx_records(const char *from, size_t at, size_t end, char *to, size_t size)
{
    for (; at < end && number_at(from + at) > 0; at = number_at(from + at)) {
        size_t own_size = FBX_RECORD_HEADER + (uint8_t)from[at + 24] + number_at(from + at + 16);
        char *record = memcpy(to + size, from + at, own_size);

        size += own_size;

        if (at + own_size < number_at(from + at))
            size = copy_fbx_records(from, at + own_size, number_at(from + at), to, size);

        memcpy(record, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    }

    return size + FBX_RECORD_HEADER;
}

/* Assimp 5.2 leaves out the records that close lists, and cannot read the result itself. */
static void mend_binary_fbx(const char *name)
{
    size_t size;
    char *fbx = test_read_file(scratch_path(name).text, &size);
    char *mended = memcpy(test_allocate(2, size), fbx, FBX_FIRST_RECORD);

    scratch_file(name, mended, copy_fbx_records(fbx, FBX_FIRST_RECORD, size, mended, FBX_FIRST_RECORD));
    free(mended);
    free(fbx);
}

test_path convert_model(const char *path, const char *exporter, const char *name)
{
    const struct aiScene *scene = aiImportFile(path, 0);
    test_path converted = scratch_path(name);

    assert_that(scene != NULL);
    assert_int_equal(aiExportScene(scene, exporter, converted.text, 0), aiReturn_SUCCESS);
    aiReleaseImport(scene);

    if (strcmp(exporter, "fbx") == 0)
        mend_binary_fbx(name);

    return converted;
}

const read_model *model_at(test_path path)
{
    static read_model last;
    scree_error error = {0};

    scree_model_destroy(last.model);
    last = (read_model){0};
    last.model =
        scree_model_read(shared_context(), &(scree_source){.path = path.text}, NULL, &last.report, &error);
    assert_no_error(&error);
    assert_ok(scree_model_get_data(last.model, &last.data, NULL));

    if (last.data.mesh)
        last.survey = survey_mesh(last.data.mesh);

    return &last;
}

void assert_model_refused(test_path path, int64_t line, const char *words)
{
    scree_error error = {0};

    assert_null(scree_model_read(shared_context(), &(scree_source){.path = path.text}, NULL, NULL, &error));
    assert_contains(error.message, path.text);
    assert_contains(error.message, words);
    assert_int_equal(error.element, line);
}

test_path scratch_edited(const char *name, const char *text, const char *old, const char *replacement)
{
    const char *place = strstr(text, old);
    size_t size = strlen(text) + strlen(replacement) + 1;

    assert_that(place != NULL);

    char *edited = test_allocate(size, 1);

    (void)snprintf(edited, size, "%.*s%s%s", (int)(place - text), text, replacement, place + strlen(old));

    test_path path = scratch_text(name, edited);

    free(edited);
    return path;
}
