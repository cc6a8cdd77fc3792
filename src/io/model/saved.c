/* The words of a file of materials:

       the save's checksum   image count   images...   material count   materials...

   An image is its extension and its bytes. A material is its name, its numbers, and for each kind of texture
   the image's number plus one (or 0) and the sampler's bits. Bytes come after their count, padded to a word.
 */

#include "io/model/saved.h"

#include "core/save.h"
#include "io/path.h"

#define MATERIALS_ENDING ".materials"

enum {
    KIND_MATERIALS = 0x4C54414D, /* "MATL", far from libscree's own kinds */
    MOST_IMAGES = SCREE_MAX_MATERIALS * TEXTURE_KINDS,

    CLAMP_U = 1,
    CLAMP_V = 2,
    MIRROR_U = 4,
    MIRROR_V = 8,
    NEAREST = 16,
};

typedef struct material_set {
    const writer *to;
    uint32_t count;
    uint64_t checksum;
} material_set;

/* It ends the header. */
static uint64_t checksum_of(byte_span save)
{
    return load_long(
        &(save_reader){.next = save.bytes + SAVE_HEADER_SIZE - sizeof(uint64_t), .words_left = 2});
}

static void save_bytes(save_writer *out, const void *data, size_t size)
{
    save_long(out, size);

    for (size_t at = 0; at < size; at += 4) {
        uint8_t word[4] = {0};

        memcpy(word, (const uint8_t *)data + at, size - at < 4 ? size - at : 4);
        save_word(out, little_word(word));
    }
}

static void save_material(const writer *to, const scree_model_material *material, save_writer *out)
{
    save_bytes(out, material->name, strlen(material->name));

    for (size_t i = 0; i < COUNT_OF(material->color); i++)
        save_float(out, material->color[i]);

    for (size_t i = 0; i < COUNT_OF(material->emissive); i++)
        save_float(out, material->emissive[i]);

    save_float(out, material->metallic);
    save_float(out, material->roughness);
    save_float(out, material->alpha_cutoff);
    save_word(out, (uint32_t)material->alpha_mode);
    save_word(out, material->double_sided);

    for (int kind = 0; kind < TEXTURE_KINDS; kind++) {
        const scree_texture *texture = material->textures[kind];

        save_word(out, texture ? writer_image_number(to, texture) + 1 : 0);

        if (texture)
            save_word(out, (uint32_t)(CLAMP_U * texture->clamp_u + CLAMP_V * texture->clamp_v +
                                      MIRROR_U * texture->mirror_u + MIRROR_V * texture->mirror_v +
                                      NEAREST * texture->nearest));
    }
}

static void save_materials(const void *source, save_writer *out)
{
    const material_set *set = source;

    save_long(out, set->checksum);
    save_word(out, set->to->images.count);

    for (uint32_t i = 0; i < set->to->images.count; i++) {
        const scree_texture *image = set->to->images.items[i];

        save_bytes(out, image->extension, strlen(image->extension));
        save_bytes(out, image->data, image->size);
    }

    save_word(out, set->count);

    for (uint32_t i = 0; i < set->count; i++)
        save_material(set->to, &set->to->materials[i], out);
}

scree_status write_saved_model(writer *to, byte_span save, uint32_t material_count)
{
    material_set set = {to, material_count, checksum_of(save)};
    output *out;

    output_bytes(&to->out, save.bytes, save.size);

    if (material_count == 0)
        return SCREE_OK;

    size_t size = save_to_buffer(KIND_MATERIALS, save_materials, &set, NULL, 0, NULL);
    void *bytes = arena_take(&to->scratch, size, 1);

    TRY_MEMORY(bytes);
    TRY(writer_add_companion(to, span_of(to->path), MATERIALS_ENDING, &out));
    output_bytes(out, bytes, save_to_buffer(KIND_MATERIALS, save_materials, &set, bytes, size, NULL));
    return SCREE_OK;
}

/* Loading gives a bare SCREE_BAD_DATA for a file that does not fit. */
static scree_status load_bytes(save_reader *in, arena *memory, byte_span *copy)
{
    uint64_t size = load_long(in);

    if (size > 4 * in->words_left)
        return SCREE_BAD_DATA;

    *copy = (byte_span){copy_bytes(memory, in->next, (size_t)size), (size_t)size};
    in->next += (size + 3) / 4 * 4;
    in->words_left -= (size + 3) / 4;
    return copy->bytes ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}

static scree_status load_material(save_reader *in, scree_model *model, const scree_texture *images,
                                  uint32_t image_count)
{
    byte_span name;
    TRY(load_bytes(in, &model->memory, &name));

    scree_model_material material = {.name = (const char *)name.bytes};

    for (size_t i = 0; i < COUNT_OF(material.color); i++)
        material.color[i] = load_float(in);

    for (size_t i = 0; i < COUNT_OF(material.emissive); i++)
        material.emissive[i] = load_float(in);

    material.metallic = load_float(in);
    material.roughness = load_float(in);
    material.alpha_cutoff = load_float(in);
    material.alpha_mode = (int32_t)load_word(in);
    material.double_sided = load_word(in) != 0;

    for (int kind = 0; kind < TEXTURE_KINDS; kind++) {
        uint32_t image = load_word(in);

        if (image > image_count)
            return SCREE_BAD_DATA;

        if (image == 0)
            continue;

        scree_texture texture = images[image - 1];
        uint32_t bits = load_word(in);

        texture.clamp_u = bits & CLAMP_U;
        texture.clamp_v = bits & CLAMP_V;
        texture.mirror_u = bits & MIRROR_U;
        texture.mirror_v = bits & MIRROR_V;
        texture.nearest = bits & NEAREST;
        TRY_MEMORY(material.textures[kind] = copy_bytes(&model->memory, &texture, sizeof texture));
    }

    return in->overrun || !material_is_valid(&material) ? SCREE_BAD_DATA
                                                        : model_add_material(model, &material);
}

static scree_status load_materials(model_reader *from, byte_span file)
{
    save_reader in;

    if (load_begin_kind(file.bytes, file.size, KIND_MATERIALS, "materials", &in, NULL) != SCREE_OK ||
        load_long(&in) != checksum_of(from->checked))
        return SCREE_BAD_DATA;

    uint32_t image_count = load_word(&in);

    if (image_count > MOST_IMAGES)
        return SCREE_BAD_DATA;

    scree_texture *images = ARENA_ARRAY(&from->in->scratch, scree_texture, image_count);
    TRY_MEMORY(images);

    for (uint32_t i = 0; i < image_count; i++) {
        byte_span extension, data;

        TRY(load_bytes(&in, &from->model->memory, &extension));
        TRY(load_bytes(&in, &from->model->memory, &data));
        images[i] = (scree_texture){(const char *)extension.bytes, data.bytes, .size = data.size};
    }

    uint32_t count = load_word(&in);

    for (uint32_t i = 0; i < count && i < MOST_MODEL_MATERIALS; i++)
        TRY(load_material(&in, from->model, images, image_count));

    return count > 0 ? SCREE_OK : SCREE_BAD_DATA;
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

    scree_status status = load_materials(from, file);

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

scree_status load_saved_model(model_reader *from)
{
    input *in = from->in;
    int32_t kind = scree_save_kind(in->bytes, in->size, &in->error);

    if (in->report)
        in->report->save_kind = kind;

    if (kind == SCREE_KIND_SOLID)
        from->model->solid = scree_solid_load(from->context, in->bytes, in->size, &in->error);
    else if (kind == SCREE_KIND_PIECES)
        TRY(load_pieces(from));
    else
        error_record(&in->error, SCREE_UNSUPPORTED, NO_ELEMENT, "the save holds neither a solid nor pieces");

    TRY(in->error.code);
    return find_materials(from);
}
