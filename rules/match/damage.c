/* Hits, shock waves and crashes. */

#include "rules/match/damage.h"

#include "rules/match/ore.h"

#define STRENGTH_AT_EDGE (1.0 / 3)

void harm_ship(match *game, int32_t index, const harm *done)
{
    ship_state *ship = &game->state.ships[index];
    ship_workings *workings = &game->workings[index];

    if (done->damage <= 0 || ship->shield <= 0 || ship->shelter > 0 || game->state.has_ended)
        return;

    double damage = done->damage * upgrade_factor(side_of_pilot(game, index), UPGRADE_ARMOR);

    ship->shield = greater(ship->shield - damage, 0);
    workings->shield_recovers_at = tick_after(game, SHIELD_PAUSE);
    workings->last_struck_at = done->at;

    if (done->attacker != NO_SHIP)
        workings->attacker = (blame){done->attacker, tick_after(game, BLAME_SECONDS)};

    add_event(&game->state.events, &(game_event){.kind = done->kind,
                                                 .ship = index,
                                                 .other = done->attacker,
                                                 .at = done->at,
                                                 .direction = done->from,
                                                 .velocity = ship->velocity,
                                                 .amount = damage});
}

double strength_of_wave(const shock_wave *wave, vec3 center, double radius)
{
    double reach = greater(length_of(minus(center, wave->at)) - radius, 0) / wave->radius;

    return reach <= 1 ? 1 - (1 - STRENGTH_AT_EDGE) * reach : 0;
}

scree_status shock_ships(match *game, const shock_wave *wave, scree_error *error)
{
    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        const ship_state *ship = &game->state.ships[i];
        double strength = strength_of_wave(wave, ship->at.position, ship->radius);

        if (!is_enemy_of(ship, game->state.ships[wave->ship].faction) || strength == 0)
            continue;

        vec3 from = unit(minus(wave->at, ship->at.position));
        double impulse = strength * wave->speed * faction_traits_of(ship->faction)->mass;

        harm_ship(game, i,
                  &(harm){EVENT_SHIP_HIT, wave->ship, strength * wave->damage,
                          plus(ship->at.position, scaled(from, ship->radius)), from});
        TRY(body_add_impulse(game->physics, ship->body, scaled(from, -impulse), NULL, error));
    }

    return SCREE_OK;
}

scree_status strike_thing(match *game, const strike *hit, scree_error *error)
{
    double ore = 0;

    TRY(field_strike(game->rocks, hit, &ore, error));
    bring_in_ore(game, hit->ship, ore);
    return SCREE_OK;
}

/* The enemy that holds a thing, or has just slung it; or NO_SHIP. */
static int32_t find_slinger(const match *game, thing_id thing, const ship_state *victim)
{
    for (int32_t i = 0; i < MOST_SHIPS; i++)
        if (game->workings[i].slung == thing && game->state.tick < game->workings[i].slung_until &&
            side_of(game->state.ships[i].faction) != side_of(victim->faction))
            return i;

    return NO_SHIP;
}

static void suffer_crash(match *game, const body_info *own, const body_info *other,
                         const contact_event *contact, vec3 towards_other)
{
    if (own->filter.layer != LAYER_SHIPS || other->filter.layer == LAYER_GRIT)
        return;

    const ship_state *ship = &game->state.ships[own->tag];

    /* A light rock barely changes the ship's speed, and one that only leans on it has none of its own. */
    double speed = lesser(contact->impulse / own->mass, contact->approach_speed);
    harm done = {EVENT_CRASH, NO_SHIP, CRASH_DAMAGE * (speed - HARMLESS_CRASH_SPEED), contact->point,
                 towards_other};

    if (other->filter.layer == LAYER_ROCKS) {
        done.attacker = find_slinger(game, (thing_id)other->tag, ship);
        done.damage *= done.attacker == NO_SHIP ? 1 : SLING_DAMAGE;
    } else if (is_enemy_of(&game->state.ships[other->tag], ship->faction)) {
        done.attacker = (int32_t)other->tag;
    }

    harm_ship(game, (int32_t)own->tag, &done);
}

void suffer_crashes(match *game)
{
    contact_event contact;

    for (uint32_t cursor = 0; simulation_next_contact(game->physics, &cursor, &contact);) {
        body_info a, b;

        if (contact.approach_speed > HARMLESS_CRASH_SPEED && body_get_info(game->physics, contact.a, &a) &&
            body_get_info(game->physics, contact.b, &b)) {
            suffer_crash(game, &a, &b, &contact, contact.normal);
            suffer_crash(game, &b, &a, &contact, scaled(contact.normal, -1));
        }
    }
}
