/* Checks a glTF or a GLB: that its buffers are there, that accessors lie within their views, and that the
   nodes form trees. It also counts the triangles that the scene should have. */

#include "io/gltf/accessor.h"
#include "io/gltf/emission.h"
#include "io/model/check.h"

static scree_status check_primitive(model_reader *from, const cJSON *primitive)
{
    gltf_document *gltf = from->gltf;
    const cJSON *attributes = json_member(primitive, "attributes"), *accessor;
    double mode = json_count_or(json_member(primitive, "mode"), GLTF_TRIANGLES);
    bool is_compressed = gltf_is_compressed(primitive);

    for (const cJSON *index = attributes ? attributes->child : NULL; index; index = index->next) {
        TRY(gltf_look_up(gltf, &gltf->accessors, index, &accessor));
        TRY(gltf_check_accessor(gltf, accessor, is_compressed));
    }

    TRY(gltf_look_up(gltf, &gltf->accessors, json_member(attributes, "POSITION"), &accessor));

    if (gltf_component_size(accessor) != sizeof(float) || gltf_component_count(accessor) != 3)
        return FAIL(&from->in->error, SCREE_UNSUPPORTED,
                    "positions must be three floats; export them without quantisation");

    if (json_member(primitive, "indices")) {
        TRY(gltf_look_up(gltf, &gltf->accessors, json_member(primitive, "indices"), &accessor));
        TRY(gltf_check_accessor(gltf, accessor, is_compressed));
    }

    uint64_t corners = (uint64_t)json_count_or(json_member(accessor, "count"), 0);

    if (mode > GLTF_TRIANGLE_FAN || corners < (mode >= GLTF_TRIANGLES ? 3U : 1U + (mode > 0)))
        return FAIL(&from->in->error, SCREE_BAD_DATA,
                    "a primitive has an unknown mode, or too few vertices for it");

    if (mode >= GLTF_TRIANGLES)
        from->promised_triangles += mode >= GLTF_TRIANGLE_STRIP ? corners - 2 : corners / 3;

    return SCREE_OK;
}

static scree_status check_nodes(model_reader *from, const cJSON *indices, bool *is_placed, int depth)
{
    gltf_document *gltf = from->gltf;

    for (const cJSON *index = json_first_item(indices); index; index = index->next) {
        const cJSON *node, *mesh = NULL;

        TRY(gltf_look_up(gltf, &gltf->nodes, index, &node));

        if (is_placed[index->valueint] || depth > DEEPEST_NODE)
            return FAIL(&from->in->error, SCREE_BAD_DATA,
                        "node %d has two parents, or lies more than %d deep", index->valueint, DEEPEST_NODE);

        is_placed[index->valueint] = true;

        if (json_member(node, "mesh"))
            TRY(gltf_look_up(gltf, &gltf->meshes, json_member(node, "mesh"), &mesh));

        for (const cJSON *part = json_first_item(json_member(mesh, "primitives")); part; part = part->next)
            TRY(check_primitive(from, part));

        TRY(check_nodes(from, json_member(node, "children"), is_placed, depth + 1));
    }

    return SCREE_OK;
}

/* Only a rig needs the bytes again. */
static scree_status check_buffer_file(model_reader *from, uint32_t index)
{
    const cJSON *buffer = from->gltf->buffers.list.items[index];
    const char *name = cJSON_GetStringValue(json_member(buffer, "uri"));
    byte_span file;

    if (!name || span_starts_with(span_of(name), "data:"))
        return SCREE_OK;

    arena_mark mark = arena_save(&from->in->scratch);

    TRY(load_companion(from, name, &file));

    if (from->keeps_rig)
        from->gltf->contents[index] = file;
    else
        arena_rewind(&from->in->scratch, mark);

    if (!file.bytes || (double)file.size < json_count_or(json_member(buffer, "byteLength"), 0))
        return FAIL(&from->in->error, SCREE_BAD_DATA, "the buffer `%.150s` is %s", name,
                    file.bytes ? "cut short" : "missing");

    return SCREE_OK;
}

scree_status check_gltf(model_reader *from)
{
    gltf_document *gltf = from->gltf;

    TRY(gltf_open(gltf, from->in, from->format == SCREE_FORMAT_GLB));

    bool *is_placed = ARENA_ZEROED(&from->in->scratch, bool, gltf->nodes.list.count);
    TRY_MEMORY(is_placed);

    for (uint32_t i = 0; i < gltf->buffers.list.count; i++)
        TRY(check_buffer_file(from, i));

    gltf->scene = json_first_item(json_member(gltf->root, "scenes"));

    if (json_member(gltf->root, "scene"))
        TRY(gltf_look_up(gltf, &gltf->scenes, json_member(gltf->root, "scene"), &gltf->scene));

    TRY(check_nodes(from, json_member(gltf->scene, "nodes"), is_placed, 1));

    if (from->promised_triangles == 0)
        return FAIL(&from->in->error, SCREE_BAD_DATA, "the scene has no triangles");

    TRY(gltf_apply_emissive_strengths(gltf));

    /* Assimp crashes on a skin without matrices, or with too few, and on keys that are too few. */
    return gltf_without_rig(gltf, &from->checked);
}
