/* The server fires the same bolts from the same places, a moment later. So one ends here where that one will:
   at a rock, or at the place that an enemy has by then reached. */

#include "rules/client/own_ship.h"

#include "rules/match/shots.h"

#define OWN_BOLT_IDS 0x80000000U /* and up, which no match reaches */
#define CATCHING_UP_SECONDS 0.6  /* in which a torpedo goes over to where the server has it */

/* The server's account */

static bool was_turnable(const own_picture *mine, uint32_t id)
{
    for (uint32_t i = 0; i < mine->turnable_count; i++)
        if (mine->turnable[i] == id)
            return true;

    return false;
}

static void move_up_torpedo(shot_state *torpedo, vec3 shift)
{
    double left = 1 - torpedo->age / CATCHING_UP_SECONDS;

    torpedo->at = plus(torpedo->at, scaled(shift, greater(left, 0)));
    torpedo->before =
        plus(torpedo->before, scaled(shift, greater(left + TICK_SECONDS / CATCHING_UP_SECONDS, 0)));
}

static void sift_shots(own_picture *mine, int32_t own, vec3 shift, match_state *state)
{
    own_picture old = *mine;
    uint32_t kept = 0;

    mine->turnable_count = 0;

    for (uint32_t i = 0; i < state->shot_count; i++) {
        shot_state shot = state->shots[i];
        bool is_own = shot.ship == own, is_turned = is_own && was_turnable(&old, shot.id);
        bool is_near = length_of(minus(shot.at, state->ships[own].at.position)) < 2 * BURST_RADIUS;

        if ((is_turned || (!is_own && is_near)) && mine->turnable_count < MOST_TURNED_BOLTS)
            mine->turnable[mine->turnable_count++] = shot.id;

        if (is_own && !is_turned && shot.kind == SHOT_BOLT)
            continue;

        if (is_own && !is_turned)
            move_up_torpedo(&shot, shift);

        state->shots[kept++] = shot;
    }

    state->shot_count = kept;
}

static bool happens_at_ship(event_kind kind)
{
    return kind == EVENT_TORPEDO_LAUNCHED || kind == EVENT_HOOK_THROWN || kind == EVENT_CLOAKED ||
           kind == EVENT_UNCLOAKED || kind == EVENT_BURST || kind == EVENT_SHIP_HIT ||
           kind == EVENT_SHIP_DESTROYED;
}

static void sift_events(int32_t own, vec3 position, vec3 shift, event_list *events)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < events->count; i++) {
        game_event event = events->items[i];

        if (event.ship == own && event.kind == EVENT_FIRED)
            continue;

        if (event.ship == own && happens_at_ship(event.kind))
            event.at = event.kind == EVENT_SHIP_DESTROYED ? position : plus(event.at, shift);

        events->items[kept++] = event;
    }

    events->count = kept;
}

/* The ship */

static void move_up_ship(const prediction *guess, vec3 shift, ship_state *ship)
{
    ship->beam_end = placed_point(&guess->shown, unplaced_point(&ship->at, ship->beam_end));

    if (ship->hook.phase == HOOK_FLYING) {
        ship->hook.at = plus(ship->hook.at, shift);
        ship->hook.before = plus(ship->hook.before, shift);
    }

    ship->at = guess->shown;
    ship->before = guess->shown_before;
    ship->velocity = guess->ship.velocity;
    ship->spin = guess->ship.spin;
    ship->energy = guess->ship.energy;
    ship->throttle = guess->ship.throttle;
    ship->controls = guess->ship.controls;
    ship->body = guess->ship.body;
}

/* Its bolts */

static void fire_bolt(own_picture *mine, const shipyard *yard, int32_t own, match_state *state)
{
    const ship_state *ship = &state->ships[own];
    vec3 gun = shipyard_design(yard, ship->faction)->guns[mine->fired_count % 2];
    vec3 muzzle = placed_point(&ship->before, narrow(gun));
    shot_state bolt = {.id = OWN_BOLT_IDS + mine->fired_count++,
                       .kind = SHOT_BOLT,
                       .ship = own,
                       .faction = ship->faction,
                       .at = muzzle,
                       .velocity = plus(ship->velocity, muzzle_velocity(&ship->before, muzzle))};

    if (mine->bolt_count < MOST_OWN_BOLTS)
        mine->bolts[mine->bolt_count++] = bolt;

    add_event(&state->events, &(game_event){.kind = EVENT_FIRED,
                                            .ship = own,
                                            .other = NO_SHIP,
                                            .at = bolt.at,
                                            .direction = heading_of(ship),
                                            .velocity = ship->velocity});
}

static bool meets_something(const shot_state *bolt, double lead, const match_state *state)
{
    vec3 path = scaled(bolt->velocity, TICK_SECONDS);
    body_hit hit;

    for (const ship_state *ship = state->ships; ship < state->ships + MOST_SHIPS; ship++) {
        vec3 place = plus(ship->at.position, scaled(ship->velocity, lead * TICK_SECONDS));

        if (is_enemy_of(ship, bolt->faction) &&
            length_of(minus(bolt->at, place)) < ship->radius + BOLT_MARGIN)
            return true;
    }

    return simulation_cast_ray(state->physics, bolt->at, path, ONLY_ROCKS, &hit, NULL);
}

static void fly_bolts(own_picture *mine, double lead, match_state *state)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < mine->bolt_count; i++) {
        shot_state bolt = mine->bolts[i];

        if (bolt.age >= BOLT_SECONDS || meets_something(&bolt, lead, state))
            continue;

        bolt.before = bolt.at;
        bolt.at = plus(bolt.at, scaled(bolt.velocity, TICK_SECONDS));
        bolt.age += TICK_SECONDS;
        mine->bolts[kept++] = bolt;

        if (state->shot_count < MOST_SHOTS)
            state->shots[state->shot_count++] = bolt;
    }

    mine->bolt_count = kept;
}

void show_own_ship(own_picture *mine, const prediction *guess, bool has_fired, double lead, int32_t own,
                   match_state *state)
{
    ship_state *ship = &state->ships[own];
    bool is_predicted = guess->ship.body && ship->is_alive;
    vec3 shift = is_predicted ? minus(guess->shown.position, ship->at.position) : (vec3){0};

    sift_shots(mine, own, shift, state);
    sift_events(own, mine->last_seen.position, shift, &state->events);

    if (is_predicted) {
        move_up_ship(guess, shift, ship);
        mine->last_seen = ship->at;
    } else if (!ship->is_alive && ship->deaths > 0) {
        ship->at = ship->before = mine->last_seen;
    }

    if (is_predicted && has_fired)
        fire_bolt(mine, guess->yard, own, state);

    fly_bolts(mine, lead, state);
}
