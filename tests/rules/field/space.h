/* A field with no match around it, and ways to play with it. */

#ifndef TESTS_RULES_FIELD_SPACE_H
#define TESTS_RULES_FIELD_SPACE_H

#include "rules/support/stage.h"

#include <stdlib.h>

enum {
    ROUND_SEED = 8,
    DUMBBELL_SEED = 3, /* its neck is at x = 0 */
};

typedef struct space {
    scree_context *context;
    simulation *physics;
    field *rocks;
    match_state state;
    scree_error error;
    uint32_t event_counts[EVENT_KIND_COUNT];
} space;

static inline space *open_space_with(field_desc desc, uint32_t threads)
{
    space *sky = test_allocate(1, sizeof *sky);

    sky->context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = threads}, &sky->error);
    sky->physics = simulation_create(sky->context, NULL, &sky->error);
    sky->rocks = field_create(sky->context, &desc, stage_shipyard(), sky->physics, &sky->state, &sky->error);
    assert_no_error(&sky->error);
    return sky;
}

static inline space *open_space(field_desc desc)
{
    return open_space_with(desc, 1);
}

static inline void close_space(space *sky)
{
    assert_no_error(&sky->error);
    field_destroy(sky->rocks);
    simulation_destroy(sky->physics);
    scree_context_destroy(sky->context);
    free(sky);
}

static inline void pass_ticks(space *sky, uint32_t count)
{
    for (uint32_t tick = 0; tick < count; tick++) {
        simulation_step(sky->physics, &sky->error);
        field_update(sky->rocks, &sky->error);
        assert_no_error(&sky->error);

        for (uint32_t i = 0; i < sky->state.events.count; i++)
            sky->event_counts[sky->state.events.items[i].kind]++;

        sky->state.events.count = 0;
    }
}

static inline void pass_seconds(space *sky, double seconds)
{
    pass_ticks(sky, (uint32_t)(seconds * TICKS_PER_SECOND));
}

static inline thing_id add_asteroid(space *sky, uint64_t seed, double radius, body_state motion)
{
    thing_id id = field_add_asteroid(sky->rocks, seed, radius, &motion, &sky->error);

    assert_no_error(&sky->error);
    return id;
}

static inline thing_state thing_of(const space *sky, thing_id id)
{
    const thing_state *thing = field_find(sky->rocks, id);

    assert_that(thing != NULL);
    return *thing;
}

static inline uint32_t count_things(const space *sky, thing_kind kind)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < sky->state.thing_count; i++)
        count += sky->state.things[i].kind == kind;

    return count;
}

/* A shot along `path`, which must meet a thing. The rest of the strike is for the caller to fill in. */
static inline strike aim_at(const space *sky, vec3 from, vec3 path)
{
    body_hit hit = {0};
    body_info body = {0};

    assert_that(simulation_cast_ray(sky->physics, from, path, NULL, &hit, NULL));
    body_get_info(sky->physics, hit.body, &body);
    return (strike){(thing_id)body.tag, hit.point, hit.normal, unit(path), .ship = NO_SHIP};
}

/* Takes out a capsule, and does no other harm. */
static inline void bore(space *sky, thing_id id, vec3 from, vec3 path, double radius)
{
    strike hit = {id, from, unit(scaled(path, -1)), unit(path), radius, length_of(path), .ship = NO_SHIP};

    assert_ok(field_strike(sky->rocks, &hit, NULL, &sky->error));
}

static inline void smash(space *sky, thing_id id)
{
    thing_state thing = thing_of(sky, id);
    strike hit = {id, plus(thing.center, (vec3){0, thing.radius / 2, 0}), .damage = toughness_of(&thing)};

    assert_ok(field_strike(sky->rocks, &hit, NULL, &sky->error));
}

/* A ball with a ship's size, mass and layer. */
static inline body_id add_ship_body(space *sky, vec3 at, vec3 velocity)
{
    shape *hull = shape_create_sphere(sky->context, 4, &sky->error);
    body_desc desc = {.shape = hull,
                      .state = {.at.position = at, .velocity = velocity},
                      .mass = 10000,
                      .filter.layer = LAYER_SHIPS};
    body_id id = body_create(sky->physics, &desc, &sky->error);

    shape_release(hull);
    return id;
}

static inline body_info info_of(const space *sky, body_id id)
{
    body_info body = {0};

    assert_that(body_get_info(sky->physics, id, &body));
    return body;
}

/* Of all things. */
typedef struct totals {
    double mass, top_speed;
    vec3 momentum;
} totals;

static inline totals totals_of(const space *sky)
{
    totals sum = {0};

    for (uint32_t i = 0; i < sky->state.thing_count; i++) {
        const thing_state *thing = &sky->state.things[i];

        sum.mass += thing->mass;
        sum.momentum = plus(sum.momentum, scaled(thing->velocity, thing->mass));
        sum.top_speed = greater(sum.top_speed, length_of(thing->velocity));
    }

    return sum;
}

#endif
