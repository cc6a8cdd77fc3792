/* The objects of an FBX and how they are connected, for checking before assimp sees them. */

#ifndef IO_FBX_GRAPH_H
#define IO_FBX_GRAPH_H

#include "io/fbx/records.h"
#include "io/key_table.h"

typedef enum fbx_object_kind {
    FBX_OTHER_OBJECT,
    FBX_GEOMETRY,
    FBX_SKIN,
    FBX_CLUSTER,
    FBX_NODE,
} fbx_object_kind;

typedef struct fbx_object {
    fbx_object_kind kind;
    text_span name;          /* of a node, or of a cluster's bone */
    uint32_t vertex_count;   /* of a geometry, or of the least that has this skin */
    uint32_t greatest_index; /* of a cluster */

    bool has_parent; /* a node has the root, whose id is 0, or another node */
    int64_t parent;

    uint64_t instances[2]; /* of a node, at an even and at an odd depth */
} fbx_object;

typedef struct fbx_connection {
    int64_t child, parent;
} fbx_connection;

typedef struct fbx_graph {
    input *in;
    bool has_skins; /* whether their counts and indices are read */
    key_table ids;
    LIST_OF(fbx_object) objects; /* by the numbers of their ids */
    LIST_OF(fbx_connection) connections;

    /* While it is read. */
    text_span section;
    uint32_t open_object;
} fbx_graph;

/* It lies in the input's scratch memory. */
scree_status fbx_read_graph(input *in, bool has_skins, fbx_graph *graph);

/* NULL unless it is of that kind. */
fbx_object *fbx_object_of(const fbx_graph *graph, int64_t id, fbx_object_kind kind);

#endif
