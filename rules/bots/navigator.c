/* Each hazard is met in its own moving frame. A wall limits the speed towards it to what the engines can
   still take away; a ball is passed by the least sidestep that widens the closest approach enough. */

#include "rules/bots/navigator.h"

#include "rules/bots/course.h"
#include "rules/bots/probes.h"
#include "rules/terms/aiming.h"

/* A wanted direction that moves by more than this in a tick has jumped, and is no motion to follow. */
#define MOST_TRACKED_STEP 0.04

/* A sidestep is never planned to take less, which keeps it finite. */
#define LEAST_DODGE_SECONDS 0.3

static void keep_if_near(hazard_list *list, const hazard *met)
{
    hazard *farthest = list->items;

    if (list->count < MOST_HAZARDS) {
        list->items[list->count++] = *met;
        return;
    }

    for (hazard *kept = list->items; kept < list->items + MOST_HAZARDS; kept++)
        if (kept->distance > farthest->distance)
            farthest = kept;

    if (met->distance < farthest->distance)
        *farthest = *met;
}

/* The direction of a vector's part that is square to a direction. Any such, if it has none. */
static vec3 aside_from(vec3 direction, vec3 v)
{
    vec3 aside = minus(v, scaled(direction, dot(v, direction))), other;

    if (dot(aside, aside) < 1e-6)
        plane_frame(direction, &aside, &other);

    return unit(aside);
}

static void add_wall(navigator *helm, const ship_state *own, const obstacle *met, vec3 path)
{
    const thing_state *thing = met->thing;
    vec3 arm = minus(met->point, thing->center);
    vec3 outward = aside_from(unit(path), minus(own->at.position, thing->center));

    keep_if_near(&helm->walls, &(hazard){.point = met->point,
                                         .velocity = plus(thing->velocity, cross(thing->spin, arm)),
                                         .normal = met->normal,
                                         .way_round = aside_from(met->normal, outward),
                                         .distance = length_of(minus(met->point, own->at.position))});
}

/* A ball that already touches gives no normal, so this feels for the surface with rays. */
static void feel_around(navigator *helm, const match_state *state, const ship_state *own,
                        const thing_state *thing)
{
    static const vec3 feelers[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    obstacle met;

    for (size_t i = 0; i < sizeof feelers / sizeof *feelers; i++) {
        sweep ray = {.from = own->at.position, .path = scaled(feelers[i], 2 * own->radius)};

        if (sweep_meets(state, &ray, thing, &met) && met.share > 0)
            add_wall(helm, own, &met, ray.path);
    }
}

static void look_for_wall(navigator *helm, const match_state *state, const ship_state *own,
                          const thing_state *thing, vec3 velocity)
{
    vec3 closing = minus(velocity, thing->velocity);
    double braking = BOT_BRAKING * faction_traits_of(own->faction)->acceleration;
    double seconds = length_of(closing) / (2 * braking) + BOT_SETTLING_SECONDS;
    sweep ahead = {own->at.position, scaled(closing, seconds), own->radius};
    obstacle met;

    if (!sweep_meets(state, &ahead, thing, &met))
        return;

    if (met.share == 0 && dot(met.normal, met.normal) == 0) {
        feel_around(helm, state, own, thing);
        ahead.radius /= 2;

        if (!sweep_meets(state, &ahead, thing, &met) || met.share == 0)
            return;
    }

    add_wall(helm, own, &met, ahead.path);
}

static void look_for_ball(navigator *helm, const ship_state *own, const thing_state *thing, vec3 velocity)
{
    vec3 offset = minus(thing->center, own->at.position);
    vec3 path = scaled(minus(velocity, thing->velocity), BOT_DODGE_SECONDS);
    double miss = length_of(minus(offset, scaled(path, nearest_share(offset, path))));

    if (miss < thing->radius + own->radius + 2 * BOT_BERTH)
        keep_if_near(&helm->balls, &(hazard){.point = thing->center,
                                             .velocity = thing->velocity,
                                             .radius = thing->radius,
                                             .distance = length_of(offset) - thing->radius});
}

void navigator_look(navigator *helm, const match_state *state, const ship_state *own, vec3 wanted)
{
    helm->walls.count = helm->balls.count = 0;
    helm->seen_tick = state->tick;

    for (uint32_t i = 0; i < state->thing_count; i++) {
        const thing_state *thing = &state->things[i];
        vec3 offset = minus(thing->center, own->at.position);
        double reach = thing->radius + BOT_LOOKOUT;

        if (dot(offset, offset) > reach * reach || !is_in_the_way_of_ships(state, thing))
            continue;

        if (thing->radius < BOT_SMALL_ROCK || length_of(thing->velocity) > BOT_FAST_ROCK) {
            look_for_ball(helm, own, thing, mix(own->velocity, wanted, 0.5));
        } else {
            look_for_wall(helm, state, own, thing, own->velocity);
            look_for_wall(helm, state, own, thing, wanted);
        }
    }
}

static vec3 sidestep(const ship_state *own, vec3 velocity, const hazard *other, double age)
{
    vec3 offset = minus(plus(other->point, scaled(other->velocity, age)), own->at.position);
    vec3 path = scaled(minus(velocity, other->velocity), BOT_DODGE_SECONDS);
    double share = nearest_share(offset, path);
    vec3 miss = minus(scaled(path, share), offset);
    double lacking = own->radius + other->radius + BOT_BERTH - length_of(miss);

    if (lacking <= 0)
        return (vec3){0};

    vec3 away = share > 0 && share < 1 ? aside_from(unit(path), miss) : unit(miss);

    /* The ship starts at no speed that way, so it must end at twice the mean. */
    return scaled(away, 2 * lacking / greater(share * BOT_DODGE_SECONDS, LEAST_DODGE_SECONDS));
}

/* The ship is somewhere between the velocity that it has and the one that it wants, so both must miss. */
static vec3 dodge(const ship_state *own, vec3 wanted, const hazard *other, double age)
{
    wanted = plus(wanted, sidestep(own, own->velocity, other, age));
    return plus(wanted, sidestep(own, wanted, other, age));
}

static vec3 keep_off(const ship_state *own, vec3 wanted, const hazard *wall, double age, bool slides)
{
    vec3 point = plus(wall->point, scaled(wall->velocity, age));
    double gap = dot(minus(own->at.position, point), wall->normal) - own->radius - BOT_WALL_GAP;
    double allowed = lesser(stopping_speed(own, greater(gap, 0)), gap / BOT_SETTLING_SECONDS);
    double excess = dot(minus(wall->velocity, wanted), wall->normal) - allowed;

    if (excess <= 0)
        return wanted;

    return plus(wanted, scaled(slides ? plus(wall->normal, wall->way_round) : wall->normal, excess));
}

vec3 navigator_avoid(const navigator *helm, const match_state *state, const ship_state *own, vec3 wanted,
                     bool has_route)
{
    double age = (state->tick - helm->seen_tick) * TICK_SECONDS;

    for (const ship_state *other = state->ships; other < state->ships + MOST_SHIPS; other++)
        if (other != own && is_sensed_by(other, side_of(own->faction)))
            wanted = dodge(
                own, wanted,
                &(hazard){.point = other->at.position, .velocity = other->velocity, .radius = other->radius},
                0);

    for (uint32_t i = 0; i < helm->balls.count; i++)
        wanted = dodge(own, wanted, &helm->balls.items[i], age);

    /* Walls have the last word, and twice over, since keeping off one can lead into another. */
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < helm->walls.count; i++)
            wanted = keep_off(own, wanted, &helm->walls.items[i], age, pass == 0 && !has_route);

    return wanted;
}

/* The spin, in the ship's frame, that closes the angle to a direction and keeps up with its motion. */
static vec3f spin_to_face(const ship_state *own, vec3 facing, vec3 last_facing)
{
    vec3 heading = heading_of(own), axis = cross(heading, facing), motion = cross(last_facing, facing);

    if (dot(heading, facing) < 0)
        axis = aside_from(heading, axis);

    vec3 spin = scaled(axis, BOT_TURN_GAIN);

    if (length_of(minus(facing, last_facing)) < MOST_TRACKED_STEP)
        spin = plus(spin, scaled(motion, TICKS_PER_SECOND));

    return unrotatedf(own->at.rotation, narrow(spin));
}

ship_controls navigator_steer(navigator *helm, const ship_state *own, vec3 velocity, vec3 facing,
                              double agility)
{
    const faction_traits *traits = faction_traits_of(own->faction);
    vec3 lacking = widen(unrotatedf(own->at.rotation, narrow(minus(velocity, own->velocity))));
    vec3 push = no_longer_than(scaled(lacking, 1 / (traits->acceleration * BOT_THRUST_SECONDS)), 1);
    vec3 spin = widen(spin_to_face(own, facing, helm->facing));
    vec3 turn = no_longer_than(scaled(spin, 1 / traits->turn_rate), agility);

    helm->facing = facing;

    return (ship_controls){
        .pitch = axis_of_share(turn.x),
        .yaw = axis_of_share(turn.y),
        .roll = axis_of_share(turn.y * BOT_BANKING),
        .thrust = axis_of_share(-push.z),
        .strafe = axis_of_share(push.x),
        .lift = axis_of_share(push.y),
    };
}
