/* Each ability costs energy, and has a pause before it can be used again. */

#include "rules/match/abilities.h"

#include "rules/match/damage.h"
#include "rules/match/shots.h"
#include "rules/match/trace.h"

static bool wants_ability(const ship_state *ship)
{
    return (ship->controls.buttons & BUTTON_ABILITY) && ship->ability_wait == 0;
}

static void drop_cloak(match *game, int32_t index)
{
    ship_state *ship = &game->state.ships[index];

    if (!game->workings[index].is_cloaking)
        return;

    if (ship->cloak >= CLOAK_HIDES_AT)
        game->workings[index].ambush_ends_at = tick_after(game, AMBUSH_SECONDS);

    game->workings[index].is_cloaking = false;
    ship->ability_wait = 1;
    announce(game, EVENT_UNCLOAKED, index, ship->at.position, 0);
}

void expose_ship(match *game, int32_t index)
{
    drop_cloak(game, index);
    game->state.ships[index].shelter = 0;
}

static void work_cloak(match *game, int32_t index)
{
    ship_state *ship = &game->state.ships[index];
    ship_workings *workings = &game->workings[index];
    bool is_switched = workings->pressed & BUTTON_ABILITY;

    if (workings->is_cloaking) {
        if (is_switched || !spend_energy(ship, CLOAK_ENERGY * TICK_SECONDS))
            drop_cloak(game, index);
    } else if (is_switched && wants_ability(ship) && ship->energy >= CLOAK_LEAST_ENERGY) {
        workings->is_cloaking = true;
        announce(game, EVENT_CLOAKED, index, ship->at.position, 0);
    }

    double fading = (workings->is_cloaking ? TICK_SECONDS : -TICK_SECONDS) / CLOAK_FADE_SECONDS;

    ship->cloak = greater(0, lesser(ship->cloak + fading, 1));
}

static scree_status throw_things(match *game, const shock_wave *wave, scree_error *error)
{
    for (uint32_t i = 0; i < game->state.thing_count; i++) {
        const thing_state *thing = &game->state.things[i];
        double impulse = strength_of_wave(wave, thing->center, thing->radius) * wave->speed *
                         lesser(thing->mass, BURST_MOST_MASS);

        if (impulse > 0)
            TRY(body_add_impulse(game->physics, thing->body,
                                 scaled(unit(minus(thing->center, wave->at)), impulse), NULL, error));
    }

    return SCREE_OK;
}

static scree_status work_burst(match *game, int32_t index, scree_error *error)
{
    ship_state *ship = &game->state.ships[index];
    shock_wave wave = {index, ship->at.position, BURST_RADIUS, BURST_DAMAGE, BURST_SPEED};

    if (!wants_ability(ship) || !spend_energy(ship, BURST_ENERGY))
        return SCREE_OK;

    ship->ability_wait = 1;
    expose_ship(game, index);
    announce(game, EVENT_BURST, index, wave.at, wave.radius);
    turn_back_shots(game, index, wave.radius);
    TRY(shock_ships(game, &wave, error));
    return throw_things(game, &wave, error);
}

static void work_torpedo(match *game, int32_t index)
{
    ship_state *ship = &game->state.ships[index];

    if (wants_ability(ship) && spend_energy(ship, TORPEDO_ENERGY)) {
        ship->ability_wait = 1;
        expose_ship(game, index);
        launch_torpedo(game, index);
    }
}

static scree_status bite(match *game, int32_t index, const trace_hit *hit, scree_error *error)
{
    vec3 heading = heading_of(&game->state.ships[index]);

    if (game->state.tick < game->workings[index].beam_bites_at)
        return SCREE_OK;

    game->workings[index].beam_bites_at = game->state.tick + BEAM_TICKS;

    if (hit->ship != NO_SHIP) {
        harm_ship(game, hit->ship, &(harm){EVENT_SHIP_HIT, index, BEAM_DAMAGE, hit->at, scaled(heading, -1)});
        return SCREE_OK;
    }

    /* An asteroid is to stay whole around its tunnel. A loose piece cannot be bored, and must break. */
    bool is_bored = field_find(game->rocks, hit->thing)->kind == THING_ASTEROID;
    strike dealt = {.target = hit->thing,
                    .at = hit->at,
                    .normal = hit->normal,
                    .direction = heading,
                    .radius = BEAM_BORE_RADIUS,
                    .depth = BEAM_BORE_DEPTH,
                    .damage = is_bored ? 0 : BEAM_DEBRIS_DAMAGE,
                    .ship = index};

    return strike_thing(game, &dealt, error);
}

/* It bites wherever a ball the size of a ship would stop, so it goes on until the far mouth is wide too. */
static scree_status work_beam(match *game, int32_t index, scree_error *error)
{
    ship_state *ship = &game->state.ships[index];

    ship->has_beam = wants_ability(ship) && spend_energy(ship, BEAM_ENERGY * TICK_SECONDS);

    if (!ship->has_beam) {
        if (wants_ability(ship))
            ship->ability_wait = 1;

        return SCREE_OK;
    }

    trace line = {.from = nose_of(game, ship),
                  .path = scaled(heading_of(ship), BEAM_RANGE),
                  .margin = BEAM_MARGIN,
                  .probe = game->bore,
                  .owner = ship->faction};
    trace_hit hit;

    expose_ship(game, index);
    ship->beam_end = plus(line.from, line.path);

    if (!find_first_hit(game, &line, &hit))
        return SCREE_OK;

    ship->beam_end = plus(hit.at, scaled(heading_of(ship), hit.thing ? BEAM_CLEARANCE : BEAM_MARGIN));
    return bite(game, index, &hit, error);
}

scree_status work_ability(match *game, int32_t index, scree_error *error)
{
    static const double pauses[FACTION_COUNT] = {
        [FACTION_VEIL] = CLOAK_PAUSE,
        [FACTION_BASTION] = BURST_PAUSE,
        [FACTION_REAVER] = TORPEDO_PAUSE,
        [FACTION_DELVER] = BEAM_PAUSE,
    };
    ship_state *ship = &game->state.ships[index];

    ship->ability_wait = greater(ship->ability_wait - TICK_SECONDS / pauses[ship->faction], 0);

    switch (ship->faction) {
    case FACTION_VEIL:
        work_cloak(game, index);
        return SCREE_OK;
    case FACTION_BASTION:
        return work_burst(game, index, error);
    case FACTION_REAVER:
        work_torpedo(game, index);
        return SCREE_OK;
    default:
        return work_beam(game, index, error);
    }
}
