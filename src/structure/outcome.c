/* Applying the debris budget, and writing the state that the user reads. */

#include "structure/outcome.h"

#include "core/disjoint_sets.h"
#include "core/sort.h"
#include "structure/merge.h"

typedef struct loose_group {
    double volume;
    uint32_t root;
} loose_group;

static bool is_larger(const loose_group *a, const loose_group *b)
{
    return a->volume > b->volume;
}

DEFINE_SORT(sort_loose_groups, loose_group, is_larger)

/* Largest first. `found` has room for a group of each part, and is zeroed. */
static scree_status find_loose_groups(structure_work *work, uint32_t *sets, loose_group *found,
                                      uint32_t *count)
{
    const support_graph *graph = &work->graph;

    for (uint32_t i = 0; i < graph->parts.count; i++)
        if (graph->parts.items[i].fate == PART_IS_LOOSE)
            found[sets_find(sets, i)].volume += graph->parts.items[i].volume;

    for (uint32_t root = 0; root < graph->parts.count; root++)
        if (found[root].volume > 0)
            found[(*count)++] = (loose_group){found[root].volume, root};

    return sort_loose_groups(found, *count, &work->scratch);
}

/* Names each part's graph in the outcome, and counts the graphs. */
static scree_status choose_targets(structure_work *work, structure_outcome *outcome, uint32_t *targets,
                                   uint32_t *graph_count)
{
    const structure_rules *rules = &work->structure->rules;
    const support_graph *graph = &work->graph;
    uint32_t *sets = graph_groups(graph, &work->scratch), loose_count = 0;
    loose_group *loose = ARENA_ZEROED(&work->scratch, loose_group, graph->parts.count);

    TRY_MEMORY(sets);
    TRY_MEMORY(loose);
    TRY(find_loose_groups(work, sets, loose, &loose_count));

    for (uint32_t i = 0; i < graph->parts.count; i++)
        targets[i] = graph->parts.items[i].fate == PART_STANDS ? 0 : NO_INDEX;

    *graph_count = 1;

    for (uint32_t i = 0; i < loose_count; i++) {
        if (i < rules->max_pieces && loose[i].volume >= rules->min_volume)
            targets[loose[i].root] = (*graph_count)++;
        else
            outcome->state.dropped_volume += loose[i].volume;
    }

    for (uint32_t i = 0; i < graph->parts.count; i++)
        targets[i] = targets[sets_find(sets, i)];

    return SCREE_OK;
}

/* New parts are at the end of the graph, so the ids ascend. */
static scree_status list_standing(const scree_structure *structure, structure_outcome *outcome)
{
    support_graph *graph = &outcome->graphs[0];
    scree_structure_state *state = &outcome->state;
    scree_part *parts = ARENA_ARRAY(&outcome->storage, scree_part, graph->parts.count);
    bool is_first = structure->outcome.graph_count == 0;
    TRY_MEMORY(parts);

    for (uint32_t i = 0; i < graph->parts.count; i++) {
        graph_part *part = &graph->parts.items[i];

        state->added_count += is_first || part->id == 0;
        part->id = part->id ? part->id : outcome->next_id++;
        parts[i] = (scree_part){part->id, part->piece};
    }

    mass_properties mass = merged_mass(graph);

    state->parts = parts;
    state->part_count = graph->parts.count;
    state->bond_count = graph->bonds.count;
    state->added = parts + (state->part_count - state->added_count);
    state->volume = mass.volume;
    state->mass = mass.volume * structure->rules.density;
    state->center = mass.center;
    memcpy(state->inertia, mass.inertia, sizeof state->inertia);
    return SCREE_OK;
}

static scree_status list_removed(const support_graph *graph, structure_outcome *outcome)
{
    LIST_OF(uint64_t) ids = {0};

    for (uint32_t i = 0; i < graph->parts.count; i++)
        if (graph->parts.items[i].id != 0 && graph->parts.items[i].fate != PART_STANDS)
            TRY(LIST_PUSH(&outcome->storage, &ids, graph->parts.items[i].id));

    outcome->state.removed = ids.items;
    outcome->state.removed_count = ids.count;
    return SCREE_OK;
}

static scree_status list_debris(structure_work *work, structure_outcome *outcome)
{
    const structure_rules *rules = &work->structure->rules;
    scree_debris *debris = ARENA_ZEROED(&outcome->storage, scree_debris, outcome->graph_count - 1);
    TRY_MEMORY(outcome->state.debris = debris);

    for (uint32_t i = 1; i < outcome->graph_count; i++, debris++) {
        const support_graph *graph = &outcome->graphs[i];

        TRY(merged_piece(graph, &work->scratch, &debris->piece));
        outcome->state.debris_count++;

        for (const graph_part *part = graph->parts.items; part != LIST_END(&graph->parts); part++) {
            debris->mass += part->volume * rules->density;
            debris->impulse = plus(debris->impulse, part->impulse);
            debris->can_break |= part->generation < rules->max_generation;
        }
    }

    return SCREE_OK;
}

static scree_status list_absorbed(const structure_work *work, structure_outcome *outcome)
{
    uint32_t count = work->absorbed ? work->structure->queue_count : 0;
    double *absorbed = ARENA_ARRAY(&outcome->storage, double, count);
    TRY_MEMORY(absorbed);

    for (uint32_t i = 0; i < count; i++)
        absorbed[i] = work->absorbed[i];

    outcome->state.absorbed = absorbed;
    outcome->state.impact_count = count;
    return SCREE_OK;
}

scree_status outcome_build(structure_work *work, structure_outcome *outcome)
{
    const scree_structure *structure = work->structure;
    uint32_t *targets = ARENA_ARRAY(&work->scratch, uint32_t, work->graph.parts.count), graph_count;

    outcome->next_id = structure->outcome.next_id;
    outcome->state = (scree_structure_state){.is_anchored = structure->rules.is_anchored,
                                             .density = structure->rules.density,
                                             .impact_strength = structure->rules.impact_strength};

    TRY_MEMORY(targets);
    TRY(choose_targets(work, outcome, targets, &graph_count));
    TRY_MEMORY(outcome->graphs = ARENA_ZEROED(&outcome->storage, support_graph, graph_count));
    outcome->graph_count = graph_count;

    TRY(graph_distribute(&work->graph, targets, outcome->graphs, graph_count, &outcome->storage,
                         &work->scratch));
    TRY(list_standing(structure, outcome));
    TRY(list_removed(&work->graph, outcome));
    TRY(list_debris(work, outcome));
    return list_absorbed(work, outcome);
}

void outcome_forget_changes(structure_outcome *outcome)
{
    scree_structure_state *state = &outcome->state;

    while (state->debris_count > 0)
        scree_piece_release(state->debris[--state->debris_count].piece);

    while (outcome->graph_count > 1)
        graph_release(&outcome->graphs[--outcome->graph_count]);

    state->added_count = state->removed_count = state->impact_count = 0;
    state->dropped_volume = 0;
}

void outcome_release(structure_outcome *outcome)
{
    outcome_forget_changes(outcome);

    if (outcome->graph_count > 0)
        graph_release(&outcome->graphs[0]);

    arena_destroy(&outcome->storage);
}
