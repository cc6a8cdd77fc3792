/* The life of a structure: its queue and its updates. */

#include "structure/structure.h"

#include "core/random.h"
#include "core/space.h"
#include "fracture/pattern/pattern.h"
#include "structure/damage.h"
#include "structure/outcome.h"
#include "structure/settle.h"

/* Keeps the squares and cubes of an impact's numbers finite. */
static const double largest_number = 1e30;

scree_structure *structure_allocate(scree_context *context)
{
    scree_structure *structure = HEAP_NEW(context->memory, scree_structure);

    if (structure) {
        structure->context = context_retain(context);
        structure->outcome.next_id = 1;
    }

    return structure;
}

void scree_structure_destroy(scree_structure *structure)
{
    if (!structure)
        return;

    scree_context *context = structure->context;

    outcome_release(&structure->outcome);
    scree_pattern_destroy(structure->pattern);
    heap_free(structure->queue);
    heap_free(structure);
    scree_context_destroy(context);
}

structure_work structure_begin_work(scree_structure *structure)
{
    heap *memory = structure->context->memory;

    return (structure_work){.structure = structure,
                            .lists = {.memory = memory},
                            .scratch = {.memory = memory},
                            .random_state = structure->random_state};
}

/* Publishes the work if `status` is SCREE_OK, and frees it either way. Returns how it all went. */
static scree_status end_work(structure_work *work, scree_status status)
{
    scree_structure *structure = work->structure;
    structure_outcome outcome = {.storage = {.memory = structure->context->memory}};

    if (status == SCREE_OK)
        status = outcome_build(work, &outcome);

    if (status == SCREE_OK) {
        outcome_release(&structure->outcome);
        structure->outcome = outcome;
        structure->random_state = work->random_state;
    } else {
        outcome_release(&outcome);
    }

    graph_release(&work->graph);
    arena_destroy(&work->lists);
    arena_destroy(&work->scratch);
    return status;
}

scree_structure *structure_finish(structure_work *work, scree_status status, scree_error *error)
{
    if (error_explain(error, end_work(work, status)) == SCREE_OK)
        return work->structure;

    scree_structure_destroy(work->structure);
    return NULL;
}

scree_structure *scree_structure_from_debris(const scree_structure *structure, uint32_t index,
                                             scree_error *error)
{
    if (REQUIRE(error, structure) != SCREE_OK)
        return NULL;

    if (index >= structure->outcome.state.debris_count) {
        error_record(error, SCREE_OUT_OF_RANGE, index,
                     "the last update left %u pieces of debris, so no number %u",
                     structure->outcome.state.debris_count, index);
        return NULL;
    }

    scree_structure *made = structure_allocate(structure->context);

    if (!made) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    made->rules = structure->rules;
    made->rules.is_anchored = false;
    made->pattern = pattern_retain(structure->pattern);
    made->random_state = scramble(structure->random_state + index);
    made->is_settled = true;

    structure_work work = structure_begin_work(made);
    scree_status status = graph_copy(&work.graph, &structure->outcome.graphs[1 + index], &work.lists);

    for (uint32_t i = 0; i < work.graph.parts.count; i++) {
        graph_part *part = &work.graph.parts.items[i];

        part->id = 0;
        part->fate = PART_STANDS;
        part->impulse = (vec3){0};
    }

    return structure_finish(&work, status, error);
}

static scree_status check_impact(const scree_impact *impact, scree_error *error)
{
    TRY(REQUIRE(error, impact));

    if (!vec3_is_finite(impact->at) || !vec3_is_finite(impact->impulse))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the impact's point or impulse is not finite");

    if (!isfinite(impact->radius) || impact->radius < 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the impact's radius is negative or not finite");

    if (greater(largest_magnitude(impact->at), largest_magnitude(impact->impulse)) > largest_number)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the impact's point or impulse is beyond %g", largest_number);

    return SCREE_OK;
}

scree_status scree_structure_hit(scree_structure *structure, const scree_impact *impact, scree_error *error)
{
    TRY(REQUIRE(error, structure));
    TRY(check_impact(impact, error));

    if (structure->queue_count == SCREE_MAX_IMPACTS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%d impacts are queued already; update first",
                    SCREE_MAX_IMPACTS);

    if (structure->queue_count == structure->queue_capacity) {
        uint32_t capacity = 2 * structure->queue_capacity + 4;
        scree_impact *queue = heap_enlarge(structure->context->memory, structure->queue,
                                           structure->queue_count, capacity, sizeof(scree_impact));
        if (!queue)
            return error_explain(error, SCREE_OUT_OF_MEMORY);

        structure->queue = queue;
        structure->queue_capacity = capacity;
    }

    structure->queue[structure->queue_count++] = *impact;
    return SCREE_OK;
}

static scree_status work_through_queue(structure_work *work)
{
    const scree_structure *structure = work->structure;

    TRY(graph_copy(&work->graph, standing_graph(structure), &work->lists));
    TRY_MEMORY(work->absorbed = ARENA_ARRAY(&work->lists, double, structure->queue_count));

    for (uint32_t i = 0; i < structure->queue_count; i++)
        TRY(damage_apply(work, &structure->queue[i], &work->absorbed[i]));

    bool is_harmed = work->graph.parts.count > standing_graph(structure)->parts.count;
    return is_harmed || !structure->is_settled ? settle_graph(&work->graph, &structure->rules, &work->scratch)
                                               : SCREE_OK;
}

scree_status scree_structure_update(scree_structure *structure, scree_error *error)
{
    TRY(REQUIRE(error, structure));

    if (structure->is_settled && structure->queue_count == 0) {
        outcome_forget_changes(&structure->outcome);
        return SCREE_OK;
    }

    structure_work work = structure_begin_work(structure);
    TRY(error_explain(error, end_work(&work, work_through_queue(&work))));

    structure->is_settled = true;
    structure->queue_count = 0;
    return SCREE_OK;
}

scree_status scree_structure_get_state(const scree_structure *structure, scree_structure_state *state,
                                       scree_error *error)
{
    TRY(REQUIRE(error, structure));
    TRY(REQUIRE(error, state));

    *state = structure->outcome.state;
    return SCREE_OK;
}
