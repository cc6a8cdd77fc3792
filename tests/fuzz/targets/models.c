/* Models. Assimp parses them, but our checks come first, and must let nothing through that harms it. */

#include "io/support/models.h"
#include "fuzz/support/uses.h"
#include "support/scratch.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_REPAIRED_TRIANGLES = 200
};

static bool read_and_break(const trial *input, const scree_source *source)
{
    scree_error error = {0};
    scree_report report;
    scree_model_data data;
    scree_model_read_desc desc = {.rig = option_of(input, 2)};
    scree_model *model = scree_model_read(input->context, source, &desc, &report, &error);

    if (!succeeded(model != NULL, &error))
        return false;

    assert_ok(scree_model_get_data(model, &data, NULL));
    assert_materials_are_readable(data.materials, data.material_count);

    if (data.mesh) {
        assert_mesh_is_readable(data.mesh);

        if (survey_mesh(data.mesh).data.triangle_count <= MOST_REPAIRED_TRIANGLES)
            use_solid(input->context, scree_solid_create(input->context, data.mesh, NULL, NULL));
    }

    scree_model_destroy(model);
    return true;
}

/* With no path it can name no other file. */
static bool run_model(const trial *input)
{
    scree_source source = source_of_trial(input);

    return read_and_break(input, &source);
}

/* An FBX holds the time of its making, so those seeds are files. */
static void seed_models(scree_context *context)
{
    static const char *const exporters[] = {"stlb", "plyb", "glb2"};
    test_path original = scratch_text("original.obj", tetrahedron_obj);

    (void)context;
    add_seed(tetrahedron_stl, strlen(tetrahedron_stl));
    add_seed(tetrahedron_ply, strlen(tetrahedron_ply));

    for (size_t i = 0; i < COUNT_OF(exporters); i++)
        add_seed_of_file(convert_model(original.text, exporters[i], "converted").text);
}

/* An OBJ, a zero byte, and its MTL. An OBJ needs a path, so it is kept from naming any file outside its
   folder: it cannot spell `mtllib` itself, and its MTL cannot spell a slash. */
static bool run_obj(const trial *input)
{
    static const char opening[] = "mtllib model.mtl\n";
    size_t start = sizeof opening - 1, end = start + input->size;
    char *text = test_allocate(end + 1, 1);

    memcpy(text, opening, start);
    memcpy(text + start, input->bytes, input->size);
    size_t length = strlen(text);

    for (size_t i = start; i < end; i++)
        if (i < length ? tolower((unsigned char)text[i]) == 'b' : text[i] != '\0' && strchr("/\\%", text[i]))
            text[i] = '_';

    scratch_file("model.mtl", text + length + 1, length < end ? end - length - 1 : 0);
    bool was_read = read_and_break(input, &(scree_source){scratch_path("model.obj").text, text, length});

    free(text);
    return was_read;
}

static void seed_objs(scree_context *context)
{
    static const char files[] =
        "o part\nv 0 0 0 1 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0.5 0.5 1e0\nvt 0 0\nvt 1 1\nvn 0 0 -1\ng "
        "side\ns 1\n"
        "usemtl wood\nf 4/1/1 3/2/1 2/1/1 1/2/1\nf 1/1 2/2 5/1\nusemtl glass\nf 2//1 3//1 5//1\nf -3 -2 "
        "\\\n-1\n"
        "f 4 1 5 # last\nl 1 2\np 1\n\0"
        "newmtl wood\nKd 0.5 0.3 0.1\nKe 0 0 1\nNs 20\nPm 0.1\nPr 0.5\nmap_Kd -s 1 1 1 -clamp on grain.png\n"
        "norm grain.png\nnewmtl glass\nd 0.5\nTr 0.5\nillum 2\n";

    (void)context;
    add_seed(files, sizeof files - 1);
    add_seed(tetrahedron_obj, strlen(tetrahedron_obj));
}

const fuzz_target model_targets[] = {
    {"model", run_model, seed_models, FORM_TEXT},
    {"obj", run_obj, seed_objs, FORM_TEXT},
    {0},
};
