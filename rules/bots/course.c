/* Keeping a route true, and following it. */

#include "rules/bots/course.h"

#include "rules/bots/probes.h"

enum {
    CORNERS_TRIED = 3 /* in one review */
};

/* A ship that skims rock is not yet cut off by it, so a leg is tested with this share of its radius. */
#define LEG_GIRTH 0.6

static void cut_corners(route *way, const match_state *state, const ship_state *own)
{
    uint32_t last = way->next + CORNERS_TRIED < way->count ? way->next + CORNERS_TRIED : way->count - 1;

    for (uint32_t corner = last; corner > way->next; corner--)
        if (is_way_clear(state, own->at.position, way->corners[corner], ROUTE_CLEARANCE))
            way->next = corner;
}

static bool is_outdated(const course *path, const match_state *state)
{
    return path->changed_tick > path->way.made_tick ||
           length_of(minus(path->goal, path->way.goal)) > ROUTE_GOAL_DRIFT ||
           state->tick - path->way.made_tick > ROUTE_SECONDS * TICKS_PER_SECOND;
}

static void find_blocker(course *path, const match_state *state, const ship_state *own)
{
    vec3 offset = minus(path->goal, own->at.position);
    sweep ahead = {own->at.position, scaled(unit(offset), lesser(length_of(offset), ROUTE_HORIZON)),
                   own->radius};
    obstacle first;

    if (!find_obstacle(state, &ahead, &first)) {
        path->blocker = 0;
        return;
    }

    if (first.thing->id == path->blocker) {
        if (path->blocker_mass - first.thing->mass < ROUTE_DUG_VOLUME * ROCK_DENSITY)
            return;

        path->changed_tick = state->tick;
    }

    path->blocker = first.thing->id;
    path->blocker_mass = first.thing->mass;
}

void course_review(course *path, const match_state *state, const ship_state *own)
{
    vec3 from = own->at.position;
    route *way = &path->way;

    find_blocker(path, state, own);

    if (path->blocker && is_on_route(path))
        cut_corners(way, state, own);

    if (is_on_route(path) &&
        (!path->blocker || !is_way_clear(state, from, way->corners[way->next], LEG_GIRTH * own->radius)))
        way->next = way->count;

    path->wants_route = path->blocker && (!is_on_route(path) || is_outdated(path, state));
}

/* Full for a straight line, and a crawl for a right angle or more. */
static double speed_through_corner(const route *way, vec3 from, double speed)
{
    if (way->next + 1 == way->count)
        return speed;

    vec3 corner = way->corners[way->next];
    double straightness =
        greater(dot(unit(minus(corner, from)), unit(minus(way->corners[way->next + 1], corner))), 0);

    return greater(speed * straightness * straightness, BOT_CRAWL);
}

vec3 course_follow(course *path, const ship_state *own, double speed)
{
    route *way = &path->way;
    vec3 from = own->at.position;
    double reached = ROUTE_CELL / 2 + length_of(own->velocity) * BOT_THRUST_SECONDS;

    while (is_on_route(path) && length_of(minus(way->corners[way->next], from)) < reached)
        way->next++;

    double distance = length_of(minus(path->goal, from));

    speed = lesser(speed, lesser(stopping_speed(own, distance), distance / BOT_SETTLING_SECONDS));

    if (!is_on_route(path))
        return scaled(unit(minus(path->goal, from)), speed);

    vec3 leg = minus(way->corners[way->next], from);
    double through = speed_through_corner(way, from, speed), spare = stopping_speed(own, length_of(leg));

    return scaled(unit(leg), lesser(speed, sqrt(through * through + spare * spare)));
}
