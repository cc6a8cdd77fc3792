/* Building, copying and dividing support graphs. */

#include "structure/graph.h"

#include "core/disjoint_sets.h"
#include "core/error.h"
#include "mesh/convex/hull.h"
#include "mesh/mesh.h"

enum {
    ROOM_TO_GROW = 128
};

scree_status graph_add_part(support_graph *graph, graph_part part, arena *storage)
{
    scree_piece_data data;

    scree_piece_get_data(part.piece, &data, NULL);

    scree_box bounds = bounds_of_points((const vec3f *)data.mesh->positions, data.mesh->vertex_count);

    part.mesh = data.mesh;
    part.volume = data.volume;
    part.center = data.center;
    part.bounds = (scree_box){plus(data.mesh->origin, bounds.min), plus(data.mesh->origin, bounds.max)};

    scree_status status = LIST_PUSH(storage, &graph->parts, part);

    if (status != SCREE_OK)
        scree_piece_release(part.piece);

    return status;
}

scree_status graph_copy(support_graph *copy, const support_graph *graph, arena *storage)
{
    TRY(LIST_RESERVE(storage, &copy->parts, graph->parts.count + ROOM_TO_GROW));
    TRY(LIST_RESERVE(storage, &copy->bonds, graph->bonds.count + ROOM_TO_GROW));

    for (uint32_t i = 0; i < graph->parts.count; i++) {
        copy->parts.items[copy->parts.count++] = graph->parts.items[i];
        scree_piece_retain(graph->parts.items[i].piece);
    }

    for (uint32_t i = 0; i < graph->bonds.count; i++)
        copy->bonds.items[copy->bonds.count++] = graph->bonds.items[i];

    return SCREE_OK;
}

void graph_release(support_graph *graph)
{
    for (uint32_t i = 0; i < graph->parts.count; i++)
        scree_piece_release(graph->parts.items[i].piece);

    *graph = (support_graph){0};
}

uint32_t *graph_groups(const support_graph *graph, arena *scratch)
{
    uint32_t *sets = sets_create(scratch, graph->parts.count);

    for (uint32_t i = 0; sets && i < graph->bonds.count; i++)
        if (!graph->bonds.items[i].is_broken)
            sets_unite(sets, graph->bonds.items[i].first, graph->bonds.items[i].second);

    return sets;
}

static uint32_t target_of_bond(const graph_bond *bond, const uint32_t *targets)
{
    return bond->is_broken || targets[bond->first] != targets[bond->second] ? NO_INDEX : targets[bond->first];
}

/* Gives each graph lists of just the size that it needs. */
static scree_status make_room(const support_graph *graph, const uint32_t *targets, support_graph *graphs,
                              uint32_t graph_count, arena *storage)
{
    for (uint32_t i = 0; i < graph->parts.count; i++)
        if (targets[i] != NO_INDEX)
            graphs[targets[i]].parts.capacity++;

    for (uint32_t i = 0; i < graph->bonds.count; i++)
        if (target_of_bond(&graph->bonds.items[i], targets) != NO_INDEX)
            graphs[targets[graph->bonds.items[i].first]].bonds.capacity++;

    for (support_graph *target = graphs; target < graphs + graph_count; target++) {
        TRY_MEMORY(target->parts.items = ARENA_ARRAY(storage, graph_part, target->parts.capacity));
        TRY_MEMORY(target->bonds.items = ARENA_ARRAY(storage, graph_bond, target->bonds.capacity));
    }

    return SCREE_OK;
}

scree_status graph_distribute(const support_graph *graph, const uint32_t *targets, support_graph *graphs,
                              uint32_t graph_count, arena *storage, arena *scratch)
{
    uint32_t *places = ARENA_ARRAY(scratch, uint32_t, graph->parts.count);

    TRY_MEMORY(places);
    TRY(make_room(graph, targets, graphs, graph_count, storage));

    for (uint32_t i = 0; i < graph->parts.count; i++) {
        if (targets[i] == NO_INDEX)
            continue;

        support_graph *target = &graphs[targets[i]];

        places[i] = target->parts.count++;
        target->parts.items[places[i]] = graph->parts.items[i];
        scree_piece_retain(graph->parts.items[i].piece);
    }

    for (uint32_t i = 0; i < graph->bonds.count; i++) {
        const graph_bond *bond = &graph->bonds.items[i];

        if (target_of_bond(bond, targets) == NO_INDEX)
            continue;

        support_graph *target = &graphs[targets[bond->first]];
        graph_bond *copy = &target->bonds.items[target->bonds.count++];

        *copy = *bond;
        copy->first = places[bond->first];
        copy->second = places[bond->second];
    }

    return SCREE_OK;
}
