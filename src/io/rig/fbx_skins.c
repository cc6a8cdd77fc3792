/* A skin is connected to a geometry, each of its clusters to it, and a node to each cluster as its bone.
   Assimp aborts on a cluster's index beyond the geometry, and frees a bone twice if a skin has two of its
   name. */

#include "io/rig/fbx_skins.h"

/* Goes backwards, since a cluster's first node is its bone. */
static void pass_on_names_and_counts(const fbx_graph *graph)
{
    for (uint32_t i = graph->connections.count; i-- > 0;) {
        fbx_connection link = graph->connections.items[i];
        fbx_object *node = fbx_object_of(graph, link.child, FBX_NODE),
                   *cluster = fbx_object_of(graph, link.parent, FBX_CLUSTER);
        fbx_object *skin = fbx_object_of(graph, link.child, FBX_SKIN),
                   *geometry = fbx_object_of(graph, link.parent, FBX_GEOMETRY);

        if (node && cluster)
            cluster->name = node->name;

        if (skin && geometry && geometry->vertex_count < skin->vertex_count)
            skin->vertex_count = geometry->vertex_count;
    }
}

/* A joint can be in one place only. */
static scree_status check_parent(fbx_graph *graph, fbx_connection link)
{
    fbx_object *node = fbx_object_of(graph, link.child, FBX_NODE);

    if (!node || (link.parent != 0 && !fbx_object_of(graph, link.parent, FBX_NODE)))
        return SCREE_OK;

    if (node->has_parent && node->parent != link.parent)
        return FAIL(&graph->in->error, SCREE_BAD_DATA, "the node `%.*s` has two parents", QUOTE(node->name));

    node->has_parent = true;
    node->parent = link.parent;
    return SCREE_OK;
}

static scree_status check_cluster(fbx_graph *graph, fbx_connection link, key_table *bones)
{
    const fbx_object *cluster = fbx_object_of(graph, link.child, FBX_CLUSTER),
                     *skin = fbx_object_of(graph, link.parent, FBX_SKIN);
    uint32_t known = bones->count, number;

    if (!cluster || !skin)
        return SCREE_OK;

    if (cluster->greatest_index > 0 && cluster->greatest_index >= skin->vertex_count)
        return FAIL(&graph->in->error, SCREE_BAD_DATA, "the bone `%.*s` has the vertex %d, in a mesh of %u",
                    QUOTE(cluster->name), (int32_t)cluster->greatest_index, skin->vertex_count);

    TRY(key_table_add(bones, (uint64_t[]){(uint64_t)link.parent, span_hash(cluster->name)}, &number));

    if (number < known)
        return FAIL(&graph->in->error, SCREE_BAD_DATA, "a skin has two bones that are named `%.*s`",
                    QUOTE(cluster->name));

    return SCREE_OK;
}

scree_status check_fbx_skins(fbx_graph *graph)
{
    key_table bones = {.scratch = &graph->in->scratch, .key_size = 2 * sizeof(uint64_t)};

    pass_on_names_and_counts(graph);

    for (uint32_t i = 0; i < graph->connections.count; i++) {
        TRY(check_parent(graph, graph->connections.items[i]));
        TRY(check_cluster(graph, graph->connections.items[i], &bones));
    }

    return SCREE_OK;
}
