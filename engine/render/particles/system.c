/* A particle system's life, and the passing of its time. */

#include "render/particles/system.h"

#include "core/context.h"
#include "render/particles/flaws.h"

enum {
    USUAL_CAPACITY = 1 << 16
};

particle_system *particle_system_create(scree_context *context, const particle_system_desc *desc,
                                        scree_error *error)
{
    particle_system_desc wanted = desc ? *desc : (particle_system_desc){0};
    uint32_t capacity = wanted.capacity != 0 ? wanted.capacity : USUAL_CAPACITY;

    if (REQUIRE(error, context) != SCREE_OK)
        return NULL;

    if (capacity > PARTICLE_LIMIT) {
        error_record(error, SCREE_OUT_OF_RANGE, NO_ELEMENT, "a system holds up to %d particles, and not %u",
                     PARTICLE_LIMIT, capacity);
        return NULL;
    }

    particle_system *system = HEAP_NEW(context->memory, particle_system);
    particle *particles = system ? heap_allocate(context->memory, capacity, sizeof(particle)) : NULL;

    if (!particles) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        heap_free(system);
        return NULL;
    }

    *system = (particle_system){.context = context_retain(context),
                                .random = {wanted.seed},
                                .particles = particles,
                                .capacity = capacity};
    return system;
}

void particle_system_destroy(particle_system *system)
{
    if (!system)
        return;

    for (uint32_t i = 0; i < system->volley_count; i++)
        scree_mesh_release(system->volleys[i].look.mesh);

    scree_context_destroy(system->context);
    heap_free(system->volleys);
    heap_free(system->particles);
    heap_free(system);
}

scree_status particles_reserve_volleys(particle_system *system, uint32_t extra, scree_error *error)
{
    uint32_t needed = system->volley_count + extra;

    if (needed <= system->volley_capacity)
        return SCREE_OK;

    volley *larger = heap_enlarge(system->context->memory, system->volleys, system->volley_count,
                                  2 * (uint64_t)needed, sizeof(volley));
    if (!larger)
        return error_explain(error, SCREE_OUT_OF_MEMORY);

    system->volleys = larger;
    system->volley_capacity = 2 * needed;
    return SCREE_OK;
}

/* The living keep their order, so that two at one depth never swap places. */
static void remove_the_dead(particle_system *system)
{
    const particle *next = system->particles;
    uint32_t living = 0, volleys_left = 0;

    for (uint32_t i = 0; i < system->volley_count; i++) {
        volley group = system->volleys[i];
        uint32_t first = living;

        for (const particle *end = next + group.count; next < end; next++) {
            if (particle_age(system, &group, next) < next->life)
                system->particles[living++] = *next;
        }

        group.count = living - first;

        if (group.count > 0)
            system->volleys[volleys_left++] = group;
        else
            scree_mesh_release(group.look.mesh);
    }

    system->count = living;
    system->volley_count = volleys_left;
}

scree_status particles_advance(particle_system *system, double seconds, scree_error *error)
{
    TRY(REQUIRE(error, system));
    TRY(refuse_flaw(__func__, is_amount(seconds) ? NULL : "a time" NOT_AN_AMOUNT, error));

    system->time += seconds;
    remove_the_dead(system);
    return SCREE_OK;
}

particle_stats particles_get_stats(const particle_system *system)
{
    if (!system)
        return (particle_stats){0};

    return (particle_stats){.alive = system->count, .capacity = system->capacity, .dropped = system->dropped};
}
