/* The local navigator: it bends the velocity that a pilot wants into one that hits nothing, and works the
   controls to get it. Without drag, all of this is about velocities, and none of it about headings. */

#ifndef RULES_BOTS_NAVIGATOR_H
#define RULES_BOTS_NAVIGATOR_H

#include "rules/terms/state.h"

enum {
    MOST_HAZARDS = 8 /* of each kind; the nearest are kept */
};

/* The plane that touches a large thing where the ship would, or a ball around a small or fast one. */
typedef struct hazard {
    vec3 point, velocity;
    vec3 normal, way_round; /* of a plane */
    double radius;          /* of a ball */
    double distance;
} hazard;

typedef struct hazard_list {
    hazard items[MOST_HAZARDS];
    uint32_t count;
} hazard_list;

typedef struct navigator {
    hazard_list walls, balls;
    uint32_t seen_tick;
    vec3 facing; /* that was last wanted */
} navigator;

/* Finds what lies in the way of the ship's velocity, or of the one wanted. It serves for some ticks. */
void navigator_look(navigator *helm, const match_state *state, const ship_state *own, vec3 wanted);

/* On a route it only keeps off the walls, which may be a tunnel's. Else it also slides around them. */
vec3 navigator_avoid(const navigator *helm, const match_state *state, const ship_state *own, vec3 wanted,
                     bool has_route);

/* Turns with no more than `agility`, a share of the ship's fastest turn. `facing` has length 1. */
ship_controls navigator_steer(navigator *helm, const ship_state *own, vec3 velocity, vec3 facing,
                              double agility);

static inline vec3 heading_of(const ship_state *ship)
{
    return widen(rotatedf(ship->at.rotation, (vec3f){0, 0, -1}));
}

#endif
