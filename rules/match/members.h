/* The inside of a match. */

#ifndef RULES_MATCH_MEMBERS_H
#define RULES_MATCH_MEMBERS_H

#include "core/error.h"
#include "core/random.h"
#include "rules/match/match.h"

/* An enemy that something is put down to, until a tick. Zeroed is nobody. */
typedef struct blame {
    int32_t ship;
    uint32_t until;
} blame;

typedef struct hook_workings {
    vec3 velocity; /* while it flies */
    uint32_t spent_at;

    vec3f anchor;      /* in the frame of the thing that it holds */
    uint32_t revision; /* of that thing, when the anchor was last set */
    joint_id tether;
} hook_workings;

/* What only the rules need to know of a ship. It is zeroed for each new life. Times are the match's ticks. */
typedef struct ship_workings {
    uint8_t pressed; /* the buttons that went down in this tick */
    uint32_t next_gun, guns_ready_at;
    uint32_t shield_recovers_at;

    bool is_cloaking;
    uint32_t ambush_ends_at;
    uint32_t beam_bites_at;

    blame attacker;
    vec3 last_struck_at;

    hook_workings hook;
    thing_id slung; /* the rock that it holds, or last held */
    uint32_t slung_until;
} ship_workings;

struct match {
    match_state state;
    ship_workings workings[MOST_SHIPS];
    random_stream chance;
    uint32_t last_shot_id;

    const shipyard *yard;
    simulation *physics;
    field *rocks;
    shape *hulls[FACTION_COUNT];
    shape *bore; /* the ball that a beam clears the way for */
};

#define ONLY_ROCKS (&(const collision_filter){.ignored_layers = ~(1U << LAYER_ROCKS)})

static inline uint32_t tick_after(const match *game, double seconds)
{
    return game->state.tick + (uint32_t)round(seconds * TICKS_PER_SECOND);
}

static inline bool is_enemy_of(const ship_state *ship, faction other)
{
    return ship->is_alive && side_of(ship->faction) != side_of(other);
}

static inline side_state *side_of_pilot(match *game, int32_t index)
{
    return &game->state.sides[side_of(game->state.ships[index].faction)];
}

static inline vec3 heading_of(const ship_state *ship)
{
    return unit(widen(rotatedf(ship->at.rotation, (vec3f){0, 0, -1})));
}

/* A point of a ship's design, in the world. */
static inline vec3 point_of_ship(const ship_state *ship, vec3 own)
{
    return placed_point(&ship->at, narrow(own));
}

static inline vec3 nose_of(const match *game, const ship_state *ship)
{
    return point_of_ship(ship, shipyard_design(game->yard, ship->faction)->nose);
}

/* Takes the energy, if the ship has so much. */
static inline bool spend_energy(ship_state *ship, double energy)
{
    if (ship->energy < energy)
        return false;

    ship->energy -= energy;
    return true;
}

/* Reports something that a ship does. */
static inline void announce(match *game, event_kind kind, int32_t index, vec3 at, double amount)
{
    const ship_state *ship = &game->state.ships[index];

    add_event(&game->state.events, &(game_event){.kind = kind,
                                                 .ship = index,
                                                 .other = NO_SHIP,
                                                 .at = at,
                                                 .direction = heading_of(ship),
                                                 .velocity = ship->velocity,
                                                 .amount = amount});
}

#endif
