/* A match to set scenes in. */

#include "rules/support/stage.h"

#include "rules/matter/rock_form.h"

#include <stdlib.h>

static shipyard *shared_yard;

static void destroy_shipyard(void)
{
    shipyard_destroy(shared_yard);
}

const shipyard *stage_shipyard(void)
{
    if (!shared_yard) {
        scree_context *context =
            scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);

        shared_yard = shipyard_create(context, NULL);
        assert_that(shared_yard && atexit(destroy_shipyard) == 0);
        scree_context_destroy(context);
    }

    return shared_yard;
}

stage stage_open(const match_desc *desc, const scree_context_desc *context)
{
    stage scene = {.context = scree_context_create(
                       SCREE_API_VERSION, context ? context : &(scree_context_desc){.threads = 1}, NULL)};

    scene.game = match_create(scene.context, desc ? desc : &(match_desc){0}, stage_shipyard(), NULL);
    assert_that(scene.game);
    scene.state = match_get_state(scene.game);
    scene.ships = scene.state->ships;
    return scene;
}

void stage_close(stage *scene)
{
    match_destroy(scene->game);
    scree_context_destroy(scene->context);
}

static void run_tick(stage *scene)
{
    const event_list *events = &scene->state->events;
    scree_error error = {0};

    if (match_step(scene->game, scene->controls, &error) != SCREE_OK)
        fail_with("tick %u failed: %s", scene->state->tick, error.message);

    for (const game_event *event = events->items; event < events->items + events->count; event++) {
        scene->event_counts[event->kind]++;
        scene->last_events[event->kind] = *event;
    }

    for (const ship_state *ship = scene->ships; ship < scene->ships + MOST_SHIPS; ship++) {
        assert_that(ship->energy >= 0 && ship->energy <= FULL_ENERGY);
        assert_that(ship->shield >= 0 && ship->shield <= FULL_SHIELD);
        assert_that(ship->is_alive == (ship->shield > 0));
    }
}

void run_ticks(stage *scene, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        run_tick(scene);
}

void run_seconds(stage *scene, double seconds)
{
    run_ticks(scene, (uint32_t)round(seconds * TICKS_PER_SECOND));
}

game_event run_until(stage *scene, event_kind kind, double most_seconds)
{
    uint32_t before = scene->event_counts[kind];

    for (uint32_t ticks = 0; scene->event_counts[kind] == before; ticks++) {
        if (ticks > most_seconds * TICKS_PER_SECOND)
            fail_with("no event of kind %d within %g seconds", (int)kind, most_seconds);

        run_tick(scene);
    }

    return scene->last_events[kind];
}

int32_t add_ship(stage *scene, faction which, vec3 at)
{
    int32_t ship = match_join(scene->game, which, "Pilot", NULL);

    assert_that(ship != NO_SHIP);
    put_ship(scene, ship, at, (vec3){0});
    return ship;
}

void lose_shelter(stage *scene)
{
    run_seconds(scene, SHELTER_SECONDS + TICK_SECONDS);
}

void put_ship(stage *scene, int32_t ship, vec3 at, vec3 velocity)
{
    assert_ok(
        match_place_ship(scene->game, ship, &(body_state){.at.position = at, .velocity = velocity}, NULL));
}

thing_id add_rock(stage *scene, double radius, vec3 at, vec3 velocity)
{
    thing_id id = field_add_asteroid(match_field(scene->game), ROCK_ROUND, radius,
                                     &(body_state){.at = {at, NO_ROTATION}, .velocity = velocity}, NULL);

    assert_that(id != 0);
    return id;
}

const thing_state *rock_of(stage *scene, thing_id id)
{
    const thing_state *rock = field_find(match_field(scene->game), id);

    assert_that(rock);
    return rock;
}

void assert_vector_near(vec3 actual, vec3 expected, double tolerance)
{
    if (!(length_of(minus(actual, expected)) <= tolerance))
        fail_with("(%g, %g, %g) is not within %g of (%g, %g, %g)", actual.x, actual.y, actual.z, tolerance,
                  expected.x, expected.y, expected.z);
}
