/* Reading a model: finds the format, has the file checked, and hands over to its reader. */

#include "core/context.h"
#include "io/gltf/document.h"
#include "io/model/check.h"

/* The first bytes decide where they can. OBJ and binary STL have no mark, and go by their names. */
static int32_t find_format(const input *in)
{
    static const struct {
        const char *mark;
        int32_t format;
    } marks[] = {
        {SAVE_MARK, SCREE_FORMAT_SAVE}, {"glTF\x02", SCREE_FORMAT_GLB}, {"Kaydara FBX", SCREE_FORMAT_FBX},
        {"; FBX", SCREE_FORMAT_FBX},    {"ply", SCREE_FORMAT_PLY},      {"solid", SCREE_FORMAT_STL},
        {"{", SCREE_FORMAT_GLTF},
    };

    int32_t named = scree_path_get_format(in->name, NULL);

    /* The header of a binary STL may say anything, and a map's formats are not for guessing at. */
    if (is_binary_stl(in))
        return SCREE_FORMAT_STL;

    if (named == SCREE_FORMAT_STL || named == SCREE_FORMAT_GEOJSON)
        return named;

    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (begins_with((byte_span){in->bytes, in->size}, marks[i].mark))
            return marks[i].format;

    return named;
}

static scree_status check_file(model_reader *from)
{
    switch (from->format) {
    case SCREE_FORMAT_OBJ:
        return check_obj(from);
    case SCREE_FORMAT_STL:
        return check_stl(from);
    case SCREE_FORMAT_PLY:
        return check_ply(from);
    case SCREE_FORMAT_FBX:
        return check_fbx(from);
    case SCREE_FORMAT_GLB:
    case SCREE_FORMAT_GLTF:
        return check_gltf(from);
    default:
        return FAIL(&from->in->error, SCREE_UNSUPPORTED,
                    "this is not a model; use glTF, GLB, OBJ, STL, PLY, FBX or .scree");
    }
}

static scree_status read_model(model_reader *from)
{
    from->format = find_format(from->in);
    from->checked = (byte_span){from->in->bytes, from->in->size};

    if (from->in->size == 0)
        return FAIL(&from->in->error, SCREE_BAD_DATA, "the file is empty");

    if (from->format == SCREE_FORMAT_SAVE)
        return load_saved_model(from);

    TRY(check_file(from));
    return import_model(from);
}

scree_model *scree_model_read(scree_context *context, const scree_source *source,
                              const scree_model_read_desc *desc, scree_report *report, scree_error *error)
{
    if (report)
        *report = (scree_report){0};

    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, source) != SCREE_OK)
        return NULL;

    input in;
    gltf_document gltf = {0};
    model_reader from = {.in = &in,
                         .context = context,
                         .model = HEAP_NEW(context->memory, scree_model),
                         .keeps_rig = desc && desc->rig,
                         .gltf = &gltf};
    scree_status status = input_open(&in, context, source, report);

    if (!from.model) {
        status = SCREE_OUT_OF_MEMORY;
    } else if (status == SCREE_OK) {
        from.model->memory = (arena){.memory = context->memory};
        from.has_path = source->path != NULL;
        status = read_model(&from);
    }

    gltf_close(&gltf);

    if (report)
        report->format = from.format;

    if (input_close(&in, status, error) == SCREE_OK)
        return from.model;

    scree_model_destroy(from.model);
    return NULL;
}
