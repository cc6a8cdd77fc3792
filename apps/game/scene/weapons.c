/* All of it is light, and none of it has a state beyond the match's. */

#include "game/scene/weapons.h"

#include "core/trig.h"

#define BOLT_LENGTH 10.0
#define BOLT_RADIUS 0.16
#define BOLT_LIGHT_REACH 16.0
#define TORPEDO_LENGTH 2.2
#define TORPEDO_RADIUS 0.5
#define BEAM_RADIUS 0.36
#define TETHER_WIDTH 0.16

/* Shots swell by this share of their distance, so that a far fight can be seen. */
#define SWELLING 0.001

enum {
    TETHER_POINTS = 20
};

/* A shot lies along its path as its own ship sees it, which is the way that the guns pointed. */
static vec3 heading_of(const match_state *state, const shot_state *shot)
{
    bool has_ship = shot->kind == SHOT_BOLT && shot->ship != NO_SHIP && state->ships[shot->ship].is_alive;

    return unit(has_ship ? minus(shot->velocity, state->ships[shot->ship].velocity) : shot->velocity);
}

static void draw_shot(renderer *painter, const moment *now, const shot_state *shot, vec3 eye)
{
    bool is_bolt = shot->kind == SHOT_BOLT;
    vec3 head = mix(shot->before, shot->at, now->share);
    double flown = BOLT_SPEED * greater(0, shot->age - (1 - now->share) * TICK_SECONDS);
    double length = lesser(is_bolt ? BOLT_LENGTH : TORPEDO_LENGTH, flown);
    double radius = (is_bolt ? BOLT_RADIUS : TORPEDO_RADIUS) + SWELLING * distance_between(head, eye);

    draw_bolt(painter, &(bolt_desc){.tail = minus(head, scaled(heading_of(now->state, shot), length)),
                                    .head = head,
                                    .radius = radius,
                                    .color = glow_of(shot->faction, is_bolt ? 5 : 8),
                                    .light_reach = BOLT_LIGHT_REACH * (is_bolt ? 1 : 2),
                                    .seed = shot->id});
}

/* It turns with the ship as that is drawn, and keeps the length that the tick gave it. */
static void draw_beam(renderer *painter, const moment *now, const ship_state *ship, vec3 nose)
{
    transform at_tick = transform_of(ship->at), drawn = transform_of(ship_placement(now, ship));
    double throb = 1 + 0.15 * sin(50 * time_of(now->state, now->share));

    draw_bolt(painter, &(bolt_desc){.tail = nose,
                                    .head = transform_point(
                                        &drawn, transform_point_from_world(&at_tick, ship->beam_end)),
                                    .radius = BEAM_RADIUS * throb,
                                    .color = glow_of(ship->faction, 3.5),
                                    .light_reach = BOLT_LIGHT_REACH,
                                    .seed = now->state->tick});
}

/* Slack rope snakes, by about as much as would take up its spare length. */
static double slack_of(const hook_state *hook, double span)
{
    if (hook->phase == HOOK_FLYING)
        return lesser(0.02 * span, 1);

    return hook->is_taut ? 0 : lesser(0.1 * sqrt(span * greater(0, hook->length - span)), 2.5);
}

static void draw_tether(renderer *painter, const moment *now, const ship_state *ship, vec3 nose)
{
    const hook_state *hook = &ship->hook;
    vec3 end = mix(hook->before, hook->at, now->share), along = unit(minus(end, nose));
    vec3 aside = cross(along, turned(transform_of(ship->at).rotation, UPWARDS));
    double slack = slack_of(hook, distance_between(nose, end)), time = time_of(now->state, now->share);
    linear_color color =
        tint_plus(glow_of(ship->faction, hook->is_taut ? 2 : 1), (linear_color){0.5F, 0.5F, 0.5F});
    vec3 outwards[TETHER_POINTS], inwards[TETHER_POINTS];

    for (int i = 0; i < TETHER_POINTS; i++) {
        double share = i / (TETHER_POINTS - 1.0);
        double wave = unit_vector(share / 2).y * unit_vector(1.5 * share - 1.2 * time).y;

        outwards[i] = inwards[TETHER_POINTS - 1 - i] =
            plus(mix(nose, end, share), scaled(aside, slack * wave));
    }

    /* A trail fades along its length, so one from each end makes an even rope. */
    draw_trail(painter, &(trail_desc){outwards, TETHER_POINTS, TETHER_WIDTH, color});
    draw_trail(painter, &(trail_desc){inwards, TETHER_POINTS, 2 * TETHER_WIDTH, color});
    draw_bolt(painter, &(bolt_desc){.tail = minus(end, scaled(along, 0.8)),
                                    .head = end,
                                    .radius = 0.25,
                                    .color = tint_scaled(color, 2),
                                    .light_reach = 8});
}

void draw_weapons(renderer *painter, const moment *now, const shipyard *yard, vec3 eye)
{
    const match_state *state = now->state;

    for (uint32_t i = 0; i < state->shot_count; i++)
        draw_shot(painter, now, &state->shots[i], eye);

    for (const ship_state *ship = state->ships; ship < state->ships + MOST_SHIPS; ship++) {
        if (!ship->is_alive)
            continue;

        transform place = transform_of(ship_placement(now, ship));
        vec3 nose = transform_point(&place, shipyard_design(yard, ship->faction)->nose);

        if (ship->has_beam)
            draw_beam(painter, now, ship, nose);

        if (ship->hook.phase != HOOK_STOWED)
            draw_tether(painter, now, ship, nose);
    }
}
