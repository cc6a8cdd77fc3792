/* Picks the target, and keeps the events that concern a pilot. */

#include "game/hud/log.h"

#include "game/hud/sights.h"

#include <string.h>

#define TARGET_RANGE 500.0
#define TARGET_CONE 0.09   /* turns from the guns' line */
#define TARGET_LOYALTY 0.6 /* a factor on the present target's score, so that two do not take turns */

#define USUAL_RANGE 130.0 /* where the chase camera looks */
#define LEAST_RANGE 30.0
#define RANGE_EASING 0.15 /* the share of the way that is gone in a tick */

#define SHIELD_LAG 0.5       /* seconds */
#define SHIELD_CATCH_UP 60.0 /* a second */

#define SAME_BLOW_COSINE 0.95

void hud_log_reset(hud_log *log)
{
    *log = (hud_log){.start = LONG_AGO,
                     .target = NO_SHIP,
                     .range = USUAL_RANGE,
                     .range_before = USUAL_RANGE,
                     .last_hit_given = LONG_AGO,
                     .own_kill.time = LONG_AGO,
                     .own_death.time = LONG_AGO,
                     .own_ore = UINT32_MAX,
                     .haul.time = LONG_AGO,
                     .purchase.time = LONG_AGO};

    for (int i = 0; i < LOGGED_BLOWS; i++)
        log->blows[i].time = LONG_AGO;

    for (int i = 0; i < LOGGED_KILLS; i++)
        log->kills[i].time = LONG_AGO;
}

static double turns_between(vec3 a, vec3 b)
{
    return turns_of(dot(a, b), length_of(cross(a, b)));
}

static vec3 lead_on(const ship_state *own, const ship_state *other)
{
    return lead_of(minus(other->at.position, own->at.position), minus(other->velocity, own->velocity));
}

/* Lower is better, and 1 or more is no target. A pilot who leads a shot points away from the ship itself. */
static double score_target(const ship_state *own, const ship_state *other)
{
    side team = side_of(own->faction);
    vec3 ahead = guns_line(&own->at), offset = minus(other->at.position, own->at.position);
    vec3 lead = lead_on(own, other);
    double turns = turns_between(ahead, offset);

    if (side_of(other->faction) == team || !is_sensed_by(other, team) || length_of(offset) > TARGET_RANGE)
        return INFINITY;

    if (length_of(lead) > 0)
        turns = lesser(turns, turns_between(ahead, lead));

    return turns / TARGET_CONE + 0.4 * length_of(offset) / TARGET_RANGE;
}

static void follow_target(hud_log *log, const match_state *state, const ship_state *own, double time)
{
    int32_t target = NO_SHIP;
    double best = 1, range = USUAL_RANGE;

    for (int32_t i = 0; i < MOST_SHIPS && own->is_alive; i++) {
        double score = score_target(own, &state->ships[i]) * (i == log->target ? TARGET_LOYALTY : 1);

        if (score < best) {
            best = score;
            target = i;
            range = length_of(minus(state->ships[i].at.position, own->at.position));
        }
    }

    if (target != log->target)
        log->locked_at = time;

    /* On the screen the crosshair moves with the range's inverse, so that is what is eased. */
    log->target = target;
    log->range_before = log->range;
    log->range = 1 / ((1 - RANGE_EASING) / log->range + RANGE_EASING / greater(range, LEAST_RANGE));
}

/* A beam strikes in every tick, and must not crowd the other blows out. */
static void note_blow(hud_log *log, const game_event *event, double time)
{
    logged_blow blow = {time, event->amount, unit(event->direction)};

    if (time - log->blows[0].time < SHIELD_LAG && dot(blow.toward, log->blows[0].toward) > SAME_BLOW_COSINE)
        blow.damage += log->blows[0].damage;
    else
        memmove(log->blows + 1, log->blows, (LOGGED_BLOWS - 1) * sizeof *log->blows);

    log->blows[0] = blow;
}

static logged_pilot pilot_of(const match_state *state, int32_t ship)
{
    logged_pilot pilot = {.ship = ship};

    if (ship != NO_SHIP) {
        pilot.team = side_of(state->ships[ship].faction);
        memcpy(pilot.name, state->ships[ship].name, NAME_SIZE - 1);
    }

    return pilot;
}

static void note_kill(hud_log *log, const match_state *state, const game_event *event, int32_t ship,
                      double time)
{
    int32_t killer = event->other == event->ship ? NO_SHIP : event->other;
    logged_kill kill = {time, pilot_of(state, killer), pilot_of(state, event->ship)};

    memmove(log->kills + 1, log->kills, (LOGGED_KILLS - 1) * sizeof *log->kills);
    log->kills[0] = kill;

    if (event->ship == ship)
        log->own_death = kill;
    else if (killer == ship)
        log->own_kill = kill;
}

static void note_purchase(hud_log *log, const match_state *state, const game_event *event, int32_t ship,
                          double time)
{
    if (ship == NO_SHIP || event->ship == NO_SHIP || !(event->amount >= 0 && event->amount < UPGRADE_COUNT))
        return;

    logged_pilot buyer = pilot_of(state, event->ship);

    if (buyer.team == side_of(state->ships[ship].faction))
        log->purchase = (logged_purchase){time, buyer, (upgrade)event->amount};
}

static void note_haul(hud_log *log, const ship_state *own, double time)
{
    uint32_t ore = (uint32_t)own->ore;

    if (ore > log->own_ore) {
        uint32_t so_far = time - log->haul.time < HAUL_SECONDS ? log->haul.ore : 0;

        log->haul = (logged_haul){time, so_far + ore - log->own_ore};
    }

    log->own_ore = ore;
}

void hud_log_note_tick(hud_log *log, const match_state *state, int32_t ship)
{
    double time = state->tick * TICK_SECONDS;

    if (log->start == LONG_AGO)
        log->start = time;

    for (uint32_t i = 0; i < state->events.count; i++) {
        const game_event *event = &state->events.items[i];
        bool is_harm = (event->kind == EVENT_SHIP_HIT || event->kind == EVENT_CRASH) && event->amount > 0;

        if (event->kind == EVENT_SHIP_DESTROYED)
            note_kill(log, state, event, ship, time);
        else if (event->kind == EVENT_UPGRADED)
            note_purchase(log, state, event, ship, time);
        else if (is_harm && event->ship == ship)
            note_blow(log, event, time);
        else if (is_harm && event->other == ship)
            log->last_hit_given = time;
    }

    if (ship == NO_SHIP)
        return;

    const ship_state *own = &state->ships[ship];
    double fall = time - log->blows[0].time > SHIELD_LAG ? SHIELD_CATCH_UP * TICK_SECONDS : 0;

    log->lagging_shield = greater(log->lagging_shield - fall, own->shield);
    note_haul(log, own, time);
    follow_target(log, state, own, time);
}
