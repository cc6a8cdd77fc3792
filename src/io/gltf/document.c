/* From a file to its JSON and its tables. */

#include "io/gltf/document.h"

#include "io/export/glb.h"

scree_status gltf_fill_table(gltf_document *gltf, const cJSON *holder, const char *name, json_table *table)
{
    table->name = name;

    for (const cJSON *item = json_first_item(json_member(holder, name)); item; item = item->next)
        TRY(LIST_PUSH(&gltf->in->scratch, &table->list, item));

    return SCREE_OK;
}

scree_status gltf_look_up(gltf_document *gltf, const json_table *table, const cJSON *index,
                          const cJSON **item)
{
    if (json_count_or(index, INFINITY) >= table->list.count)
        return FAIL(&gltf->in->error, SCREE_BAD_DATA, "an index into `%s` is missing or out of range",
                    table->name);

    *item = table->list.items[(uint32_t)index->valuedouble];
    return SCREE_OK;
}

static scree_status find_chunks(gltf_document *gltf)
{
    const size_t start = GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE;
    input *in = gltf->in;

    if (in->size >= 4 && little_word(in->bytes) != GLB_MAGIC)
        return FAIL(&in->error, SCREE_BAD_DATA, "the file does not begin as a GLB does");

    if (in->size < start || in->size < little_word(in->bytes + 8) ||
        in->size - start < little_word(in->bytes + GLB_HEADER_SIZE))
        return FAIL(&in->error, SCREE_BAD_DATA, "the file is cut short");

    gltf->file = (byte_span){in->bytes, in->size};
    gltf->json = (byte_span){in->bytes + start, little_word(in->bytes + GLB_HEADER_SIZE)};

    size_t binary_start = start + (size_t)padded_to_word(gltf->json.size) + GLB_CHUNK_HEADER_SIZE;

    if (binary_start <= in->size)
        gltf->binary = (byte_span){in->bytes + binary_start, in->size - binary_start};

    return SCREE_OK;
}

static scree_status fill_tables(gltf_document *gltf)
{
    const cJSON *root = gltf->root;
    const char *version = cJSON_GetStringValue(json_member(json_member(root, "asset"), "version"));

    if (!version || version[0] != '2')
        return FAIL(&gltf->in->error, SCREE_UNSUPPORTED, "the file is not glTF 2");

    TRY(gltf_fill_table(gltf, root, "scenes", &gltf->scenes));
    TRY(gltf_fill_table(gltf, root, "nodes", &gltf->nodes));
    TRY(gltf_fill_table(gltf, root, "meshes", &gltf->meshes));
    TRY(gltf_fill_table(gltf, root, "skins", &gltf->skins));
    TRY(gltf_fill_table(gltf, root, "accessors", &gltf->accessors));
    TRY(gltf_fill_table(gltf, root, "bufferViews", &gltf->views));
    TRY(gltf_fill_table(gltf, root, "buffers", &gltf->buffers));
    TRY_MEMORY(gltf->contents = ARENA_ZEROED(&gltf->in->scratch, byte_span, gltf->buffers.list.count));
    return SCREE_OK;
}

scree_status gltf_open(gltf_document *gltf, input *in, bool is_binary)
{
    const char *end = NULL;

    *gltf = (gltf_document){.in = in};

    if (is_binary) {
        TRY(find_chunks(gltf));
    } else {
        TRY(input_decode_text(in));
        gltf->json = gltf->file = (byte_span){(const uint8_t *)in->text, strlen(in->text)};
    }

    gltf->root = cJSON_ParseWithLengthOpts((const char *)gltf->json.bytes, gltf->json.size, &end, false);

    if (!gltf->root)
        return FAIL_AT(&in->error, SCREE_BAD_DATA, in->text && end ? input_line_at(in, end) : NO_ELEMENT,
                       "the JSON is damaged or cut short");

    return fill_tables(gltf);
}

void gltf_close(gltf_document *gltf)
{
    cJSON_Delete(gltf->root);
}

/* Given what follows its opening quote. */
static char *end_of_string(char *text)
{
    for (text += strcspn(text, "\"\\"); text[0] == '\\' && text[1]; text += strcspn(text, "\"\\"))
        text += 2;

    return text;
}

static bool is_key_of_rig(const char *start, const char *end)
{
    text_span key = {start, (size_t)(end - start)};

    return *skip_space(end + 1) == ':' &&
           (span_is(key, "skin") || span_is(key, "skins") || span_is(key, "animations"));
}

/* Their keys are misspelt, so that all else stays in its place. */
scree_status gltf_without_rig(gltf_document *gltf, byte_span *file)
{
    *file = gltf->file;

    if (!json_member(gltf->root, "skins") && !json_member(gltf->root, "animations"))
        return SCREE_OK;

    char *copy = copy_bytes(&gltf->in->scratch, file->bytes, file->size);
    TRY_MEMORY(copy);

    char *json = copy + (gltf->json.bytes - file->bytes);

    for (char *quote = strchr(json, '"'); quote;) {
        char *end = end_of_string(quote + 1);

        if (*end != '"' || end >= json + gltf->json.size)
            break;

        if (is_key_of_rig(quote + 1, end))
            quote[1] = '_';

        quote = strchr(end + 1, '"');
    }

    file->bytes = (const uint8_t *)copy;
    return SCREE_OK;
}
