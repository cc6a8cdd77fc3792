/* A simulation's life, its arrays, and the look-ups and checks that its calls share. */

#include "physics/simulation/state.h"

#include "core/random.h"
#include "core/space.h"

enum {
    DEFAULT_SUBSTEPS = 4,
    MOST_SUBSTEPS = 256,
    FIRST_CAPACITY = 16,
};

scree_status check_number(double value, double least, double most, const char *name, scree_error *error)
{
    if (isnan(value))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the %s is not a number", name);

    if (value < least || value > most)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the %s is %g, but must lie from %g to %g", name, value, least,
                    most);

    return SCREE_OK;
}

scree_status check_vector(vec3 point, const char *name, scree_error *error)
{
    if (!vec3_is_finite(point))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the %s is not finite", name);

    return check_number(largest_magnitude(point), 0, MOST_DISTANCE, name, error);
}

scree_status read_placement(const placement *given, placement *checked, scree_error *error)
{
    quaternion q = given->rotation;
    double length = sqrt(dot(widen(vector_part(q)), widen(vector_part(q))) + (double)q.w * q.w);

    if (!isfinite(length))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the rotation is not finite");

    TRY(check_vector(given->position, "position", error));
    *checked = *given;

    /* One that was read from a body keeps its bits. */
    if (length == 0)
        checked->rotation = NO_ROTATION;
    else if (fabs(length - 1) > 1e-6)
        checked->rotation = (quaternion){(float)(q.x / length), (float)(q.y / length), (float)(q.z / length),
                                         (float)(q.w / length)};

    return SCREE_OK;
}

static scree_status read_settings(const simulation_desc *desc, simulation_state *state, scree_error *error)
{
    *state = (simulation_state){
        .gravity = desc->gravity,
        .step = desc->step == 0 ? 1.0 / 60 : desc->step,
        .substeps = desc->substeps == 0 ? DEFAULT_SUBSTEPS : desc->substeps,
        .never_sleeps = desc->never_sleeps,
        .free_body = NO_INDEX,
    };

    TRY(check_vector(state->gravity, "gravity", error));
    TRY(check_number(length_of(state->gravity), 0, MOST_SPEED, "gravity", error));
    TRY(check_number(state->step, 1e-5, 1, "step", error));
    return check_number(state->substeps, 1, MOST_SUBSTEPS, "number of substeps", error);
}

simulation *simulation_create(scree_context *context, const simulation_desc *desc, scree_error *error)
{
    simulation_state state;

    if (REQUIRE(error, context) != SCREE_OK ||
        read_settings(desc ? desc : &(simulation_desc){0}, &state, error) != SCREE_OK)
        return NULL;

    simulation *sim = HEAP_NEW(context->memory, simulation);
    broad_phase *broad = sim ? broad_create(context->memory) : NULL;

    if (!broad) {
        heap_free(sim);
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    *sim = (simulation){state, context_retain(context), broad, {.memory = context->memory}};
    return sim;
}

void state_free(simulation_state *state)
{
    for (uint32_t i = 0; i < state->body_count; i++)
        shape_release(state->bodies[i].shape);

    for (uint32_t i = 0; i < state->pair_count; i++)
        heap_free(state->pairs[i].contacts);

    heap_free(state->bodies);
    heap_free(state->pairs);
    heap_free(state->joints);
}

void simulation_destroy(simulation *sim)
{
    if (!sim)
        return;

    state_free(&sim->now);
    broad_destroy(sim->broad);
    arena_destroy(&sim->scratch);
    scree_context_destroy(sim->context);
    heap_free(sim);
}

scree_status state_reserve(simulation *sim, void *array_field, uint32_t *capacity, uint64_t count,
                           size_t item_size)
{
    uint64_t larger = count + count / 2 + FIRST_CAPACITY;
    void *items;

    if (count <= *capacity)
        return SCREE_OK;

    if (larger > INT32_MAX)
        return SCREE_OUT_OF_MEMORY;

    memcpy(&items, array_field, sizeof items);
    TRY_MEMORY(items = heap_enlarge(sim->context->memory, items, *capacity, larger, item_size));
    memcpy(array_field, &items, sizeof items);
    *capacity = (uint32_t)larger;
    return SCREE_OK;
}

body *find_body(const simulation *sim, body_id id, scree_error *error)
{
    uint32_t slot = slot_of_id(id);

    if (REQUIRE(error, sim) != SCREE_OK)
        return NULL;

    if (slot < sim->now.body_count && sim->now.bodies[slot].shape && id_of_body(sim, slot) == id)
        return &sim->now.bodies[slot];

    error_record(error, SCREE_INVALID_ARGUMENT, NO_ELEMENT, "there is no such body, or no longer");
    return NULL;
}

void wake_body(simulation *sim, body *sleeper)
{
    if (sleeper->kind != BODY_DYNAMIC || !sleeper->shape)
        return;

    for (; !sleeper->is_awake; sleeper = &sim->now.bodies[sleeper->next]) {
        sleeper->is_awake = true;
        sleeper->still_time = 0;
        sim->now.is_asleep = false;
    }
}

simulation_info simulation_get_info(const simulation *sim)
{
    if (!sim)
        return (simulation_info){0};

    const simulation_state *now = &sim->now;
    simulation_info info = {.step = now->step,
                            .gravity = now->gravity,
                            .step_count = now->step_count,
                            .pair_count = now->pair_count,
                            .manifold_count = now->solved_count};

    for (uint32_t i = 0; i < now->body_count; i++) {
        info.body_count += now->bodies[i].shape != NULL;
        info.awake_count += now->bodies[i].is_awake;
    }

    return info;
}

/* Adding zero gives both zeros one sign, which instruction sets do not agree on. */
static uint64_t hash_vector(uint64_t hash, vec3 v)
{
    double numbers[3] = {v.x + 0.0, v.y + 0.0, v.z + 0.0};
    uint64_t bits[3];

    memcpy(bits, numbers, sizeof bits);
    return scramble(scramble(scramble(hash + bits[0]) + bits[1]) + bits[2]);
}

uint64_t simulation_hash(const simulation *sim)
{
    uint64_t hash = 1;

    for (uint32_t i = 0; sim && i < sim->now.body_count; i++) {
        const body *any = &sim->now.bodies[i];

        if (!any->shape)
            continue;

        hash = hash_vector(hash, (vec3){i, any->is_awake, any->at.rotation.w});
        hash = hash_vector(hash_vector(hash, any->at.position), widen(vector_part(any->at.rotation)));
        hash = hash_vector(hash_vector(hash, widen(any->velocity)), widen(any->spin));
    }

    return hash;
}
