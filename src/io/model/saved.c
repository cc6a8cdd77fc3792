/* The file of materials beside a save holds that save's checksum, and then the materials. */

#include "io/model/saved.h"

#include "core/save.h"
#include "io/path.h"
#include "io/save_checksum.h"
#include "io/saved_materials.h"

#include <scree/structure.h>

#define MATERIALS_ENDING ".materials"

enum {
    KIND_MATERIALS = 0x4C54414D, /* "MATL", far from libscree's own kinds */
};

typedef struct material_set {
    const writer *to;
    uint32_t count;
    uint64_t checksum;
} material_set;

static void save_material_set(const void *source, save_writer *out)
{
    const material_set *set = source;

    save_long(out, set->checksum);
    save_materials(set->to, set->count, out);
}

scree_status write_saved_model(writer *to, byte_span save, uint32_t material_count)
{
    material_set set = {to, material_count, checksum_of_save(save.bytes)};
    output *out;

    output_bytes(&to->out, save.bytes, save.size);

    if (material_count == 0)
        return SCREE_OK;

    size_t size = save_to_buffer(KIND_MATERIALS, save_material_set, &set, NULL, 0, NULL);
    void *bytes = arena_take(&to->scratch, size, 1);

    TRY_MEMORY(bytes);
    TRY(writer_add_companion(to, span_of(to->path), MATERIALS_ENDING, &out));
    output_bytes(out, bytes, save_to_buffer(KIND_MATERIALS, save_material_set, &set, bytes, size, NULL));
    return SCREE_OK;
}

static scree_status load_material_set(model_reader *from, byte_span file)
{
    save_reader in;

    if (load_begin_kind(file.bytes, file.size, KIND_MATERIALS, "materials", &in, NULL) != SCREE_OK ||
        load_long(&in) != checksum_of_save(from->checked.bytes))
        return SCREE_BAD_DATA;

    TRY(load_materials(&in, &from->model->memory, &from->model->materials));

    /* The last number is for the cut faces. */
    if (from->model->materials.count > MOST_MODEL_MATERIALS)
        from->model->materials.count = MOST_MODEL_MATERIALS;

    return from->model->materials.count > 0 ? SCREE_OK : SCREE_BAD_DATA;
}

/* The highest material of pieces is taken for that of their cut faces. */
static uint32_t count_own_materials(const scree_model *model)
{
    scree_solid_info solid = {0};
    uint32_t count = 1;

    if (scree_solid_get_info(model->solid, &solid, NULL) == SCREE_OK)
        count = solid.material_count;

    for (uint32_t i = 0; i < model->pieces.count; i++) {
        scree_piece_data piece = {0};
        scree_mesh_data mesh = {0};

        scree_piece_get_data(model->pieces.items[i], &piece, NULL);
        scree_mesh_get_data(piece.mesh, &mesh, NULL);

        for (uint32_t triangle = 0; triangle < mesh.triangle_count; triangle++)
            count = mesh.materials[triangle] > count ? mesh.materials[triangle] : count;
    }

    return count < MOST_MODEL_MATERIALS ? count : MOST_MODEL_MATERIALS;
}

static scree_status find_materials(model_reader *from)
{
    const scree_model_material grey = {.name = "", .color = {0.5F, 0.5F, 0.5F, 1}, .roughness = 1};
    const char *name =
        path_join(&from->in->scratch, span_of(path_file_name(from->in->name)), MATERIALS_ENDING);
    byte_span file;

    TRY_MEMORY(name);
    TRY(load_companion(from, name, &file));

    scree_status status = load_material_set(from, file);

    if (status != SCREE_BAD_DATA)
        return status;

    report_warning(from->in->report, NO_ELEMENT, "`%.150s` is %s, so the materials are plain", name,
                   file.bytes ? "damaged or of another save" : "missing");
    from->model->materials.count = 0;

    for (uint32_t left = count_own_materials(from->model); left > 0; left--)
        TRY(model_add_material(from->model, &grey));

    return SCREE_OK;
}

static scree_status load_pieces(model_reader *from)
{
    input *in = from->in;
    scree_model *model = from->model;
    uint32_t count = scree_pieces_load(from->context, in->bytes, in->size, NULL, 0, &in->error);

    TRY(in->error.code);
    TRY(LIST_RESERVE(&model->memory, &model->pieces, count));
    model->pieces.count =
        scree_pieces_load(from->context, in->bytes, in->size, model->pieces.items, count, &in->error);
    return in->error.code;
}

static scree_status keep_standing_parts(scree_model *model, const scree_structure *structure,
                                        scree_error *error)
{
    scree_structure_state state;

    TRY(scree_structure_get_state(structure, &state, error));
    TRY(LIST_RESERVE(&model->memory, &model->pieces, state.part_count));

    for (uint32_t i = 0; i < state.part_count; i++)
        model->pieces.items[model->pieces.count++] = scree_piece_retain(state.parts[i].piece);

    return SCREE_OK;
}

static scree_status load_standing_parts(model_reader *from)
{
    input *in = from->in;
    scree_structure *structure = scree_structure_load(from->context, in->bytes, in->size, &in->error);
    scree_status status =
        structure ? keep_standing_parts(from->model, structure, &in->error) : in->error.code;

    scree_structure_destroy(structure);
    return status;
}

scree_status load_saved_model(model_reader *from)
{
    input *in = from->in;
    int32_t kind = scree_save_get_kind(in->bytes, in->size, &in->error);

    if (in->report)
        in->report->save_kind = kind;

    if (kind == SCREE_KIND_SOLID)
        from->model->solid = scree_solid_load(from->context, in->bytes, in->size, &in->error);
    else if (kind == SCREE_KIND_PIECES)
        TRY(load_pieces(from));
    else if (kind == SCREE_KIND_STRUCTURE)
        TRY(load_standing_parts(from));
    else
        error_record(&in->error, SCREE_UNSUPPORTED, NO_ELEMENT, "the save holds neither a solid nor pieces");

    TRY(in->error.code);
    return find_materials(from);
}
