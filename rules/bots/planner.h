/* Routes through the field. One planner serves all bots in turn, with a fixed amount of work a tick. */

#ifndef RULES_BOTS_PLANNER_H
#define RULES_BOTS_PLANNER_H

#include "rules/bots/grid_search.h"
#include "rules/terms/state.h"

enum {
    MOST_CORNERS = 24 /* a route with more ends early */
};

typedef struct route {
    vec3 corners[MOST_CORNERS];
    uint32_t count, next;
    vec3 goal;          /* that it was planned for */
    uint32_t made_tick; /* when its search began */
} route;

/* It must not move while it is busy. */
typedef struct planner {
    bool is_busy;
    grid_search search;
    vec3 origin, axes[3]; /* of the grid: where its first cell lies, and the steps to the next ones */
    vec3 goal;
    uint32_t begun_tick;

    const match_state *state;
    shape *probe;
    arena scratch;
} planner;

scree_status planner_open(planner *plans, scree_context *context, scree_error *error);
void planner_close(planner *plans);

/* Drops any search that is under way. A goal beyond the horizon gets a route as far as that. */
scree_status planner_begin(planner *plans, const match_state *state, vec3 from, vec3 to);

/* A tick's work. If that ends the search, it is no longer busy and has written the route: to the goal, or as
   near to it as it came. */
scree_status planner_work(planner *plans, const match_state *state, route *found);

#endif
