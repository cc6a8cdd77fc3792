/* Objects are records of one section, each with an id, and another section connects them by those ids. */

#include "io/fbx/graph.h"

/* It is `Model::name` in text, and `name`, a NUL and more in binary. */
static text_span bare_name(text_span name)
{
    const size_t prefix = span_starts_with(name, "model::") ? strlen("model::") : 0;
    const char *nul = memchr(name.start, '\0', name.length);

    return (text_span){name.start + prefix, (nul ? (size_t)(nul - name.start) : name.length) - prefix};
}

static fbx_object_kind kind_of(text_span record, text_span type)
{
    if (span_is(record, "deformer"))
        return span_is(type, "skin") ? FBX_SKIN : span_is(type, "cluster") ? FBX_CLUSTER : FBX_OTHER_OBJECT;

    return span_is(record, "model")      ? FBX_NODE
           : span_is(record, "geometry") ? FBX_GEOMETRY
                                         : FBX_OTHER_OBJECT;
}

static scree_status note_object(fbx_graph *graph, fbx_record *record)
{
    int64_t id = fbx_take_id(record);
    fbx_object object = {.name = bare_name(fbx_take_string(record)), .vertex_count = UINT32_MAX};

    object.kind = kind_of(record->name, fbx_take_string(record));
    TRY(key_table_add(&graph->ids, &id, &graph->open_object));

    if (graph->open_object == graph->objects.count)
        return LIST_PUSH(&graph->in->scratch, &graph->objects, object);

    graph->objects.items[graph->open_object] = object;
    return SCREE_OK;
}

static scree_status note_member(fbx_graph *graph, fbx_record *record)
{
    fbx_object *object = &graph->objects.items[graph->open_object];

    if (object->kind == FBX_GEOMETRY && span_is(record->name, "vertices"))
        object->vertex_count = fbx_take_array_length(record) / 3;

    if (object->kind == FBX_CLUSTER && span_is(record->name, "indexes"))
        return fbx_take_greatest_index(graph->in, record, &object->greatest_index);

    return SCREE_OK;
}

static bool is_of_type(text_span type, const char name[2])
{
    return type.length == 2 && memcmp(type.start, name, 2) == 0;
}

/* Assimp takes any that names no property for one between two objects. */
static scree_status note_connection(fbx_graph *graph, fbx_record *record)
{
    text_span type = fbx_take_string(record);
    int64_t child = fbx_take_id(record), parent = fbx_take_id(record);

    if (is_of_type(type, "PP") || (is_of_type(type, "OP") && fbx_take_string(record).length > 0))
        return SCREE_OK;

    return LIST_PUSH(&graph->in->scratch, &graph->connections, (fbx_connection){child, parent});
}

static scree_status note_record(void *user, fbx_record record)
{
    fbx_graph *graph = user;

    if (record.depth == 0)
        graph->section = record.name;

    if (span_is(graph->section, "objects") && record.depth == 1)
        return note_object(graph, &record);

    if (span_is(graph->section, "objects") && record.depth == 2 && graph->has_skins &&
        graph->objects.count > 0)
        return note_member(graph, &record);

    if (span_is(graph->section, "connections") && record.depth == 1)
        return note_connection(graph, &record);

    return SCREE_OK;
}

scree_status fbx_read_graph(input *in, bool has_skins, fbx_graph *graph)
{
    *graph = (fbx_graph){.in = in,
                         .has_skins = has_skins,
                         .ids = {.scratch = &in->scratch, .key_size = sizeof(int64_t)},
                         .section = span_of("")};

    return fbx_walk(in, note_record, graph);
}

fbx_object *fbx_object_of(const fbx_graph *graph, int64_t id, fbx_object_kind kind)
{
    uint32_t number = key_table_find(&graph->ids, &id);

    return number != NO_INDEX && graph->objects.items[number].kind == kind ? &graph->objects.items[number]
                                                                           : NULL;
}
