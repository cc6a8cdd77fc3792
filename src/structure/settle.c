/* A collapse goes in rounds: what has no path to an anchor comes loose, the load is worked out for the rest,
   overloaded bonds yield, and the worst of those that have yielded before break. */

#include "structure/settle.h"

#include "core/disjoint_sets.h"
#include "structure/stress.h"

/* If any balance of forces stays within the strength, a structure can stand: the lower bound theorem of limit
   analysis. That assumes some yielding, so an estimate is only believed with this much to spare. */
static const double safe_usage = 0.5;

/* The first round breaks the bonds within this share of the worst, since their failure may relieve the rest.
   Each round takes the share again, so that a long collapse needs few. */
static const double breaking_share = 0.85;

/* How many bonds away from damage the load is worked out again, before the whole is. */
enum {
    RELAXED_RINGS = 4
};

/* Leaves standing the groups whose roots are marked. */
static void loosen_others(support_graph *graph, uint32_t *sets, const bool *stays)
{
    for (uint32_t i = 0; i < graph->parts.count; i++)
        if (graph->parts.items[i].fate == PART_STANDS && !stays[sets_find(sets, i)])
            graph->parts.items[i].fate = PART_IS_LOOSE;
}

static scree_status keep_anchored(support_graph *graph, arena *scratch)
{
    uint32_t *sets = graph_groups(graph, scratch);
    bool *stays = ARENA_ZEROED(scratch, bool, graph->parts.count);

    TRY_MEMORY(sets);
    TRY_MEMORY(stays);

    for (uint32_t i = 0; i < graph->parts.count; i++)
        if (graph->parts.items[i].is_fixed)
            stays[sets_find(sets, i)] = true;

    loosen_others(graph, sets, stays);
    return SCREE_OK;
}

static scree_status keep_largest(support_graph *graph, double min_volume, arena *scratch)
{
    uint32_t *sets = graph_groups(graph, scratch);
    bool *stays = ARENA_ZEROED(scratch, bool, graph->parts.count);
    double *volumes = ARENA_ZEROED(scratch, double, graph->parts.count);
    uint32_t largest = 0;

    TRY_MEMORY(sets);
    TRY_MEMORY(stays);
    TRY_MEMORY(volumes);

    for (uint32_t i = 0; i < graph->parts.count; i++) {
        if (graph->parts.items[i].fate != PART_STANDS)
            continue;

        uint32_t root = sets_find(sets, i);

        volumes[root] += graph->parts.items[i].volume;
        largest = volumes[root] > volumes[largest] ? root : largest;
    }

    if (graph->parts.count > 0)
        stays[largest] = volumes[largest] >= min_volume;

    loosen_others(graph, sets, stays);
    return SCREE_OK;
}

static double worst_of(const double *usages, uint32_t count)
{
    double worst = 0;

    for (uint32_t i = 0; i < count; i++)
        worst = greater(usages[i], worst);

    return worst;
}

static bool has_sagged(const support_graph *graph)
{
    for (uint32_t i = 0; i < graph->parts.count; i++)
        for (int j = 0; j < BLOCK_SIZE; j++)
            if (graph->parts.items[i].sag.at[j] != 0)
                return true;

    return false;
}

/* Brings the sags up to date around the bonds that this update has broken. */
static scree_status relax_near_damage(const load_case *load, arena *scratch)
{
    const support_graph *graph = load->graph;
    bool *region = ARENA_ZEROED(scratch, bool, graph->parts.count);
    bool *inner = ARENA_ARRAY(scratch, bool, graph->parts.count);

    TRY_MEMORY(region);
    TRY_MEMORY(inner);

    for (int ring = 0; ring < RELAXED_RINGS; ring++) {
        memcpy(inner, region, graph->parts.count * sizeof *inner);

        for (uint32_t i = 0; i < graph->bonds.count; i++) {
            const graph_bond *bond = &graph->bonds.items[i];

            if (bond->is_broken || inner[bond->first] || inner[bond->second])
                region[bond->first] = region[bond->second] = true;
        }
    }

    return stress_relax(load, region, scratch);
}

static void give_way(support_graph *graph, const double *usages, double breaking_usage)
{
    for (uint32_t i = 0; i < graph->bonds.count; i++) {
        graph_bond *bond = &graph->bonds.items[i];

        bond->is_broken |= bond->has_yielded && usages[i] >= breaking_usage;
        bond->has_yielded |= usages[i] > 1;
    }
}

static scree_status collapse(const load_case *load, arena *scratch)
{
    support_graph *graph = load->graph;
    double *usages = ARENA_ARRAY(scratch, double, graph->bonds.count);
    double share = 1;
    TRY_MEMORY(usages);

    if (has_sagged(graph))
        TRY(relax_near_damage(load, scratch));

    TRY(stress_estimate(load, scratch, usages));

    if (worst_of(usages, graph->bonds.count) <= safe_usage)
        return SCREE_OK;

    for (;;) {
        TRY(stress_solve(load, scratch, usages));
        double worst = worst_of(usages, graph->bonds.count);

        if (worst <= 1)
            return SCREE_OK;

        share *= breaking_share;
        give_way(graph, usages, greater(share * worst, 1));
        TRY(keep_anchored(graph, scratch));
    }
}

scree_status settle_graph(support_graph *graph, const structure_rules *rules, arena *scratch)
{
    if (!rules->is_anchored)
        return keep_largest(graph, rules->min_volume, scratch);

    load_case load = {graph, scaled(rules->gravity, rules->density),
                      stress_limits_of(rules->tensile_strength, rules->compressive_strength)};

    TRY(keep_anchored(graph, scratch));
    return largest_magnitude(load.weight) > 0 ? collapse(&load, scratch) : SCREE_OK;
}
