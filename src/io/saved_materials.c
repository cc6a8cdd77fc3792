/* The words of a list of materials:

       image count   images...   material count   materials...

   An image is its extension and its bytes. A material is its name, its numbers, and for each kind of texture
   the image's number plus one (or 0) and the sampler's bits. Bytes come after their count, padded to a word.
 */

#include "io/saved_materials.h"

enum {
    CLAMP_U = 1,
    CLAMP_V = 2,
    MIRROR_U = 4,
    MIRROR_V = 8,
    NEAREST = 16,
};

void save_bytes(save_writer *out, const void *data, size_t size)
{
    save_long(out, size);

    for (size_t at = 0; at < size; at += 4) {
        uint8_t word[4] = {0};

        memcpy(word, (const uint8_t *)data + at, size - at < 4 ? size - at : 4);
        save_word(out, little_word(word));
    }
}

void save_text(save_writer *out, const char *text)
{
    save_bytes(out, text, strlen(text));
}

static void save_material(const writer *to, const scree_model_material *material, save_writer *out)
{
    save_text(out, material->name);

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

        if (texture) {
            save_word(out, (uint32_t)(CLAMP_U * texture->clamp_u + CLAMP_V * texture->clamp_v +
                                      MIRROR_U * texture->mirror_u + MIRROR_V * texture->mirror_v +
                                      NEAREST * texture->nearest));
            save_float(out, texture->strength);
        }
    }
}

void save_materials(const writer *to, uint32_t count, save_writer *out)
{
    save_word(out, to->images.count);

    for (uint32_t i = 0; i < to->images.count; i++) {
        const scree_texture *image = to->images.items[i];

        save_text(out, image->extension);
        save_bytes(out, image->data, image->size);
    }

    save_word(out, count);

    for (uint32_t i = 0; i < count; i++)
        save_material(to, &to->materials[i], out);
}

scree_status load_bytes(save_reader *in, byte_span *bytes)
{
    uint64_t size = load_long(in);

    if (in->overrun || size > 4 * in->words_left)
        return SCREE_BAD_DATA;

    *bytes = (byte_span){in->next, (size_t)size};
    in->next += (size + 3) / 4 * 4;
    in->words_left -= (size + 3) / 4;
    return SCREE_OK;
}

scree_status load_text(save_reader *in, arena *memory, const char **text)
{
    byte_span bytes;

    TRY(load_bytes(in, &bytes));
    TRY_MEMORY(*text = copy_bytes(memory, bytes.bytes, bytes.size));
    return SCREE_OK;
}

static scree_status load_material(save_reader *in, arena *memory, const scree_texture *images,
                                  uint32_t image_count, material_list *materials)
{
    scree_model_material material = {0};

    TRY(load_text(in, memory, &material.name));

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
        texture.strength = load_float(in);
        TRY_MEMORY(material.textures[kind] = copy_bytes(memory, &texture, sizeof texture));
    }

    if (in->overrun || !material_is_valid(&material))
        return SCREE_BAD_DATA;

    return material_list_add(materials, memory, &material);
}

scree_status load_materials(save_reader *in, arena *memory, material_list *materials)
{
    LIST_OF(scree_texture) images = {0};

    for (uint32_t left = load_word(in); left > 0; left--) {
        scree_texture image = {0};
        byte_span data;

        TRY(load_text(in, memory, &image.extension));
        TRY(load_bytes(in, &data));
        TRY_MEMORY(image.data = copy_bytes(memory, data.bytes, data.size));
        image.size = data.size;
        TRY(LIST_PUSH(memory, &images, image));
    }

    uint32_t count = load_word(in);

    if (count > SCREE_MAX_FACE_MATERIALS)
        return SCREE_BAD_DATA;

    for (uint32_t i = 0; i < count; i++)
        TRY(load_material(in, memory, images.items, images.count, materials));

    return SCREE_OK;
}
