/* The inside of a particle system. A particle is only how it was born: the rest follows from its age. */

#ifndef RENDER_PARTICLES_SYSTEM_H
#define RENDER_PARTICLES_SYSTEM_H

#include "core/heap.h"
#include "core/random.h"
#include "render/particles/particles.h"

typedef struct particle {
    vec3f offset;     /* from its volley's origin */
    vec3f thrown;     /* the velocity that drag slows */
    vec3f carried;    /* the source's, which it does not */
    float head_start; /* its age at its volley's time */
    float life;
    float scale;   /* the source's */
    float size;    /* the factor on its look's radii */
    uint32_t bits; /* random, for its spin and its picture */
} particle;

/* The living particles of one call, which lie together. */
typedef struct volley {
    particle_look look; /* with its defaults filled in */
    vec3 origin;
    double time;
    uint32_t count;
} volley;

struct particle_system {
    scree_context *context;
    random_stream random;
    double time;
    uint64_t dropped;

    /* Both in the order of birth. No volley is empty. */
    particle *particles;
    uint32_t count, capacity;
    volley *volleys;
    uint32_t volley_count, volley_capacity;
};

typedef struct particle_state {
    vec3 offset;   /* from its volley's origin */
    vec3 velocity; /* less its source's */
    float age;
    float progress; /* from 0 at birth to 1 at death */
} particle_state;

/* Makes room for this many more volleys, so that as many emissions cannot fail. */
scree_status particles_reserve_volleys(particle_system *system, uint32_t extra, scree_error *error);

static inline float particle_age(const particle_system *system, const volley *group, const particle *one)
{
    return (float)(system->time - group->time) + one->head_start;
}

/* Solves v' = acceleration - drag * v. */
static inline particle_state particle_state_of(const particle_system *system, const volley *group,
                                               const particle *one)
{
    float age = particle_age(system, group, one);
    float drag = group->look.drag, decay = drag * age;
    float coasted, pushed; /* the way gone at a first speed of 1, and under an acceleration of 1 */

    if (decay < 0.1f) {
        pushed = age * age * (0.5f - decay * (1.0f / 6 - decay * (1.0f / 24 - decay * (1.0f / 120))));
        coasted = age - drag * pushed;
    } else {
        coasted = (1 - expf(-decay)) / drag;
        pushed = (age - coasted) / drag;
    }

    vec3 thrown = widen(one->thrown), push = scaled(widen(group->look.acceleration), one->scale);
    vec3 carried_to = plus(widen(one->offset), scaled(widen(one->carried), age));

    return (particle_state){.offset = plus(carried_to, plus(scaled(thrown, coasted), scaled(push, pushed))),
                            .velocity = plus(scaled(thrown, 1 - drag * coasted), scaled(push, coasted)),
                            .age = age,
                            .progress = age / one->life};
}

#endif
