/* The solution is that of a network of rigid parts and springs. The estimate takes the parts one at a time,
   from the furthest inward, and lets each pass what its sag leaves unbalanced to those of its neighbours that
   are nearer an anchor. */

#include "structure/stress.h"

#include "core/groups.h"
#include "core/priority_queue.h"

typedef struct network {
    const load_case *load;
    const bool *region; /* NULL for all parts */
    uint32_t *nodes;    /* for each part: its number among those that may move, or NO_INDEX */
    uint32_t node_count;
    block_vector *vectors; /* for each node: at first its unbalanced load */

    bond_spring *springs;
    spring_strain *strains; /* for each spring */
    uint32_t *bonds;        /* for each spring */
    uint32_t spring_count;
} network;

static const block_vector at_rest = {{0}};

static uint32_t node_beside(const network *net, const bond_spring *spring, int side)
{
    return net->nodes[spring->parts[side]];
}

static void add_spring(network *net, uint32_t index)
{
    const support_graph *graph = net->load->graph;
    const graph_bond *bond = &graph->bonds.items[index];
    bond_spring *spring = &net->springs[net->spring_count];
    spring_strain *strain = &net->strains[net->spring_count];

    net->bonds[net->spring_count++] = index;
    *spring = spring_of_bond(graph, bond);
    *strain =
        spring_strain_of(spring, &graph->parts.items[bond->first].sag, &graph->parts.items[bond->second].sag);

    for (int side = 0; side < 2; side++)
        if (node_beside(net, spring, side) != NO_INDEX)
            spring_add_load(spring, *strain, side, &net->vectors[node_beside(net, spring, side)]);
}

static scree_status build_network(network *net, arena *scratch)
{
    const support_graph *graph = net->load->graph;

    TRY_MEMORY(net->nodes = ARENA_ARRAY(scratch, uint32_t, graph->parts.count));
    TRY_MEMORY(net->vectors = ARENA_ARRAY(scratch, block_vector, graph->parts.count));
    TRY_MEMORY(net->springs = ARENA_ARRAY(scratch, bond_spring, graph->bonds.count));
    TRY_MEMORY(net->strains = ARENA_ARRAY(scratch, spring_strain, graph->bonds.count));
    TRY_MEMORY(net->bonds = ARENA_ARRAY(scratch, uint32_t, graph->bonds.count));

    for (uint32_t i = 0; i < graph->parts.count; i++) {
        const graph_part *part = &graph->parts.items[i];
        bool may_move = part->fate == PART_STANDS && !part->is_fixed && (!net->region || net->region[i]);
        vec3 weight = scaled(net->load->weight, part->volume);

        net->nodes[i] = may_move ? net->node_count++ : NO_INDEX;

        if (may_move)
            net->vectors[net->nodes[i]] = (block_vector){{weight.x, weight.y, weight.z}};
    }

    for (uint32_t i = 0; i < graph->bonds.count; i++) {
        const graph_bond *bond = &graph->bonds.items[i];

        if (!bond->is_broken && (net->nodes[bond->first] != NO_INDEX || net->nodes[bond->second] != NO_INDEX))
            add_spring(net, i);
    }

    return SCREE_OK;
}

static void add_strain(network *net, uint32_t spring, spring_strain more)
{
    spring_strain *strain = &net->strains[spring];
    *strain = (spring_strain){plus(strain->shift, more.shift), plus(strain->turn, more.turn)};
}

static void find_usages(const network *net, double *usages)
{
    for (uint32_t i = 0; i < net->load->graph->bonds.count; i++)
        usages[i] = 0;

    for (uint32_t i = 0; i < net->spring_count; i++)
        usages[net->bonds[i]] = spring_usage(&net->springs[i], net->strains[i], &net->load->limits);
}

static scree_status assemble(const network *net, arena *scratch, block_system *system)
{
    node_pair *pairs = ARENA_ARRAY(scratch, node_pair, net->spring_count);
    uint32_t pair_count = 0;
    TRY_MEMORY(pairs);

    for (uint32_t i = 0; i < net->spring_count; i++) {
        node_pair pair = {node_beside(net, &net->springs[i], 0), node_beside(net, &net->springs[i], 1)};

        if (pair.first != NO_INDEX && pair.second != NO_INDEX)
            pairs[pair_count++] = pair;
    }

    TRY(block_system_create(net->node_count, pairs, pair_count, scratch, system));

    for (const bond_spring *spring = net->springs; spring < net->springs + net->spring_count; spring++) {
        for (int row = 0; row < 2; row++) {
            for (int column = 0; column <= row; column++) {
                node_pair place = {node_beside(net, spring, row), node_beside(net, spring, column)};

                if (place.first == NO_INDEX || place.second == NO_INDEX)
                    continue;

                block_matrix matrix = spring_matrix(spring, row, column);
                block_system_add(system, place, &matrix, row == column ? 1 : -1);
            }
        }
    }

    return SCREE_OK;
}

static const block_vector *motion_beside(const network *net, const bond_spring *spring, int side)
{
    uint32_t node = node_beside(net, spring, side);
    return node == NO_INDEX ? &at_rest : &net->vectors[node];
}

/* Moves the nodes until they are in balance. */
static scree_status balance(network *net, arena *scratch)
{
    support_graph *graph = net->load->graph;
    block_system system;

    TRY(build_network(net, scratch));
    TRY(assemble(net, scratch, &system));
    TRY(block_system_solve(&system, net->vectors, scratch));

    for (uint32_t i = 0; i < graph->parts.count; i++)
        for (int j = 0; j < BLOCK_SIZE && net->nodes[i] != NO_INDEX; j++)
            graph->parts.items[i].sag.at[j] += net->vectors[net->nodes[i]].at[j];

    for (uint32_t i = 0; i < net->spring_count; i++) {
        const bond_spring *spring = &net->springs[i];
        add_strain(net, i,
                   spring_strain_of(spring, motion_beside(net, spring, 0), motion_beside(net, spring, 1)));
    }

    return SCREE_OK;
}

scree_status stress_solve(const load_case *load, arena *scratch, double *usages)
{
    arena_mark mark = arena_save(scratch);
    network net = {.load = load};

    /* Old sags may be vast, from a bond that was about to break, and would cancel badly. */
    for (uint32_t i = 0; i < load->graph->parts.count; i++)
        load->graph->parts.items[i].sag = at_rest;

    TRY(balance(&net, scratch));
    find_usages(&net, usages);
    arena_rewind(scratch, mark);
    return SCREE_OK;
}

scree_status stress_relax(const load_case *load, const bool *region, arena *scratch)
{
    arena_mark mark = arena_save(scratch);

    TRY(balance(&(network){.load = load, .region = region}, scratch));
    arena_rewind(scratch, mark);
    return SCREE_OK;
}

/* An end of a spring is twice its index, plus its side. */
typedef struct descent {
    groups ends;     /* by node */
    uint32_t *ranks; /* for each node: its place in `order` */
    index_list order;
} descent;

/* A narrow bond is a long way round. */
static double length_of_way(const bond_spring *spring)
{
    const double narrowness_weight = 0.05;
    double length = spring->span;

    return length * (1 + narrowness_weight * length * length / spring->section->area);
}

/* By distance from the anchors (Dijkstra 1959), so that each node comes after one that can hold it. */
static scree_status order_nodes(const network *net, arena *scratch, descent *way)
{
    priority_queue queue = {0};

    for (uint32_t end = 0; end < 2 * net->spring_count; end++)
        if (node_beside(net, &net->springs[end / 2], !(end % 2)) == NO_INDEX)
            TRY(priority_push(&queue, length_of_way(&net->springs[end / 2]), end, scratch));

    while (queue.count > 0) {
        double distance = queue.items[0].priority;
        uint32_t arrival = priority_pop(&queue);
        uint32_t node = node_beside(net, &net->springs[arrival / 2], (int)(arrival % 2));

        if (way->ranks[node] != NO_INDEX)
            continue;

        way->ranks[node] = way->order.count;
        TRY(LIST_PUSH(scratch, &way->order, node));

        for (uint32_t i = 0; i < group_size(&way->ends, node); i++) {
            uint32_t end = group_members(&way->ends, node)[i] ^ 1;
            uint32_t next = node_beside(net, &net->springs[end / 2], (int)(end % 2));

            if (next != NO_INDEX && way->ranks[next] == NO_INDEX)
                TRY(priority_push(&queue, distance + length_of_way(&net->springs[end / 2]), end, scratch));
        }
    }

    return SCREE_OK;
}

static scree_status plan_descent(const network *net, arena *scratch, descent *way)
{
    uint32_t *holders = ARENA_ARRAY(scratch, uint32_t, 2 * (uint64_t)net->spring_count);

    TRY_MEMORY(holders);
    TRY_MEMORY(way->ranks = ARENA_ARRAY(scratch, uint32_t, net->node_count));

    for (uint32_t node = 0; node < net->node_count; node++)
        way->ranks[node] = NO_INDEX;

    for (uint32_t end = 0; end < 2 * net->spring_count; end++)
        holders[end] = node_beside(net, &net->springs[end / 2], (int)(end % 2));

    TRY(group_by_key(holders, 2 * net->spring_count, net->node_count, scratch, &way->ends));
    return order_nodes(net, scratch, way);
}

static bool leads_inward(const network *net, const descent *way, uint32_t node, uint32_t end)
{
    uint32_t other = node_beside(net, &net->springs[end / 2], !(end % 2));
    return other == NO_INDEX || way->ranks[other] < way->ranks[node];
}

/* How the node would move under its load if all nearer the anchors kept still. */
static block_vector motion_under_load(const network *net, const descent *way, uint32_t node)
{
    block_matrix stiffness = {0};
    block_vector motion = net->vectors[node];

    for (uint32_t k = 0; k < group_size(&way->ends, node); k++) {
        uint32_t end = group_members(&way->ends, node)[k];

        if (!leads_inward(net, way, node, end))
            continue;

        block_matrix matrix = spring_matrix(&net->springs[end / 2], (int)(end % 2), (int)(end % 2));

        for (int i = 0; i < BLOCK_SIZE; i++)
            for (int j = 0; j < BLOCK_SIZE; j++)
                stiffness.at[i][j] += matrix.at[i][j];
    }

    block_solve(&stiffness, &motion);
    return motion;
}

static void pass_load_on(network *net, const descent *way, uint32_t node)
{
    block_vector motion = motion_under_load(net, way, node);

    for (uint32_t k = 0; k < group_size(&way->ends, node); k++) {
        uint32_t end = group_members(&way->ends, node)[k];

        if (!leads_inward(net, way, node, end))
            continue;

        const bond_spring *spring = &net->springs[end / 2];
        int far_side = !(end % 2);
        uint32_t bearer = node_beside(net, spring, far_side);
        spring_strain strain = far_side ? spring_strain_of(spring, &motion, &at_rest)
                                        : spring_strain_of(spring, &at_rest, &motion);

        add_strain(net, end / 2, strain);

        if (bearer != NO_INDEX)
            spring_add_load(spring, strain, far_side, &net->vectors[bearer]);
    }
}

scree_status stress_estimate(const load_case *load, arena *scratch, double *usages)
{
    arena_mark mark = arena_save(scratch);
    network net = {.load = load};
    descent way = {0};

    TRY(build_network(&net, scratch));
    TRY(plan_descent(&net, scratch, &way));

    for (uint32_t rank = way.order.count; rank-- > 0;)
        pass_load_on(&net, &way, way.order.items[rank]);

    find_usages(&net, usages);
    arena_rewind(scratch, mark);
    return SCREE_OK;
}
