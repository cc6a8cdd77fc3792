/* The way to a place: straight while that is clear, and else along a route, which is asked for again
   whenever the field or the goal has moved from under it. */

#ifndef RULES_BOTS_COURSE_H
#define RULES_BOTS_COURSE_H

#include "rules/bots/planner.h"

/* Zeroed is straight. */
typedef struct course {
    vec3 goal;
    thing_id blocker; /* the first thing on the straight way, or 0 */
    double blocker_mass;
    uint32_t changed_tick; /* when that was last seen to have lost enough to matter */
    bool wants_route;
    route way;
} course;

static inline bool is_on_route(const course *path)
{
    return path->way.next < path->way.count;
}

/* Looks at the field: cuts the corners that can be cut, and finds out whether a new route is wanted. */
void course_review(course *path, const match_state *state, const ship_state *own);

/* The velocity that follows it at no more than `speed`, slows for its bends and stops at its end. */
vec3 course_follow(course *path, const ship_state *own, double speed);

/* The greatest speed that a ship can lose within a distance, with some thrust to spare. */
static inline double stopping_speed(const ship_state *own, double distance)
{
    return sqrt(2 * BOT_BRAKING * faction_traits_of(own->faction)->acceleration * distance);
}

#endif
