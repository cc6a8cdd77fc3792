/* The JSON of a GLB's materials. Each use of an image is a texture, with a sampler of the same number. */

#include "io/export/glb.h"

enum {
    GL_NEAREST = 9728,
    GL_LINEAR = 9729,
    GL_LINEAR_MIPMAP_LINEAR = 9987,
    GL_REPEAT = 10497,
    GL_CLAMP_TO_EDGE = 33071,
    GL_MIRRORED_REPEAT = 33648,
};

static void write_factor(output *out, const char *name, const float *values, size_t count)
{
    output_format(out, ",\"%s\":%s", name, count > 1 ? "[" : "");
    output_floats(out, values, count, ",");
    output_text(out, count > 1 ? "]" : "");
}

static void refer_to_texture(output *out, const scree_texture *texture, int kind, uint32_t number)
{
    static const char *const names[TEXTURE_KINDS] = {"baseColor", "metallicRoughness", "normal", "occlusion",
                                                     "emissive"};

    output_format(out, ",\"%sTexture\":{\"index\":%u", names[kind], number);

    if (kind == SCREE_TEXTURE_NORMAL && texture->strength != 0)
        write_factor(out, "scale", &texture->strength, 1);

    if (kind == SCREE_TEXTURE_OCCLUSION && texture->strength > 0 && texture->strength < 1)
        write_factor(out, "strength", &texture->strength, 1);

    output_text(out, "}");
}

static float emissive_strength(const scree_model_material *material)
{
    return fmaxf(fmaxf(material->emissive[RED], material->emissive[GREEN]),
                 fmaxf(material->emissive[BLUE], 1));
}

/* The factor may not be over 1. */
static void describe_emission(output *out, const scree_model_material *material)
{
    const float *emissive = material->emissive, strength = emissive_strength(material);
    const float factor[] = {emissive[RED] / strength, emissive[GREEN] / strength, emissive[BLUE] / strength};

    write_factor(out, "emissiveFactor", factor, 3);

    if (strength > 1) {
        output_text(out, ",\"extensions\":{\"" EMISSIVE_STRENGTH_EXTENSION "\":{\"emissiveStrength\":");
        output_floats(out, &strength, 1, "");
        output_text(out, "}}");
    }
}

static bool has_emissive_strengths(const glb_plan *glb)
{
    for (uint32_t i = 0; i < glb->materials.count; i++)
        if (emissive_strength(&glb->to->materials[glb->materials.items[i]]) > 1)
            return true;

    return false;
}

/* Numbers the textures in the order of their kinds, as list_textures does. */
static void describe_material(output *out, const scree_model_material *material, uint32_t *texture_count)
{
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND"};

    output_format(out, "{\"name\":\"%s\",\"alphaMode\":\"%s\",\"doubleSided\":%s", material->name,
                  alpha_modes[material->alpha_mode], material->double_sided ? "true" : "false");
    describe_emission(out, material);

    if (material->alpha_mode == SCREE_ALPHA_MASK)
        write_factor(out, "alphaCutoff", &material->alpha_cutoff, 1);

    output_text(out, ",\"pbrMetallicRoughness\":{\"metallicFactor\":");
    output_floats(out, &material->metallic, 1, "");
    write_factor(out, "roughnessFactor", &material->roughness, 1);
    write_factor(out, "baseColorFactor", material->color, 4);

    for (int kind = 0; kind < TEXTURE_KINDS; kind++) {
        if (material->textures[kind])
            refer_to_texture(out, material->textures[kind], kind, (*texture_count)++);

        if (kind == SCREE_TEXTURE_METALLIC_ROUGHNESS)
            output_text(out, "}");
    }

    output_text(out, "}");
}

typedef void texture_describer(const glb_plan *glb, const scree_texture *texture, uint32_t number);

static void describe_texture(const glb_plan *glb, const scree_texture *texture, uint32_t number)
{
    output_format(glb->out, "{\"sampler\":%u,\"source\":%u}", number, writer_image_number(glb->to, texture));
}

static int wrap_mode(bool clamp, bool mirror)
{
    if (clamp)
        return GL_CLAMP_TO_EDGE;

    return mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

static void describe_sampler(const glb_plan *glb, const scree_texture *texture, uint32_t number)
{
    (void)number;
    output_format(glb->out, "{\"magFilter\":%d,\"minFilter\":%d,\"wrapS\":%d,\"wrapT\":%d}",
                  texture->nearest ? GL_NEAREST : GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR,
                  wrap_mode(texture->clamp_u, texture->mirror_u),
                  wrap_mode(texture->clamp_v, texture->mirror_v));
}

static void list_textures(const glb_plan *glb, const char *name, texture_describer *describe)
{
    output_format(glb->out, ",\"%s\":[", name);

    for (uint32_t i = 0, number = 0; i < glb->materials.count; i++) {
        for (int kind = 0; kind < TEXTURE_KINDS; kind++) {
            const scree_texture *texture = glb->to->materials[glb->materials.items[i]].textures[kind];

            if (texture) {
                output_text(glb->out, comma_after_first(number));
                describe(glb, texture, number++);
            }
        }
    }

    output_text(glb->out, "]");
}

static void describe_images(const glb_plan *glb)
{
    output_text(glb->out, ",\"images\":[");

    for (uint32_t i = 0; i < glb->to->images.count; i++)
        output_format(glb->out, "%s{\"bufferView\":%u,\"mimeType\":\"image/%s\"}", comma_after_first(i),
                      2 * glb->objects.count + i,
                      strcmp(glb->to->images.items[i]->extension, ".png") == 0 ? "png" : "jpeg");

    output_text(glb->out, "]");
}

void describe_materials(const glb_plan *glb)
{
    const scree_model_material collider = {.name = "collider",
                                           .color = {0.1F, 0.8F, 0.3F, 0.25F},
                                           .roughness = 1,
                                           .alpha_mode = SCREE_ALPHA_BLEND};
    uint32_t texture_count = 0;

    if (has_emissive_strengths(glb))
        output_text(glb->out, ",\"extensionsUsed\":[\"" EMISSIVE_STRENGTH_EXTENSION "\"]");

    output_text(glb->out, ",\"materials\":[");

    for (uint32_t i = 0; i < glb->materials.count + glb->has_colliders; i++) {
        output_text(glb->out, comma_after_first(i));
        describe_material(glb->out,
                          i < glb->materials.count ? &glb->to->materials[glb->materials.items[i]] : &collider,
                          &texture_count);
    }

    output_text(glb->out, "]");

    if (texture_count > 0) {
        list_textures(glb, "textures", describe_texture);
        list_textures(glb, "samplers", describe_sampler);
    }

    if (glb->to->images.count > 0)
        describe_images(glb);
}
