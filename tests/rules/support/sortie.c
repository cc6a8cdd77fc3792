/* Flying a stage's ships with bots. */

#include "rules/support/sortie.h"

sortie sortie_open(const match_desc *desc)
{
    sortie flight = {.scene = stage_open(desc, NULL)};

    flight.crew = bots_create(flight.scene.context, flight.scene.state->seed, NULL);
    assert_that(flight.crew);
    return flight;
}

void sortie_close(sortie *flight)
{
    bots_destroy(flight->crew);
    stage_close(&flight->scene);
}

int32_t add_bot(sortie *flight, faction which, difficulty skill, vec3 at)
{
    int32_t ship = add_ship(&flight->scene, which, at);

    bots_take_ship(flight->crew, ship, skill);
    return ship;
}

void fly_tick(sortie *flight)
{
    assert_ok(bots_fly(flight->crew, flight->scene.state, flight->scene.controls, NULL));
    run_ticks(&flight->scene, 1);
}

void fly_seconds(sortie *flight, double seconds)
{
    for (uint32_t tick = 0; tick < seconds * TICKS_PER_SECOND; tick++)
        fly_tick(flight);
}

game_event fly_until(sortie *flight, event_kind kind, double most_seconds)
{
    uint32_t before = flight->scene.event_counts[kind];

    for (uint32_t tick = 0; flight->scene.event_counts[kind] == before; tick++) {
        if (tick > most_seconds * TICKS_PER_SECOND)
            fail_with("no event of kind %d within %g seconds", (int)kind, most_seconds);

        fly_tick(flight);
    }

    return flight->scene.last_events[kind];
}

double ship_distance(const sortie *flight, int32_t ship, vec3 to)
{
    return length_of(minus(flight->scene.ships[ship].at.position, to));
}
