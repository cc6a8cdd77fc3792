/* A glTF or a GLB whose JSON has been parsed, and ways to find things in it. */

#ifndef IO_GLTF_DOCUMENT_H
#define IO_GLTF_DOCUMENT_H

#include "io/input.h"
#include "io/text.h"

#include <cJSON.h>

/* The modes of a primitive that have faces. */
enum {
    GLTF_TRIANGLES = 4,
    GLTF_TRIANGLE_STRIP = 5,
    GLTF_TRIANGLE_FAN = 6,
};

/* One of the file's arrays, for finding items by number. */
typedef struct json_table {
    const char *name;
    LIST_OF(const cJSON *) list;
} json_table;

typedef struct gltf_document {
    input *in;
    cJSON *root;
    byte_span file, json;
    byte_span binary; /* a GLB's own buffer */
    json_table scenes, nodes, meshes, skins, accessors, views, buffers;

    /* For the model's reader to fill in. */
    const cJSON *scene;
    byte_span *contents; /* of each buffer. Those that the file holds itself are added when they are read */
} gltf_document;

/* Close it even after a failure. Closing accepts a zeroed one. */
scree_status gltf_open(gltf_document *gltf, input *in, bool is_binary);
void gltf_close(gltf_document *gltf);

scree_status gltf_fill_table(gltf_document *gltf, const cJSON *holder, const char *name, json_table *table);
scree_status gltf_look_up(gltf_document *gltf, const json_table *table, const cJSON *index,
                          const cJSON **item);

/* The file with no skins and no animations. It is a copy only if there are any. */
scree_status gltf_without_rig(gltf_document *gltf, byte_span *file);

static inline const cJSON *json_member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static inline const cJSON *json_first_item(const cJSON *array)
{
    return cJSON_IsArray(array) ? array->child : NULL;
}

/* Infinite if it is there but is no count, so that it fails every test of range. */
static inline double json_count_or(const cJSON *number, double fallback)
{
    if (!number)
        return fallback;

    return cJSON_IsNumber(number) && is_count(number->valuedouble, UINT32_MAX) ? number->valuedouble
                                                                               : INFINITY;
}

static inline bool gltf_is_compressed(const cJSON *primitive)
{
    return json_member(json_member(primitive, "extensions"), "KHR_draco_mesh_compression") != NULL;
}

#endif
