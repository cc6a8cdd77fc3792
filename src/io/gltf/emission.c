/* KHR_materials_emissive_strength. Assimp 5.2 does not read it, and numbers materials in an order of its own,
   so the strength is multiplied into each material's factor before assimp sees the file. */

#include "io/gltf/emission.h"

#include "io/export/glb.h"

static bool strengthen(const cJSON *material)
{
    const cJSON *extension = json_member(json_member(material, "extensions"), EMISSIVE_STRENGTH_EXTENSION);
    const cJSON *strength = json_member(extension, "emissiveStrength");
    const cJSON *factor = json_member(material, "emissiveFactor");

    if (!cJSON_IsNumber(strength) || !json_first_item(factor))
        return false;

    for (cJSON *channel = factor->child; channel; channel = channel->next)
        cJSON_SetNumberHelper(
            channel, fmin(fmax(channel->valuedouble * strength->valuedouble, 0), SCREE_MAX_EMISSIVE));

    return true;
}

static void put_word(uint8_t *bytes, size_t word)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
}

/* In a GLB it lies between a header and the buffer. */
static scree_status replace_json(gltf_document *gltf, text_span json)
{
    byte_span old = gltf->file;
    size_t head = (size_t)(gltf->json.bytes - old.bytes);
    size_t old_end = head + (size_t)padded_to_word(gltf->json.size),
           padded = (size_t)padded_to_word(json.length);
    size_t tail = old_end < old.size ? old.size - old_end : 0, size = head + padded + tail;
    uint8_t *file = ARENA_ZEROED(&gltf->in->scratch, uint8_t, size + 1);
    TRY_MEMORY(file);

    memcpy(file, old.bytes, head);
    memset(file + head, ' ', padded);
    memcpy(file + head, json.start, json.length);
    memcpy(file + head + padded, old.bytes + old.size - tail, tail);

    if (head > 0) {
        put_word(file + GLB_HEADER_SIZE - 4, size);
        put_word(file + GLB_HEADER_SIZE, padded);
    }

    gltf->file = (byte_span){file, size};
    gltf->json = (byte_span){file + head, padded};
    return SCREE_OK;
}

scree_status gltf_apply_emissive_strengths(gltf_document *gltf)
{
    bool has_changed = false;

    for (const cJSON *item = json_first_item(json_member(gltf->root, "materials")); item; item = item->next)
        has_changed |= strengthen(item);

    if (!has_changed)
        return SCREE_OK;

    char *json = cJSON_PrintUnformatted(gltf->root);
    TRY_MEMORY(json);

    scree_status status = replace_json(gltf, span_of(json));

    cJSON_free(json);
    return status;
}
