/* Checks accessors, and reads them: with any stride, of any type, normalised or not, dense or sparse. */

#include "io/gltf/accessor.h"

#include "core/vector.h"

enum {
    GL_BYTE = 5120,
    GL_UNSIGNED_BYTE = 5121,
    GL_SHORT = 5122,
    GL_UNSIGNED_SHORT = 5123,
    GL_UNSIGNED_INT = 5125,
};

/* Items in a view. */
typedef struct item_stream {
    const uint8_t *bytes;
    size_t stride, component_size;
    int type;
    bool is_normalized;
} item_stream;

double gltf_component_size(const cJSON *holder)
{
    double type = json_count_or(json_member(holder, "componentType"), INFINITY);

    if (type < GL_BYTE || type > GL_UNSIGNED_INT + 1)
        return INFINITY;

    return type >= GL_UNSIGNED_INT ? 4 : 1 + (type >= GL_SHORT);
}

double gltf_component_count(const cJSON *accessor)
{
    const char *type = cJSON_GetStringValue(json_member(accessor, "type"));

    if (!type || strlen(type) != 4 || type[3] < '2' || type[3] > '4')
        return 1;

    return (type[3] - '0') * (type[0] == 'M' ? type[3] - '0' : 1);
}

/* `holder` names a view, and an offset in it. */
static scree_status check_extent(gltf_document *gltf, const cJSON *holder, double count, double item_size)
{
    const cJSON *view, *buffer;

    TRY(gltf_look_up(gltf, &gltf->views, json_member(holder, "bufferView"), &view));
    TRY(gltf_look_up(gltf, &gltf->buffers, json_member(view, "buffer"), &buffer));

    double stride = json_count_or(json_member(view, "byteStride"), 0),
           length = json_count_or(json_member(view, "byteLength"), 0);
    double end = json_count_or(json_member(holder, "byteOffset"), 0) +
                 (count - 1) * greater(stride, item_size) + item_size;

    if (end <= length && json_count_or(json_member(view, "byteOffset"), 0) + length <=
                             json_count_or(json_member(buffer, "byteLength"), 0))
        return SCREE_OK;

    return FAIL(&gltf->in->error, SCREE_BAD_DATA, "an accessor reaches beyond its data");
}

scree_status gltf_check_accessor(gltf_document *gltf, const cJSON *accessor, bool is_compressed)
{
    const cJSON *sparse = json_member(accessor, "sparse");
    double count = json_count_or(json_member(accessor, "count"), 0);
    double item_size = gltf_component_size(accessor) * gltf_component_count(accessor);

    if (count > 3.0 * SCREE_MAX_TRIANGLES)
        return FAIL(&gltf->in->error, SCREE_OUT_OF_RANGE, "an accessor's count is beyond the limit");

    if (!(sparse || is_compressed) || json_member(accessor, "bufferView"))
        TRY(check_extent(gltf, accessor, count, item_size));

    if (!sparse)
        return SCREE_OK;

    count = json_count_or(json_member(sparse, "count"), 0);
    TRY(check_extent(gltf, json_member(sparse, "values"), count, item_size));
    return check_extent(gltf, json_member(sparse, "indices"), count,
                        gltf_component_size(json_member(sparse, "indices")));
}

/* It stops at the first character that is no digit. */
static scree_status decode_base64(arena *scratch, const char *text, byte_span *decoded)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = strspn(text, digits), size = 0;
    uint8_t values[UINT8_MAX + 1] = {0}, *bytes = ARENA_ARRAY(scratch, uint8_t, length / 4 * 3 + 2);
    uint32_t bits = 0;
    TRY_MEMORY(bytes);

    for (uint8_t i = 0; digits[i]; i++)
        values[(uint8_t)digits[i]] = i;

    for (size_t i = 0; i < length; i++) {
        bits = (bits & 0xFF) << 6 | values[(uint8_t)text[i]];

        if (i % 4 > 0)
            bytes[size++] = (uint8_t)(bits >> (6 - i % 4 * 2));
    }

    *decoded = (byte_span){bytes, size};
    return SCREE_OK;
}

static scree_status load_buffer(gltf_document *gltf, uint32_t index)
{
    const cJSON *buffer = gltf->buffers.list.items[index];
    const char *uri = cJSON_GetStringValue(json_member(buffer, "uri"));
    byte_span *contents = &gltf->contents[index];

    if (!contents->bytes && !uri && index == 0)
        *contents = gltf->binary;
    else if (!contents->bytes && uri && strchr(uri, ','))
        TRY(decode_base64(&gltf->in->scratch, strchr(uri, ',') + 1, contents));

    if (contents->bytes && (double)contents->size >= json_count_or(json_member(buffer, "byteLength"), 0))
        return SCREE_OK;

    return FAIL(&gltf->in->error, SCREE_BAD_DATA, "buffer %u is missing or cut short", index);
}

/* `holder` has passed check_extent, for at least one item. `typed` gives the type of the components. */
static scree_status open_stream(gltf_document *gltf, const cJSON *holder, const cJSON *typed, size_t width,
                                item_stream *stream)
{
    const cJSON *view = gltf->views.list.items[json_member(holder, "bufferView")->valueint];
    uint32_t buffer = (uint32_t)json_member(view, "buffer")->valueint;
    double size = gltf_component_size(typed);
    double offset = json_count_or(json_member(view, "byteOffset"), 0) +
                    json_count_or(json_member(holder, "byteOffset"), 0);

    TRY(load_buffer(gltf, buffer));

    *stream = (item_stream){
        .bytes = gltf->contents[buffer].bytes + (size_t)offset,
        .stride = (size_t)greater(json_count_or(json_member(view, "byteStride"), 0), size * (double)width),
        .component_size = (size_t)size,
        .type = json_member(typed, "componentType")->valueint,
        .is_normalized = cJSON_IsTrue(json_member(typed, "normalized")),
    };

    return SCREE_OK;
}

static double number_in(const item_stream *stream, size_t item, size_t component)
{
    const uint8_t *bytes = stream->bytes + item * stream->stride + component * stream->component_size;
    uint32_t word = 0;
    float real;

    for (size_t i = 0; i < stream->component_size; i++)
        word |= (uint32_t)bytes[i] << 8 * i;

    switch (stream->type) {
    case GL_BYTE:
        return stream->is_normalized ? greater((int8_t)word / (double)INT8_MAX, -1) : (int8_t)word;
    case GL_UNSIGNED_BYTE:
        return stream->is_normalized ? word / (double)UINT8_MAX : word;
    case GL_SHORT:
        return stream->is_normalized ? greater((int16_t)word / (double)INT16_MAX, -1) : (int16_t)word;
    case GL_UNSIGNED_SHORT:
        return stream->is_normalized ? word / (double)UINT16_MAX : word;
    case GL_UNSIGNED_INT:
        return word;
    default:
        memcpy(&real, &word, sizeof real);
        return real;
    }
}

static scree_status replace_sparse_items(gltf_document *gltf, const cJSON *accessor, size_t width,
                                         size_t count, double *numbers)
{
    const cJSON *sparse = json_member(accessor, "sparse"), *indices = json_member(sparse, "indices");
    size_t replaced = (size_t)json_count_or(json_member(sparse, "count"), 0);
    item_stream places, values;

    if (replaced == 0)
        return SCREE_OK;

    TRY(open_stream(gltf, indices, indices, 1, &places));
    TRY(open_stream(gltf, json_member(sparse, "values"), accessor, width, &values));

    for (size_t i = 0; i < replaced; i++) {
        double place = number_in(&places, i, 0);

        for (size_t j = 0; j < width && is_count(place, (double)count); j++)
            numbers[(size_t)place * width + j] = number_in(&values, i, j);
    }

    return SCREE_OK;
}

scree_status gltf_read_accessor(gltf_document *gltf, const cJSON *index, const char *what, uint32_t width,
                                size_t count, double **numbers)
{
    scree_error *error = &gltf->in->error;
    const cJSON *accessor;
    item_stream stream;

    TRY(gltf_look_up(gltf, &gltf->accessors, index, &accessor));
    TRY(gltf_check_accessor(gltf, accessor, !json_member(accessor, "bufferView")));

    if (gltf_component_count(accessor) != width ||
        json_count_or(json_member(accessor, "count"), 0) < (double)count)
        return FAIL(error, SCREE_BAD_DATA, "the %s in accessor %d are too few, or of the wrong type", what,
                    index->valueint);

    TRY_MEMORY(*numbers = ARENA_ZEROED(&gltf->in->scratch, double, (uint64_t)count *width));

    if (count > 0 && json_member(accessor, "bufferView")) {
        TRY(open_stream(gltf, accessor, accessor, width, &stream));

        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < width; j++)
                (*numbers)[i * width + j] = number_in(&stream, i, j);
    }

    TRY(replace_sparse_items(gltf, accessor, width, count, *numbers));

    for (size_t i = 0; i < count * width; i++)
        if (!isfinite((*numbers)[i]))
            return FAIL(error, SCREE_BAD_DATA, "one of the %s in accessor %d is NaN or infinite", what,
                        index->valueint);

    return SCREE_OK;
}
