/* Checks a glTF or a GLB: the container, the JSON, that accessors lie within their views, and that the nodes
   form trees. It also counts the triangles that the scene should have. */

#include "io/export/glb.h"
#include "io/model/check.h"

#include <cJSON.h>

enum {
    TRIANGLES = 4,
    TRIANGLE_STRIP = 5,
    TRIANGLE_FAN = 6,

    GL_BYTE = 5120,
    GL_SHORT = 5122,
    GL_UNSIGNED_INT = 5125,
};

/* One of the file's arrays, for finding items by number. */
typedef struct json_table {
    const char *name;
    LIST_OF(const cJSON *) list;
} json_table;

typedef struct gltf_check {
    model_reader *from;
    input *in;
    json_table scenes, nodes, meshes, accessors, views, buffers;
    bool *is_placed; /* for each node */
} gltf_check;

static const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static const cJSON *first_item(const cJSON *array)
{
    return cJSON_IsArray(array) ? array->child : NULL;
}

/* Infinite if it is there but is no count, so that it fails every test of range. */
static double count_or(const cJSON *number, double fallback)
{
    if (!number)
        return fallback;

    return cJSON_IsNumber(number) && is_count(number->valuedouble, UINT32_MAX) ? number->valuedouble
                                                                               : INFINITY;
}

static scree_status fill_table(gltf_check *check, const cJSON *root, const char *name, json_table *table)
{
    table->name = name;

    for (const cJSON *item = first_item(member(root, name)); item; item = item->next)
        TRY(LIST_PUSH(&check->in->scratch, &table->list, item));

    return SCREE_OK;
}

static scree_status look_up(gltf_check *check, const json_table *table, const cJSON *index,
                            const cJSON **item)
{
    if (count_or(index, INFINITY) >= table->list.count)
        return FAIL(&check->in->error, SCREE_BAD_DATA, "an index into `%s` is missing or out of range",
                    table->name);

    *item = table->list.items[(uint32_t)index->valuedouble];
    return SCREE_OK;
}

static double component_size(const cJSON *holder)
{
    double type = count_or(member(holder, "componentType"), INFINITY);

    if (type < GL_BYTE || type > GL_UNSIGNED_INT + 1)
        return INFINITY;

    return type >= GL_UNSIGNED_INT ? 4 : 1 + (type >= GL_SHORT);
}

static double component_count(const cJSON *accessor)
{
    const char *type = cJSON_GetStringValue(member(accessor, "type"));

    if (!type || strlen(type) != 4 || type[3] < '2' || type[3] > '4')
        return 1;

    return (type[3] - '0') * (type[0] == 'M' ? type[3] - '0' : 1);
}

/* `holder` names a view, and an offset in it. */
static scree_status check_extent(gltf_check *check, const cJSON *holder, double count, double item_size)
{
    const cJSON *view, *buffer;

    TRY(look_up(check, &check->views, member(holder, "bufferView"), &view));
    TRY(look_up(check, &check->buffers, member(view, "buffer"), &buffer));

    double stride = count_or(member(view, "byteStride"), 0), length = count_or(member(view, "byteLength"), 0);
    double end =
        count_or(member(holder, "byteOffset"), 0) + (count - 1) * greater(stride, item_size) + item_size;

    if (end <= length &&
        count_or(member(view, "byteOffset"), 0) + length <= count_or(member(buffer, "byteLength"), 0))
        return SCREE_OK;

    return FAIL(&check->in->error, SCREE_BAD_DATA, "an accessor reaches beyond its data");
}

static scree_status check_accessor(gltf_check *check, const cJSON *accessor, bool is_compressed)
{
    const cJSON *sparse = member(accessor, "sparse");
    double count = count_or(member(accessor, "count"), 0);
    double item_size = component_size(accessor) * component_count(accessor);

    if (count > 3.0 * SCREE_MAX_TRIANGLES)
        return FAIL(&check->in->error, SCREE_OUT_OF_RANGE, "an accessor's count is beyond the limit");

    if (!(sparse || is_compressed) || member(accessor, "bufferView"))
        TRY(check_extent(check, accessor, count, item_size));

    if (!sparse)
        return SCREE_OK;

    count = count_or(member(sparse, "count"), 0);
    TRY(check_extent(check, member(sparse, "values"), count, item_size));
    return check_extent(check, member(sparse, "indices"), count, component_size(member(sparse, "indices")));
}

static scree_status check_primitive(gltf_check *check, const cJSON *primitive)
{
    const cJSON *attributes = member(primitive, "attributes"), *accessor;
    double mode = count_or(member(primitive, "mode"), TRIANGLES);
    bool is_compressed = member(member(primitive, "extensions"), "KHR_draco_mesh_compression") != NULL;

    for (const cJSON *index = attributes ? attributes->child : NULL; index; index = index->next) {
        TRY(look_up(check, &check->accessors, index, &accessor));
        TRY(check_accessor(check, accessor, is_compressed));
    }

    TRY(look_up(check, &check->accessors, member(attributes, "POSITION"), &accessor));

    if (component_size(accessor) != sizeof(float) || component_count(accessor) != 3)
        return FAIL(&check->in->error, SCREE_UNSUPPORTED,
                    "positions must be three floats; export them without quantisation");

    if (member(primitive, "indices")) {
        TRY(look_up(check, &check->accessors, member(primitive, "indices"), &accessor));
        TRY(check_accessor(check, accessor, is_compressed));
    }

    uint64_t corners = (uint64_t)count_or(member(accessor, "count"), 0);

    if (mode > TRIANGLE_FAN || corners < (mode >= TRIANGLES ? 3U : 1U + (mode > 0)))
        return FAIL(&check->in->error, SCREE_BAD_DATA,
                    "a primitive has an unknown mode, or too few vertices for it");

    if (mode >= TRIANGLES)
        check->from->promised_triangles += mode >= TRIANGLE_STRIP ? corners - 2 : corners / 3;

    return SCREE_OK;
}

static scree_status check_nodes(gltf_check *check, const cJSON *indices, int depth)
{
    for (const cJSON *index = first_item(indices); index; index = index->next) {
        const cJSON *node, *mesh = NULL;

        TRY(look_up(check, &check->nodes, index, &node));

        if (check->is_placed[index->valueint] || depth > DEEPEST_NODE)
            return FAIL(&check->in->error, SCREE_BAD_DATA,
                        "node %d has two parents, or lies more than %d deep", index->valueint, DEEPEST_NODE);

        check->is_placed[index->valueint] = true;

        if (member(node, "mesh"))
            TRY(look_up(check, &check->meshes, member(node, "mesh"), &mesh));

        for (const cJSON *part = first_item(member(mesh, "primitives")); part; part = part->next)
            TRY(check_primitive(check, part));

        TRY(check_nodes(check, member(node, "children"), depth + 1));
    }

    return SCREE_OK;
}

static scree_status check_buffer_file(gltf_check *check, const cJSON *buffer)
{
    const char *name = cJSON_GetStringValue(member(buffer, "uri"));
    byte_span file;

    if (!name || span_starts_with(span_of(name), "data:"))
        return SCREE_OK;

    arena_mark mark = arena_save(&check->in->scratch);

    TRY(load_companion(check->from, name, &file));
    arena_rewind(&check->in->scratch, mark);

    if (!file.bytes || (double)file.size < count_or(member(buffer, "byteLength"), 0))
        return FAIL(&check->in->error, SCREE_BAD_DATA, "the buffer `%.150s` is %s", name,
                    file.bytes ? "cut short" : "missing");

    return SCREE_OK;
}

static scree_status check_json(model_reader *from, const cJSON *root)
{
    gltf_check check = {.from = from, .in = from->in};
    const char *version = cJSON_GetStringValue(member(member(root, "asset"), "version"));

    if (!version || version[0] != '2')
        return FAIL(&check.in->error, SCREE_UNSUPPORTED, "the file is not glTF 2");

    TRY(fill_table(&check, root, "scenes", &check.scenes));
    TRY(fill_table(&check, root, "nodes", &check.nodes));
    TRY(fill_table(&check, root, "meshes", &check.meshes));
    TRY(fill_table(&check, root, "accessors", &check.accessors));
    TRY(fill_table(&check, root, "bufferViews", &check.views));
    TRY(fill_table(&check, root, "buffers", &check.buffers));
    TRY_MEMORY(check.is_placed = ARENA_ZEROED(&check.in->scratch, bool, check.nodes.list.count));

    for (uint32_t i = 0; i < check.buffers.list.count; i++)
        TRY(check_buffer_file(&check, check.buffers.list.items[i]));

    const cJSON *scene = first_item(member(root, "scenes"));

    if (member(root, "scene"))
        TRY(look_up(&check, &check.scenes, member(root, "scene"), &scene));

    TRY(check_nodes(&check, member(scene, "nodes"), 0));
    return from->promised_triangles > 0
               ? SCREE_OK
               : FAIL(&check.in->error, SCREE_BAD_DATA, "the scene has no triangles");
}

static scree_status find_json_chunk(input *in, byte_span *json)
{
    const size_t start = GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE;

    if (in->size >= 4 && little_word(in->bytes) != GLB_MAGIC)
        return FAIL(&in->error, SCREE_BAD_DATA, "the file does not begin as a GLB does");

    if (in->size < start || in->size < little_word(in->bytes + 8) ||
        in->size - start < little_word(in->bytes + GLB_HEADER_SIZE))
        return FAIL(&in->error, SCREE_BAD_DATA, "the file is cut short");

    *json = (byte_span){in->bytes + start, little_word(in->bytes + GLB_HEADER_SIZE)};
    return SCREE_OK;
}

scree_status check_gltf(model_reader *from)
{
    input *in = from->in;
    byte_span json;
    const char *end = NULL;

    if (from->format == SCREE_FORMAT_GLB) {
        TRY(find_json_chunk(in, &json));
    } else {
        TRY(input_decode_text(in));
        json = from->checked = (byte_span){(const uint8_t *)in->text, strlen(in->text)};
    }

    cJSON *root = cJSON_ParseWithLengthOpts((const char *)json.bytes, json.size, &end, false);

    if (!root)
        return FAIL_AT(&in->error, SCREE_BAD_DATA, in->text && end ? input_line_at(in, end) : NO_ELEMENT,
                       "the JSON is damaged or cut short");

    scree_status status = check_json(from, root);

    cJSON_Delete(root);
    return status;
}
