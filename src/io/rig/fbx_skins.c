/* A skin is connected to a geometry, each of its clusters to it, and a node to each cluster as its bone.
   Assimp follows a circle of nodes without end, aborts on a cluster's index beyond the geometry, and frees a
   bone twice if a skin has two of its name. */

#include "io/rig/fbx_skins.h"

#include "io/key_table.h"

typedef enum object_kind {
    OTHER_OBJECT,
    GEOMETRY,
    SKIN,
    CLUSTER,
    NODE,
} object_kind;

typedef struct fbx_object {
    object_kind kind;
    text_span name;          /* of a node, or of a cluster's bone */
    uint32_t vertex_count;   /* of a geometry, or of the least that has this skin */
    uint32_t greatest_index; /* of a cluster */

    bool has_parent; /* a node has the root, whose id is 0, or another node */
    int64_t parent;
} fbx_object;

typedef struct connection {
    int64_t child, parent;
} connection;

typedef struct skin_check {
    input *in;
    text_span section;
    key_table ids;
    LIST_OF(fbx_object) objects; /* by the numbers of their ids */
    uint32_t open_object;
    LIST_OF(connection) connections;
} skin_check;

/* It is `Model::name` in text, and `name`, a NUL and more in binary. */
static text_span bare_name(text_span name)
{
    const size_t prefix = span_starts_with(name, "model::") ? strlen("model::") : 0;
    const char *nul = memchr(name.start, '\0', name.length);

    return (text_span){name.start + prefix, (nul ? (size_t)(nul - name.start) : name.length) - prefix};
}

static object_kind kind_of(text_span record, text_span type)
{
    if (span_is(record, "deformer"))
        return span_is(type, "skin") ? SKIN : span_is(type, "cluster") ? CLUSTER : OTHER_OBJECT;

    return span_is(record, "model") ? NODE : span_is(record, "geometry") ? GEOMETRY : OTHER_OBJECT;
}

static scree_status note_object(skin_check *check, fbx_record *record)
{
    int64_t id = fbx_take_id(record);
    fbx_object object = {.name = bare_name(fbx_take_string(record)), .vertex_count = UINT32_MAX};

    object.kind = kind_of(record->name, fbx_take_string(record));
    TRY(key_table_add(&check->ids, &id, &check->open_object));

    if (check->open_object == check->objects.count)
        return LIST_PUSH(&check->in->scratch, &check->objects, object);

    check->objects.items[check->open_object] = object;
    return SCREE_OK;
}

static scree_status note_member(skin_check *check, fbx_record *record)
{
    fbx_object *object = &check->objects.items[check->open_object];

    if (object->kind == GEOMETRY && span_is(record->name, "vertices"))
        object->vertex_count = fbx_take_array_length(record) / 3;

    if (object->kind == CLUSTER && span_is(record->name, "indexes"))
        return fbx_take_greatest_index(check->in, record, &object->greatest_index);

    return SCREE_OK;
}

static scree_status note_record(void *user, fbx_record record)
{
    skin_check *check = user;

    if (record.depth == 0)
        check->section = record.name;

    if (span_is(check->section, "objects") && record.depth == 1)
        return note_object(check, &record);

    if (span_is(check->section, "objects") && record.depth == 2 && check->objects.count > 0)
        return note_member(check, &record);

    if (!span_is(check->section, "connections") || record.depth != 1 ||
        !span_is(fbx_take_string(&record), "oo"))
        return SCREE_OK;

    int64_t child = fbx_take_id(&record), parent = fbx_take_id(&record);

    return LIST_PUSH(&check->in->scratch, &check->connections, (connection){child, parent});
}

/* NULL unless it is of that kind. */
static fbx_object *object_of(const skin_check *check, int64_t id, object_kind kind)
{
    uint32_t number = key_table_find(&check->ids, &id);

    return number != NO_INDEX && check->objects.items[number].kind == kind ? &check->objects.items[number]
                                                                           : NULL;
}

/* Goes backwards, since a cluster's first node is its bone. */
static void pass_on_names_and_counts(const skin_check *check)
{
    for (uint32_t i = check->connections.count; i-- > 0;) {
        connection link = check->connections.items[i];
        fbx_object *node = object_of(check, link.child, NODE),
                   *cluster = object_of(check, link.parent, CLUSTER);
        fbx_object *skin = object_of(check, link.child, SKIN),
                   *geometry = object_of(check, link.parent, GEOMETRY);

        if (node && cluster)
            cluster->name = node->name;

        if (skin && geometry && geometry->vertex_count < skin->vertex_count)
            skin->vertex_count = geometry->vertex_count;
    }
}

/* Nodes in a circle that the root leads to have one with two parents. */
static scree_status check_parent(skin_check *check, connection link)
{
    fbx_object *node = object_of(check, link.child, NODE);

    if (!node || (link.parent != 0 && !object_of(check, link.parent, NODE)))
        return SCREE_OK;

    if (node->has_parent && node->parent != link.parent)
        return FAIL(&check->in->error, SCREE_BAD_DATA, "the node `%.*s` has two parents", QUOTE(node->name));

    node->has_parent = true;
    node->parent = link.parent;
    return SCREE_OK;
}

static scree_status check_cluster(skin_check *check, connection link, key_table *bones)
{
    const fbx_object *cluster = object_of(check, link.child, CLUSTER),
                     *skin = object_of(check, link.parent, SKIN);
    uint32_t known = bones->count, number;

    if (!cluster || !skin)
        return SCREE_OK;

    if (cluster->greatest_index > 0 && cluster->greatest_index >= skin->vertex_count)
        return FAIL(&check->in->error, SCREE_BAD_DATA, "the bone `%.*s` has the vertex %d, in a mesh of %u",
                    QUOTE(cluster->name), (int32_t)cluster->greatest_index, skin->vertex_count);

    TRY(key_table_add(bones, (uint64_t[]){(uint64_t)link.parent, span_hash(cluster->name)}, &number));

    if (number < known)
        return FAIL(&check->in->error, SCREE_BAD_DATA, "a skin has two bones that are named `%.*s`",
                    QUOTE(cluster->name));

    return SCREE_OK;
}

scree_status check_fbx_skins(input *in)
{
    skin_check check = {
        .in = in, .section = span_of(""), .ids = {.scratch = &in->scratch, .key_size = sizeof(int64_t)}};
    key_table bones = {.scratch = &in->scratch, .key_size = 2 * sizeof(uint64_t)};

    TRY(fbx_walk(in, note_record, &check));
    pass_on_names_and_counts(&check);

    for (uint32_t i = 0; i < check.connections.count; i++) {
        TRY(check_parent(&check, check.connections.items[i]));
        TRY(check_cluster(&check, check.connections.items[i], &bones));
    }

    return SCREE_OK;
}
