/* A hash of all that decides how a match goes on, member by member, so that padding never counts. */

#include "rules/match/members.h"

#include <string.h>

/* Doubles hold all the counters exactly. Adding zero gives both zeros one sign. */
static uint64_t with_numbers(uint64_t hash, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double number = numbers[i] + 0.0;
        uint64_t bits;

        memcpy(&bits, &number, sizeof bits);
        hash = scramble(hash + bits);
    }

    return hash;
}

#define WITH(hash, ...) \
    with_numbers(hash, (const double[]){__VA_ARGS__}, sizeof(const double[]){__VA_ARGS__} / sizeof(double))

static uint64_t with_vector(uint64_t hash, vec3 v)
{
    return WITH(hash, v.x, v.y, v.z);
}

/* Its place and speeds are in the physics' hash. */
static uint64_t with_ship(uint64_t hash, const ship_state *ship, const ship_workings *workings)
{
    hash = WITH(hash, ship->is_present, ship->is_alive, ship->faction, ship->kills, ship->deaths, ship->ore);
    hash = WITH(hash, ship->shield, ship->energy, ship->cloak, ship->controls.buttons);
    hash = WITH(hash, ship->ability_wait, ship->respawn_wait, ship->shelter);
    hash = WITH(hash, ship->hook.phase, ship->hook.held, ship->hook.length, workings->hook.spent_at);
    hash = with_vector(with_vector(hash, ship->hook.at), workings->hook.velocity);
    hash = WITH(hash, workings->next_gun, workings->guns_ready_at, workings->shield_recovers_at);
    hash = WITH(hash, workings->is_cloaking, workings->beam_bites_at, workings->slung, workings->slung_until);
    return WITH(hash, workings->attacker.ship, workings->attacker.until);
}

static uint64_t with_shot(uint64_t hash, const shot_state *shot)
{
    hash = WITH(hash, shot->id, shot->kind, shot->ship, shot->age);
    return with_vector(with_vector(hash, shot->at), shot->velocity);
}

uint64_t match_hash(const match *game)
{
    const match_state *state = &game->state;
    uint64_t hash = scramble(game->chance.state + field_hash(game->rocks));

    hash = scramble(hash + simulation_hash(game->physics));
    hash = WITH(hash, state->tick, state->scores[SIDE_CONCORD], state->scores[SIDE_DRIFT], state->has_ended);

    for (int32_t i = 0; i < MOST_SHIPS; i++)
        hash = with_ship(hash, &state->ships[i], &game->workings[i]);

    for (uint32_t i = 0; i < state->shot_count; i++)
        hash = with_shot(hash, &state->shots[i]);

    return hash;
}
