/* Checks the frame and the nodes of an FBX, and its skins if they are wanted. Assimp checks the rest. */

#include "io/model/check.h"
#include "io/rig/fbx_skins.h"

/* Hands each node's instances on to its children, and gives how many there are at this depth. */
static uint64_t count_instances_at(const fbx_graph *graph, int depth)
{
    int here = depth % 2, above = 1 - here;
    uint64_t count = 0;

    for (uint32_t i = 0; i < graph->objects.count; i++)
        graph->objects.items[i].instances[here] = 0;

    for (uint32_t i = 0; i < graph->connections.count; i++) {
        fbx_connection link = graph->connections.items[i];
        fbx_object *child = fbx_object_of(graph, link.child, FBX_NODE);
        const fbx_object *parent = fbx_object_of(graph, link.parent, FBX_NODE);

        if (child) {
            uint64_t gained = depth == 0 ? link.parent == 0 : parent ? parent->instances[above] : 0;

            child->instances[here] += gained;
            count += gained;
        }
    }

    return count;
}

/* Assimp recurses from the root, and copies a node for each way to it. */
static scree_status check_nodes(const fbx_graph *graph)
{
    uint64_t total = 0;

    for (int depth = 0; depth <= DEEPEST_NODE && total <= MOST_NODES; depth++) {
        uint64_t count = count_instances_at(graph, depth);

        if (count == 0)
            return SCREE_OK;

        total += count;
    }

    return FAIL(&graph->in->error, SCREE_BAD_DATA,
                "the nodes form a cycle, or pass the limit of %d deep or %d in all", DEEPEST_NODE,
                MOST_NODES);
}

scree_status check_fbx(model_reader *from)
{
    input *in = from->in;
    fbx_graph graph;

    if (!begins_with(from->checked, "Kaydara FBX")) {
        TRY(input_decode_text(in));
        from->checked = (byte_span){(const uint8_t *)in->text, strlen(in->text)};
    }

    TRY(fbx_read_graph(in, from->keeps_rig, &graph));
    TRY(check_nodes(&graph));
    return from->keeps_rig ? check_fbx_skins(&graph) : SCREE_OK;
}
