/* The order of a tick: pilots act, shots fly, bodies move, and then what all that did is settled. */

#include "rules/match/abilities.h"
#include "rules/match/damage.h"
#include "rules/match/flight.h"
#include "rules/match/hook.h"
#include "rules/match/lives.h"
#include "rules/match/ore.h"
#include "rules/match/shots.h"

static void take_controls(match *game, int32_t index, ship_controls controls)
{
    ship_state *ship = &game->state.ships[index];

    game->workings[index].pressed = controls.buttons & (uint8_t)~ship->controls.buttons;
    ship->controls = controls;
    ship->before = ship->at;
}

static void recover(match *game, int32_t index)
{
    ship_state *ship = &game->state.ships[index];

    ship->energy = lesser(ship->energy + ENERGY_RECOVERY * TICK_SECONDS, FULL_ENERGY);
    ship->shelter = greater(ship->shelter - TICK_SECONDS, 0);

    if (game->state.tick >= game->workings[index].shield_recovers_at)
        ship->shield = lesser(ship->shield + SHIELD_RECOVERY * TICK_SECONDS, FULL_SHIELD);
}

static scree_status fly(match *game, ship_state *ship, scree_error *error)
{
    flight_forces forces = flight_forces_on(ship, game->hulls[ship->faction]);

    ship->energy -= forces.energy;
    ship->throttle = forces.throttle;
    TRY(body_add_force(game->physics, ship->body, forces.force, NULL, error));
    return body_add_torque(game->physics, ship->body, forces.torque, error);
}

static scree_status act(match *game, int32_t index, scree_error *error)
{
    recover(game, index);

    if (work_guns(game, index))
        expose_ship(game, index);

    TRY(work_ability(game, index, error));
    TRY(fly(game, &game->state.ships[index], error));
    return work_hook(game, index, error);
}

static scree_status follow_body(match *game, int32_t index, scree_error *error)
{
    ship_state *ship = &game->state.ships[index];
    body_info body;

    body_get_info(game->physics, ship->body, &body);
    ship->spin = steadied_spin(ship, body.state.spin);
    ship->at = body.state.at;
    ship->velocity = body.state.velocity;

    if (largest_magnitude(minus(ship->spin, body.state.spin)) == 0)
        return SCREE_OK;

    return body_set_state(game->physics, ship->body, &(body_state){ship->at, ship->velocity, ship->spin},
                          error);
}

static void check_for_end(match_state *state)
{
    uint32_t concord = state->scores[SIDE_CONCORD], drift = state->scores[SIDE_DRIFT];
    side leader = concord > drift ? SIDE_CONCORD : SIDE_DRIFT;
    bool is_won = state->kills_to_win > 0 && state->scores[leader] >= state->kills_to_win;
    bool is_out_of_time = state->last_tick > 0 && state->tick >= state->last_tick;

    if (state->has_ended || !(is_won || is_out_of_time))
        return;

    state->has_ended = true;
    state->winner = concord == drift ? SIDE_COUNT : leader;
    add_event(&state->events, &(game_event){.kind = EVENT_MATCH_ENDED, .ship = NO_SHIP, .other = NO_SHIP});
}

typedef scree_status ship_stage(match *game, int32_t index, scree_error *error);

static scree_status for_living_ships(match *game, ship_stage *stage, scree_error *error)
{
    for (int32_t i = 0; i < MOST_SHIPS; i++)
        if (game->state.ships[i].is_alive)
            TRY(stage(game, i, error));

    return SCREE_OK;
}

scree_status match_step(match *game, const ship_controls *controls, scree_error *error)
{
    TRY(REQUIRE(error, game));
    TRY(REQUIRE(error, controls));

    match_state *state = &game->state;

    state->tick++;
    state->events.count = 0;

    for (int32_t i = 0; i < MOST_SHIPS; i++)
        if (state->ships[i].is_present)
            take_controls(game, i, state->has_ended ? (ship_controls){0} : controls[i]);

    buy_upgrades(game);
    TRY(for_living_ships(game, act, error));
    TRY(move_shots(game, error));

    TRY(simulation_step(game->physics, error));
    suffer_crashes(game);
    TRY(for_living_ships(game, follow_body, error));

    for (int32_t i = 0; i < MOST_SHIPS; i++)
        if (state->ships[i].is_present)
            TRY(settle_life(game, i, error));

    TRY(field_update(game->rocks, error));
    TRY(for_living_ships(game, follow_hook, error));
    check_for_end(state);
    return SCREE_OK;
}
