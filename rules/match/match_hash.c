/* A hash of all that decides how a match goes on. */

#include "rules/match/members.h"
#include "rules/terms/hashing.h"

static uint64_t with_vector(uint64_t hash, vec3 v)
{
    return HASH_WITH(hash, v.x, v.y, v.z);
}

/* Its place and speeds are in the physics' hash. */
static uint64_t with_ship(uint64_t hash, const ship_state *ship, const ship_workings *workings)
{
    hash = HASH_WITH(hash, ship->is_present, ship->is_alive, ship->faction, ship->kills, ship->deaths,
                     ship->ore);
    hash = HASH_WITH(hash, ship->shield, ship->energy, ship->cloak, ship->controls.buttons);
    hash = HASH_WITH(hash, ship->ability_wait, ship->respawn_wait, ship->shelter, ship->next_faction);
    hash = HASH_WITH(hash, ship->hook.phase, ship->hook.held, ship->hook.length, workings->hook.spent_at);
    hash = with_vector(with_vector(hash, ship->hook.at), workings->hook.velocity);
    hash = HASH_WITH(hash, workings->next_gun, workings->guns_ready_at, workings->shield_recovers_at);
    hash = HASH_WITH(hash, workings->is_cloaking, workings->ambush_ends_at, workings->beam_bites_at,
                     workings->slung, workings->slung_until);
    return HASH_WITH(hash, workings->attacker.ship, workings->attacker.until);
}

static uint64_t with_side(uint64_t hash, const side_state *own)
{
    for (upgrade which = 0; which < UPGRADE_COUNT; which++)
        hash = HASH_WITH(hash, own->levels[which]);

    return HASH_WITH(hash, own->ore);
}

static uint64_t with_shot(uint64_t hash, const shot_state *shot)
{
    hash = HASH_WITH(hash, shot->id, shot->kind, shot->ship, shot->age);
    return with_vector(with_vector(hash, shot->at), shot->velocity);
}

uint64_t match_course_hash(const match *game)
{
    const match_state *state = &game->state;
    uint64_t hash = scramble(game->chance.state + field_course_hash(game->rocks));

    hash = scramble(hash + simulation_hash(game->physics));
    hash = HASH_WITH(hash, state->tick, state->scores[SIDE_CONCORD], state->scores[SIDE_DRIFT],
                     state->has_ended);

    for (side which = 0; which < SIDE_COUNT; which++)
        hash = with_side(hash, &state->sides[which]);

    for (int32_t i = 0; i < MOST_SHIPS; i++)
        hash = with_ship(hash, &state->ships[i], &game->workings[i]);

    for (uint32_t i = 0; i < state->shot_count; i++)
        hash = with_shot(hash, &state->shots[i]);

    return hash;
}

uint64_t match_hash(const match *game)
{
    return scramble(match_course_hash(game) + field_hash(game->rocks));
}
