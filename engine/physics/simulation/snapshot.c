/* Saving and restoring are both a deep copy of the state. The broad phase follows from the bodies' boxes. */

#include "physics/simulation/state.h"

#include "core/error.h"

struct simulation_snapshot {
    simulation_state saved;
};

static void *copy_of(heap *memory, const void *items, uint32_t count, size_t item_size)
{
    void *copy = heap_allocate(memory, count, item_size);

    if (copy && count > 0)
        memcpy(copy, items, count * item_size);

    return copy;
}

/* Whatever happens, the copy's counts cover just what it owns. */
static scree_status fill_copy(heap *memory, const simulation_state *source, simulation_state *copy)
{
    *copy = *source;
    copy->body_capacity = source->body_count;
    copy->pair_capacity = source->pair_count;
    copy->joint_capacity = source->joint_count;
    copy->body_count = copy->pair_count = 0;
    copy->bodies = copy_of(memory, source->bodies, source->body_count, sizeof(body));
    copy->pairs = copy_of(memory, source->pairs, source->pair_count, sizeof(pair));
    copy->joints = copy_of(memory, source->joints, source->joint_count, sizeof(joint));

    if (!copy->bodies || !copy->pairs || !copy->joints)
        return SCREE_OUT_OF_MEMORY;

    for (; copy->body_count < source->body_count; copy->body_count++)
        if (copy->bodies[copy->body_count].shape)
            shape_retain(copy->bodies[copy->body_count].shape);

    for (; copy->pair_count < source->pair_count; copy->pair_count++) {
        pair *near = &copy->pairs[copy->pair_count];

        if (near->contacts)
            TRY_MEMORY(near->contacts =
                           copy_of(memory, near->contacts, near->contact_count, sizeof(contact)));
    }

    return SCREE_OK;
}

static scree_status copy_state(heap *memory, const simulation_state *source, simulation_state *copy)
{
    scree_status status = fill_copy(memory, source, copy);

    if (status != SCREE_OK)
        state_free(copy);

    return status;
}

simulation_snapshot *simulation_save(const simulation *sim, scree_error *error)
{
    if (REQUIRE(error, sim) != SCREE_OK)
        return NULL;

    simulation_snapshot *snapshot = HEAP_NEW(sim->context->memory, simulation_snapshot);

    if (snapshot && copy_state(sim->context->memory, &sim->now, &snapshot->saved) == SCREE_OK)
        return snapshot;

    heap_free(snapshot);
    error_explain(error, SCREE_OUT_OF_MEMORY);
    return NULL;
}

scree_status simulation_restore(simulation *sim, const simulation_snapshot *snapshot, scree_error *error)
{
    simulation_state restored;

    TRY(REQUIRE(error, sim));
    TRY(REQUIRE(error, snapshot));
    TRY(error_explain(error, broad_reserve(sim->broad, snapshot->saved.body_count)));
    TRY(error_explain(error, copy_state(sim->context->memory, &snapshot->saved, &restored)));

    for (uint32_t i = 0; i < restored.body_count || i < sim->now.body_count; i++) {
        const body *old = i < sim->now.body_count && sim->now.bodies[i].shape ? &sim->now.bodies[i] : NULL;
        const body *saved = i < restored.body_count && restored.bodies[i].shape ? &restored.bodies[i] : NULL;

        if (!saved)
            broad_remove(sim->broad, i);
        else if (!old || !aabb_holds_aabb(&old->box, &saved->box) || !aabb_holds_aabb(&saved->box, &old->box))
            broad_set(sim->broad, i, saved->box);
    }

    state_free(&sim->now);
    sim->now = restored;
    return SCREE_OK;
}

void simulation_snapshot_destroy(simulation_snapshot *snapshot)
{
    if (snapshot)
        state_free(&snapshot->saved);

    heap_free(snapshot);
}
