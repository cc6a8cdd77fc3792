/* Turns assimp's materials into those of glTF's model, and gathers their images. */

#include "io/color.h"
#include "io/model/scene.h"
#include "io/path.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <stdlib.h>

enum {
    GL_NEAREST = 9728
};

/* What assimp makes up for an MTL that gives no colour. */
#define UNSTATED_GREY 0.6F

typedef struct named_image {
    const char *name;
    scree_texture image; /* without data if it could not be had */
} named_image;

typedef struct material_reader {
    model_reader *from;
    const struct aiScene *scene;
    LIST_OF(named_image) images;
} material_reader;

/* Images are told by their first bytes, so that a model cannot have just any file copied. */
static const char *image_extension(byte_span image, const char *name)
{
    static const struct {
        const char *mark, *extension;
    } kinds[] = {
        {"\x89PNG", ".png"}, {"\xFF\xD8\xFF", ".jpg"}, {"BM", ".bmp"},
        {"GIF8", ".gif"},    {"DDS ", ".dds"},         {"II*", ".tif"},
        {"MM", ".tif"},      {"RIFF", ".webp"},        {"\xABKTX 2", ".ktx2"},
    };

    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (begins_with(image, kinds[i].mark))
            return kinds[i].extension;

    /* TGA has no mark. */
    return image.size > 0 && span_is(span_of(name + path_stem(name).length), ".tga") ? ".tga" : NULL;
}

/* An embedded image goes by "*" and its number, or by the name of the file that it came from. */
static byte_span find_embedded(const struct aiScene *scene, const char *name)
{
    for (uint32_t i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        bool matches = name[0] == '*'
                           ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(path_file_name(name), path_file_name(texture->mFilename.data)) == 0;

        if (matches && texture->mHeight == 0)
            return (byte_span){(const uint8_t *)texture->pcData, texture->mWidth};
    }

    return (byte_span){0};
}

static scree_status load_image(material_reader *reader, const char *name, scree_texture *image)
{
    model_reader *from = reader->from;
    byte_span file = find_embedded(reader->scene, name);

    if (!file.bytes)
        TRY(load_companion(from, name, &file));

    *image = (scree_texture){.extension = file.bytes ? image_extension(file, name) : NULL, .size = file.size};

    if (image->extension)
        TRY_MEMORY(image->data = copy_bytes(&from->model->memory, file.bytes, file.size));
    else
        report_warning(from->in->report, NO_ELEMENT, "the texture `%.150s` is %s, and is left out", name,
                       file.bytes ? "not an image" : "missing");

    return SCREE_OK;
}

static scree_status find_image(material_reader *reader, const char *name, scree_texture *image)
{
    arena *scratch = &reader->from->in->scratch;

    for (uint32_t i = 0; i < reader->images.count; i++) {
        if (strcmp(reader->images.items[i].name, name) == 0) {
            *image = reader->images.items[i].image;
            return SCREE_OK;
        }
    }

    TRY_MEMORY(name = copy_bytes(scratch, name, strlen(name)));
    TRY(load_image(reader, name, image));
    return LIST_PUSH(scratch, &reader->images, (named_image){name, *image});
}

/* A mesh has one set of UVs: that of the material's first texture, with its scale and offset applied. */
static void choose_uvs(input *in, const struct aiMaterial *source, enum aiTextureType type, material_use *use)
{
    float transform[] = {0, 0, 1, 1, 0}; /* offset, scale, rotation */
    unsigned count = COUNT_OF(transform);

    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(type, 0), transform, &count);

    if (transform[4] != 0) {
        report_warning(in->report, NO_ELEMENT, "a texture's transform has a rotation, and is ignored");
        return;
    }

    memcpy(use->uv_offset, &transform[0], sizeof use->uv_offset);
    memcpy(use->uv_scale, &transform[2], sizeof use->uv_scale);
}

static int whole_property(const struct aiMaterial *source, const char *key, unsigned type, unsigned index)
{
    int value = 0;

    aiGetMaterialIntegerArray(source, key, type, index, &value, NULL);
    return value;
}

/* Versions of assimp differ in their key for the strength of occlusion. */
static float strength_of(const struct aiMaterial *source, enum aiTextureType type)
{
    float strength = 1;

    aiGetMaterialFloatArray(source, AI_MATKEY_GLTF_TEXTURE_SCALE(type, 0), &strength, NULL);
    aiGetMaterialFloatArray(source, AI_MATKEY_GLTF_TEXTURE_STRENGTH(type, 0), &strength, NULL);
    aiGetMaterialFloatArray(source, "$tex.file.strength", type, 0, &strength, NULL);
    return isfinite(strength) ? strength : 1;
}

static void read_sampling(const struct aiMaterial *source, enum aiTextureType type, scree_texture *texture)
{
    int wrap_u = whole_property(source, AI_MATKEY_MAPPINGMODE_U(type, 0));
    int wrap_v = whole_property(source, AI_MATKEY_MAPPINGMODE_V(type, 0));

    texture->clamp_u = wrap_u == aiTextureMapMode_Clamp;
    texture->clamp_v = wrap_v == aiTextureMapMode_Clamp;
    texture->mirror_u = wrap_u == aiTextureMapMode_Mirror;
    texture->mirror_v = wrap_v == aiTextureMapMode_Mirror;
    texture->nearest = whole_property(source, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == GL_NEAREST;
}

static scree_status convert_textures(material_reader *reader, const struct aiMaterial *source,
                                     scree_model_material *material, material_use *use)
{
    static const struct {
        int32_t kind;
        enum aiTextureType type;
    } choices[] = {
        {SCREE_TEXTURE_COLOR, aiTextureType_DIFFUSE},
        {SCREE_TEXTURE_COLOR, aiTextureType_BASE_COLOR},
        {SCREE_TEXTURE_NORMAL, aiTextureType_NORMALS},
        {SCREE_TEXTURE_METALLIC_ROUGHNESS, aiTextureType_UNKNOWN},
        {SCREE_TEXTURE_EMISSIVE, aiTextureType_EMISSIVE},
        {SCREE_TEXTURE_OCCLUSION, aiTextureType_LIGHTMAP},
    };

    model_reader *from = reader->from;
    bool is_first = true;

    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        enum aiTextureType type = choices[i].type;
        float strength = strength_of(source, type);
        struct aiString name;
        scree_texture texture;

        if (material->textures[choices[i].kind] || strength == 0 ||
            aiGetMaterialString(source, AI_MATKEY_TEXTURE(type, 0), &name) != aiReturn_SUCCESS)
            continue;

        TRY(find_image(reader, name.data, &texture));

        if (!texture.data)
            continue;

        uint32_t uv_set =
            (uint32_t)whole_property(source, AI_MATKEY_UVWSRC(type, 0)) % AI_MAX_NUMBER_OF_TEXTURECOORDS;

        if (is_first) {
            use->uv_set = uv_set;
            choose_uvs(from->in, source, type, use);
            is_first = false;
        } else if (uv_set != use->uv_set) {
            report_warning(from->in->report, NO_ELEMENT, "a texture on a second set of UVs is left out");
            continue;
        }

        texture.strength = strength != 1 ? strength : 0;
        read_sampling(source, type, &texture);
        TRY_MEMORY(material->textures[choices[i].kind] =
                       copy_bytes(&from->model->memory, &texture, sizeof texture));
    }

    return SCREE_OK;
}

/* Leaves the values alone if the material has no such property. Each ends up between 0 and 1. */
static void read_shares(const struct aiMaterial *source, const char *key, unsigned type, unsigned index,
                        float *values, unsigned count)
{
    aiGetMaterialFloatArray(source, key, type, index, values, &(unsigned){count});

    for (unsigned i = 0; i < count; i++)
        values[i] = fminf(fmaxf(values[i], 0), 1);
}

/* Only in glTF may it be over 1. */
static void read_emission(int32_t format, const struct aiMaterial *source, float emissive[3])
{
    float most = format == SCREE_FORMAT_GLTF || format == SCREE_FORMAT_GLB ? SCREE_MAX_EMISSIVE : 1;

    aiGetMaterialFloatArray(source, AI_MATKEY_COLOR_EMISSIVE, emissive, &(unsigned){3});

    for (size_t i = 0; i < 3; i++)
        emissive[i] = fminf(fmaxf(emissive[i], 0), most);
}

/* The older formats have colours as a screen shows them, and a shininess in place of a roughness. */
static void modernise(int32_t format, const struct aiMaterial *source, scree_model_material *material)
{
    float *color = material->color;
    bool is_unstated = color[0] == UNSTATED_GREY && color[1] == UNSTATED_GREY && color[2] == UNSTATED_GREY;
    float shininess = 0;

    /* In FBX a texture takes the place of the colour, and elsewhere it multiplies it. */
    bool is_white = material->textures[SCREE_TEXTURE_COLOR] && (is_unstated || format == SCREE_FORMAT_FBX);

    for (size_t i = 0; i < 3; i++) {
        color[i] = is_white ? 1 : (float)linear_from_srgb(color[i]);
        material->emissive[i] = (float)linear_from_srgb(material->emissive[i]);
    }

    aiGetMaterialFloatArray(source, AI_MATKEY_SHININESS, &shininess, NULL);

    if (material->roughness == 1 && shininess > 0)
        material->roughness = (float)sqrt(sqrt(2 / (shininess + 2.0)));

    material->alpha_mode = color[3] < 1 ? SCREE_ALPHA_BLEND : SCREE_ALPHA_OPAQUE;
}

static scree_status convert_material(material_reader *reader, const struct aiMaterial *source,
                                     material_use *use)
{
    scree_model *model = reader->from->model;
    scree_model_material material = {.color = {1, 1, 1, 1}, .roughness = 1, .alpha_cutoff = 0.5F};
    struct aiString name = {0}, alpha_mode = {0};

    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    TRY_MEMORY(material.name = copy_bytes(&model->memory, name.data, name.length));
    TRY(convert_textures(reader, source, &material, use));

    read_shares(source, AI_MATKEY_COLOR_DIFFUSE, material.color, 3);
    read_shares(source, AI_MATKEY_OPACITY, &material.color[3], 1);
    read_emission(reader->from->format, source, material.emissive);
    read_shares(source, AI_MATKEY_METALLIC_FACTOR, &material.metallic, 1);
    read_shares(source, AI_MATKEY_ROUGHNESS_FACTOR, &material.roughness, 1);
    read_shares(source, AI_MATKEY_GLTF_ALPHACUTOFF, &material.alpha_cutoff, 1);
    material.double_sided = whole_property(source, AI_MATKEY_TWOSIDED) != 0;

    if (aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &alpha_mode) != aiReturn_SUCCESS)
        modernise(reader->from->format, source, &material);
    else if (strcmp(alpha_mode.data, "OPAQUE") != 0)
        material.alpha_mode = strcmp(alpha_mode.data, "MASK") == 0 ? SCREE_ALPHA_MASK : SCREE_ALPHA_BLEND;

    return model_add_material(model, &material);
}

scree_status convert_materials(model_reader *from, const struct aiScene *scene, material_use *uses)
{
    material_reader reader = {.from = from, .scene = scene};

    for (uint32_t i = 0; i < scene->mNumMaterials; i++) {
        if (!uses[i].is_used)
            continue;

        uses[i].uv_scale[0] = uses[i].uv_scale[1] = 1;

        if (from->model->materials.count < MOST_MODEL_MATERIALS)
            TRY(convert_material(&reader, scene->mMaterials[i], &uses[i]));
        else
            report_warning(from->in->report, NO_ELEMENT,
                           "a material past the limit of %d becomes the last one", MOST_MODEL_MATERIALS);

        uses[i].number = (uint16_t)(from->model->materials.count - 1);
    }

    return SCREE_OK;
}
