/* Feeling the field with balls and rays, against the true shapes of its things. Grit does not count. */

#ifndef RULES_BOTS_PROBES_H
#define RULES_BOTS_PROBES_H

#include "rules/terms/state.h"

/* A ball on its way from `from` to `from + path`. With no radius it is a ray. */
typedef struct sweep {
    vec3 from, path;
    double radius;
} sweep;

typedef struct obstacle {
    const thing_state *thing;
    double share;       /* of the path. It is 0, with a zero normal, for a ball that starts in the thing */
    vec3 point, normal; /* on the thing, and out of it */
} obstacle;

/* NULL if it is gone. */
const thing_state *find_thing_in(const match_state *state, thing_id id);

/* False for grit. */
bool is_in_the_way_of_ships(const match_state *state, const thing_state *thing);

/* Whether the ball meets this thing, as it now stands. */
bool sweep_meets(const match_state *state, const sweep *moving, const thing_state *thing, obstacle *found);

/* The first thing on the way. `found` may be NULL. */
bool find_obstacle(const match_state *state, const sweep *moving, obstacle *found);

static inline bool is_way_clear(const match_state *state, vec3 from, vec3 to, double radius)
{
    return !find_obstacle(state, &(sweep){from, minus(to, from), radius}, NULL);
}

/* The share of a path, from 0 to 1, at which it passes nearest to a point at `offset` from its start. */
static inline double nearest_share(vec3 offset, vec3 path)
{
    double length_squared = dot(path, path);

    return length_squared > 0 ? greater(0, lesser(dot(offset, path) / length_squared, 1)) : 0;
}

#endif
