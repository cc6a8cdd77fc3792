/* Firing shots, moving them, and what they do where they end. */

#include "rules/match/shots.h"

#include "rules/match/damage.h"
#include "rules/match/trace.h"

#include <string.h>

static void add_shot(match *game, shot_kind kind, int32_t index, vec3 at, vec3 own_velocity)
{
    match_state *state = &game->state;
    const ship_state *ship = &state->ships[index];

    if (state->shot_count == MOST_SHOTS)
        memmove(state->shots, state->shots + 1, --state->shot_count * sizeof *state->shots);

    state->shots[state->shot_count++] = (shot_state){.id = ++game->last_shot_id,
                                                     .kind = kind,
                                                     .ship = index,
                                                     .faction = ship->faction,
                                                     .at = at,
                                                     .before = at,
                                                     .velocity = plus(ship->velocity, own_velocity)};

    announce(game, kind == SHOT_BOLT ? EVENT_FIRED : EVENT_TORPEDO_LAUNCHED, index, at, 0);
}

vec3 muzzle_velocity(const placement *ship, vec3 muzzle)
{
    vec3 aim = placed_point(ship, narrow((vec3){0, 0, -GUNS_MEET_AT}));

    return scaled(unit(minus(aim, muzzle)), BOLT_SPEED);
}

bool work_guns(match *game, int32_t index)
{
    ship_state *ship = &game->state.ships[index];
    ship_workings *workings = &game->workings[index];

    if (!(ship->controls.buttons & BUTTON_FIRE) || game->state.tick < workings->guns_ready_at ||
        !spend_energy(ship, BOLT_ENERGY))
        return false;

    vec3 muzzle = point_of_ship(ship, shipyard_design(game->yard, ship->faction)->guns[workings->next_gun]);

    add_shot(game, SHOT_BOLT, index, muzzle, muzzle_velocity(&ship->at, muzzle));
    workings->next_gun ^= 1;
    workings->guns_ready_at = game->state.tick + BOLT_TICKS;
    return true;
}

void launch_torpedo(match *game, int32_t index)
{
    const ship_state *ship = &game->state.ships[index];

    add_shot(game, SHOT_TORPEDO, index, nose_of(game, ship), scaled(heading_of(ship), TORPEDO_SPEED));
}

void turn_back_shots(match *game, int32_t index, double radius)
{
    const ship_state *ship = &game->state.ships[index];

    for (shot_state *shot = game->state.shots; shot < game->state.shots + game->state.shot_count; shot++) {
        vec3 away = minus(shot->at, ship->at.position);
        double speed = length_of(minus(shot->velocity, ship->velocity));

        if (!is_enemy_of(ship, shot->faction) || length_of(away) > radius)
            continue;

        shot->velocity = plus(ship->velocity, scaled(unit(away), speed));
        shot->ship = index;
        shot->faction = ship->faction;
        shot->age = 0;
    }
}

void remove_shots_of(match *game, int32_t index)
{
    match_state *state = &game->state;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < state->shot_count; i++)
        if (state->shots[i].ship != index)
            state->shots[kept++] = state->shots[i];

    state->shot_count = kept;
}

static scree_status hit_thing(match *game, const shot_state *shot, const trace_hit *hit, scree_error *error)
{
    bool is_bolt = shot->kind == SHOT_BOLT;
    strike dealt = {.target = hit->thing,
                    .at = hit->at,
                    .normal = hit->normal,
                    .direction = unit(shot->velocity),
                    .radius = is_bolt ? BOLT_CRATER_RADIUS : TORPEDO_CRATER_RADIUS,
                    .depth = BOLT_CRATER_DEPTH,
                    .damage = is_bolt ? BOLT_DAMAGE : TORPEDO_ROCK_DAMAGE,
                    .impulse = BOLT_IMPULSE,
                    .ship = shot->ship};

    return strike_thing(game, &dealt, error);
}

static double damage_of_bolt(const match *game, const shot_state *bolt)
{
    bool is_ambush = game->state.tick < game->workings[bolt->ship].ambush_ends_at;

    return BOLT_DAMAGE * upgrade_factor(&game->state.sides[side_of(bolt->faction)], UPGRADE_GUNS) *
           (is_ambush ? AMBUSH_DAMAGE : 1);
}

static scree_status hit_ship(match *game, const shot_state *bolt, const trace_hit *hit, scree_error *error)
{
    const ship_state *ship = &game->state.ships[hit->ship];
    vec3 direction = unit(minus(bolt->velocity, ship->velocity));
    vec3 on_shield = plus(ship->at.position, scaled(hit->normal, ship->radius));

    harm_ship(
        game, hit->ship,
        &(harm){EVENT_SHIP_HIT, bolt->ship, damage_of_bolt(game, bolt), on_shield, scaled(direction, -1)});
    return body_add_impulse(game->physics, ship->body, scaled(direction, BOLT_IMPULSE), &on_shield, error);
}

static scree_status set_off(match *game, const shot_state *torpedo, scree_error *error)
{
    shock_wave wave = {torpedo->ship, torpedo->at, BLAST_RADIUS, BLAST_DAMAGE, BLAST_SPEED};

    add_event(&game->state.events, &(game_event){.kind = EVENT_BLAST,
                                                 .ship = torpedo->ship,
                                                 .other = NO_SHIP,
                                                 .at = torpedo->at,
                                                 .direction = unit(torpedo->velocity),
                                                 .amount = BLAST_RADIUS});

    return shock_ships(game, &wave, error);
}

static scree_status move_shot(match *game, shot_state *shot, bool *has_ended, scree_error *error)
{
    bool is_bolt = shot->kind == SHOT_BOLT;
    trace line = {.from = shot->at,
                  .path = scaled(shot->velocity, TICK_SECONDS),
                  .seconds = TICK_SECONDS,
                  .margin = is_bolt ? BOLT_MARGIN : TORPEDO_MARGIN,
                  .owner = shot->faction};
    trace_hit hit;
    bool has_hit = find_first_hit(game, &line, &hit);

    shot->before = shot->at;
    shot->at = has_hit ? hit.at : plus(line.from, line.path);
    shot->age += TICK_SECONDS;
    *has_ended = has_hit || shot->age >= (is_bolt ? BOLT_SECONDS : TORPEDO_SECONDS);

    if (has_hit && hit.thing)
        TRY(hit_thing(game, shot, &hit, error));
    else if (has_hit && is_bolt)
        TRY(hit_ship(game, shot, &hit, error));

    return *has_ended && !is_bolt ? set_off(game, shot, error) : SCREE_OK;
}

scree_status move_shots(match *game, scree_error *error)
{
    match_state *state = &game->state;
    scree_status status = SCREE_OK;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < state->shot_count; i++) {
        bool has_ended = false;

        if (status == SCREE_OK)
            status = move_shot(game, &state->shots[i], &has_ended, error);

        if (!has_ended)
            state->shots[kept++] = state->shots[i];
    }

    state->shot_count = kept;
    return status;
}
