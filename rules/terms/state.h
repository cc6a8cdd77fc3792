/* A match as of its last tick: all that bots, pictures and sounds are made from. What moves also has its
   place of the tick `before`, to draw between the two. */

#ifndef RULES_TERMS_STATE_H
#define RULES_TERMS_STATE_H

#include "physics/simulation/simulation.h"
#include "rules/terms/controls.h"
#include "rules/terms/events.h"
#include "rules/terms/factions.h"
#include "rules/terms/tuning.h"
#include "rules/terms/upgrades.h"

enum {
    NAME_SIZE = 24, /* bytes of UTF-8, with the zero */
    MOST_SHOTS = 512,
};

/* Counted from 1, and never used again within a match. */
typedef uint32_t thing_id;

typedef enum thing_kind {
    THING_ASTEROID, /* a terrain */
    THING_STATION,  /* a level of brushes */
    THING_BOULDER,  /* a piece of an asteroid */
    THING_SCRAP,    /* a piece of the station */
    THING_WRECK,    /* a piece of a ship */
} thing_kind;

/* All that is solid and no ship. */
typedef struct thing_state {
    thing_id id;
    thing_kind kind;
    faction owner; /* of a wreck */

    scree_mesh
        *mesh; /* all of it. A vertex lies at the mesh's origin plus its position, in the thing's frame */
    uint32_t revision; /* rises when the mesh is replaced */

    placement at, before; /* of its frame */
    vec3 center;          /* of mass, in the world */
    double radius;        /* about that centre */
    vec3 velocity, spin;
    double mass; /* 0 for what never moves */
    body_id body;

    double fade; /* from 0 to 1 in its last moments, when debris is cleared away */
} thing_state;

typedef enum hook_phase {
    HOOK_STOWED,
    HOOK_FLYING,
    HOOK_HOLDING,
} hook_phase;

typedef struct hook_state {
    hook_phase phase;
    vec3 at, before;
    thing_id held; /* 0 if it holds a ship, or nothing */
    double length; /* of the tether */
    bool is_taut;
} hook_state;

typedef struct ship_state {
    bool is_present; /* a pilot has this place. If not, the rest is zero */
    bool is_alive;
    char name[NAME_SIZE];
    faction faction;
    faction next_faction; /* from its next life on */

    /* For the scoreboard. The rules do not read these. */
    bool is_bot;
    uint16_t ping; /* milliseconds; 0 if it is not known */

    placement at, before;
    vec3 velocity, spin;
    double radius;
    body_id body;

    double shield, energy;
    double cloak;        /* from 0, plain to see, to 1 */
    double ability_wait; /* the share of its pause that is left; 0 when it is ready */
    double respawn_wait; /* seconds */
    bool is_unfunded;    /* its side could not pay for its next ship, so that wait is longer */
    double shelter;      /* seconds for which a new ship still takes no damage */

    ship_controls controls; /* that it last had */
    vec3 throttle;          /* what its engines did, in its own frame, as shares of their push */
    hook_state hook;
    bool has_beam;
    vec3 beam_end;

    uint32_t kills, deaths;
    double ore; /* that it has brought in. Its side gets each whole unit */
} ship_state;

typedef enum shot_kind {
    SHOT_BOLT,
    SHOT_TORPEDO,
} shot_kind;

typedef struct shot_state {
    uint32_t id; /* counted from 1 */
    shot_kind kind;
    int32_t ship;
    faction faction;
    vec3 at, before, velocity;
    double age;
} shot_state;

typedef struct match_counts {
    uint64_t kills, carves, fractures;
} match_counts;

typedef struct match_state {
    uint64_t seed;
    uint32_t round; /* from 1; 0 for a match that stands alone */
    uint32_t tick;

    side_state sides[SIDE_COUNT];
    uint32_t scores[SIDE_COUNT];
    uint32_t kills_to_win, last_tick; /* 0 where there is no such end */
    bool has_ended;
    side winner; /* SIDE_COUNT for a draw */

    ship_state ships[MOST_SHIPS];

    shot_state shots[MOST_SHOTS]; /* oldest first */
    uint32_t shot_count;

    const thing_state *things; /* in ascending order of id */
    uint32_t thing_count;

    event_list events; /* of the last tick */
    match_counts counts;

    const simulation *physics; /* for rays and overlaps */
} match_state;

/* The layers of bodies. A ship's tag is its index, and any other body's its thing's id. */
typedef enum body_layer {
    LAYER_SHIPS,
    LAYER_ROCKS, /* all things but grit */
    LAYER_GRIT,  /* debris too small to harm a ship or to be flown around */
} body_layer;

/* Whether a side's sensors show a ship: its own always, and enemies unless they are cloaked. */
static inline bool is_sensed_by(const ship_state *ship, side watcher)
{
    return ship->is_alive && (side_of(ship->faction) == watcher || ship->cloak < CLOAK_HIDES_AT);
}

#endif
