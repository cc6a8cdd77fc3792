/* The tether is the physics' own, so it moves both ends by their momentum. It is tied to the ship's centre of
   mass, and so never turns the ship. Two aids make a weapon of it: engines haul a rock as well as their ship,
   and a rock that is let go nearly at an enemy curves towards it. */

#include "rules/match/hook.h"

#include "rules/match/flight.h"
#include "rules/match/trace.h"
#include "rules/terms/aiming.h"

#define TAUT_WITHIN 0.5 /* metres of its length */
#define MOST_STRETCH 2.0

/* From how far above its anchor a hook looks for the ground that is left, and how far. */
#define RESEATING_HEIGHT 1.0
#define RESEATING_REACH 10.0

enum {
    MOST_NEAR_BODIES = 8
};

void stow_hook(match *game, int32_t index)
{
    hook_state *hook = &game->state.ships[index].hook;

    if (hook->phase == HOOK_HOLDING)
        announce(game, EVENT_HOOK_RELEASED, index, hook->at, 0);

    joint_destroy(game->physics, game->workings[index].hook.tether);
    game->workings[index].hook = (hook_workings){0};
    *hook = (hook_state){0};
}

void cut_stretched_tethers(match *game)
{
    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        joint_info tether;

        if (joint_get_info(game->physics, game->workings[i].hook.tether, &tether) &&
            length_of(minus(tether.ends[1], tether.ends[0])) >
                game->state.ships[i].hook.length + MOST_STRETCH)
            stow_hook(game, i);
    }
}

static void throw_hook(match *game, int32_t index)
{
    ship_state *ship = &game->state.ships[index];
    vec3 nose = nose_of(game, ship);

    ship->hook = (hook_state){.phase = HOOK_FLYING, .at = nose, .before = nose};
    game->workings[index].hook = (hook_workings){
        .velocity = plus(ship->velocity, scaled(heading_of(ship), HOOK_SPEED)),
        .spent_at = tick_after(game, HOOK_RANGE / HOOK_SPEED),
    };

    announce(game, EVENT_HOOK_THROWN, index, nose, 0);
}

/* Ties the ship to a body, where the hook now is. The tether is as long as it was, or as it needs to be. */
static scree_status tie(match *game, int32_t index, body_id held, scree_error *error)
{
    ship_state *ship = &game->state.ships[index];
    hook_workings *workings = &game->workings[index].hook;
    vec3 center = placed_point(&ship->at, game->hulls[ship->faction]->center);
    double length = greater(ship->hook.length, length_of(minus(ship->hook.at, center)));
    joint_id tether =
        tether_create(game->physics, &(tether_desc){ship->body, held, center, ship->hook.at, length}, error);

    if (!tether)
        return SCREE_OUT_OF_MEMORY;

    joint_destroy(game->physics, workings->tether);
    workings->tether = tether;
    ship->hook.length = length;
    return SCREE_OK;
}

static scree_status anchor_in(match *game, int32_t index, const thing_state *thing, scree_error *error)
{
    hook_workings *workings = &game->workings[index].hook;

    workings->anchor = unplaced_point(&thing->at, game->state.ships[index].hook.at);
    workings->revision = thing->revision;
    return tie(game, index, thing->body, error);
}

static scree_status catch_hold(match *game, int32_t index, const trace_hit *hit, scree_error *error)
{
    hook_state *hook = &game->state.ships[index].hook;

    if (hit->thing) {
        hook->at = hit->at;
        TRY(anchor_in(game, index, field_find(game->rocks, hit->thing), error));
    } else {
        hook->at = game->state.ships[hit->ship].at.position;
        TRY(tie(game, index, game->state.ships[hit->ship].body, error));
    }

    hook->phase = HOOK_HOLDING;
    hook->held = hit->thing;
    announce(game, EVENT_HOOK_CAUGHT, index, hook->at, 0);
    return SCREE_OK;
}

static scree_status move_hook(match *game, int32_t index, scree_error *error)
{
    ship_state *ship = &game->state.ships[index];
    const hook_workings *workings = &game->workings[index].hook;
    trace line = {.from = ship->hook.at,
                  .path = scaled(workings->velocity, TICK_SECONDS),
                  .seconds = TICK_SECONDS,
                  .margin = HOOK_MARGIN,
                  .owner = ship->faction};
    trace_hit hit;

    if (find_first_hit(game, &line, &hit))
        return catch_hold(game, index, &hit, error);

    ship->hook.at = plus(line.from, line.path);

    if (game->state.tick >= workings->spent_at)
        stow_hook(game, index);

    return SCREE_OK;
}

/* The rock gets as much of the engines' acceleration along the tether as TOW_MASS allows. */
static scree_status tow(match *game, const ship_state *ship, const thing_state *rock, scree_error *error)
{
    vec3 along = unit(minus(ship->at.position, ship->hook.at));
    double throttle = dot(widen(rotatedf(ship->at.rotation, narrow(ship->throttle))), along);
    double force = throttle * faction_traits_of(ship->faction)->acceleration * lesser(rock->mass, TOW_MASS);

    if (!ship->hook.is_taut || force <= 0)
        return SCREE_OK;

    return body_add_force(game->physics, rock->body, scaled(along, force), NULL, error);
}

/* Bends a rock's course towards the enemy that it most nearly flies at. It gains no speed. */
static scree_status guide(match *game, const ship_state *ship, const thing_state *rock, scree_error *error)
{
    double speed = length_of(rock->velocity), best_cosine = SLING_AID_COSINE;
    vec3 change = {0};

    if (speed < SLING_AID_SPEED)
        return SCREE_OK;

    for (const ship_state *enemy = game->state.ships; enemy < game->state.ships + MOST_SHIPS; enemy++) {
        if (!is_enemy_of(enemy, ship->faction) || !is_sensed_by(enemy, side_of(ship->faction)))
            continue;

        vec3 offset = minus(enemy->at.position, rock->center);
        double seconds = seconds_to_meet(offset, enemy->velocity, speed);
        vec3 course = unit(plus(offset, scaled(enemy->velocity, seconds)));
        double cosine = dot(course, rock->velocity) / speed;

        if (seconds > 0 && seconds <= SLING_AID_SECONDS && cosine > best_cosine) {
            best_cosine = cosine;
            change = minus(scaled(course, speed), rock->velocity);
        }
    }

    vec3 impulse =
        scaled(no_longer_than(change, SLING_AID_PULL * TICK_SECONDS), lesser(rock->mass, TOW_MASS));

    return body_add_impulse(game->physics, rock->body, impulse, NULL, error);
}

scree_status work_hook(match *game, int32_t index, scree_error *error)
{
    ship_state *ship = &game->state.ships[index];
    ship_workings *workings = &game->workings[index];

    ship->hook.before = ship->hook.at;

    if (!(ship->controls.buttons & BUTTON_HOOK))
        stow_hook(game, index);
    else if (workings->pressed & BUTTON_HOOK)
        throw_hook(game, index);

    if (ship->hook.phase == HOOK_FLYING)
        TRY(move_hook(game, index, error));

    if (ship->hook.held) {
        workings->slung = ship->hook.held;
        workings->slung_until = tick_after(game, SLING_SECONDS);
    }

    const thing_state *rock = field_find(game->rocks, workings->slung);

    if (!rock || game->state.tick >= workings->slung_until)
        return SCREE_OK;

    return ship->hook.held ? tow(game, ship, rock, error) : guide(game, ship, rock, error);
}

static bool is_near_surface(const match *game, vec3 point, const thing_state *thing)
{
    body_id bodies[MOST_NEAR_BODIES] = {0};

    simulation_overlap(game->physics, game->bore, &(placement){point, NO_ROTATION}, ONLY_ROCKS, bodies,
                       MOST_NEAR_BODIES, NULL);

    for (int i = 0; i < MOST_NEAR_BODIES; i++)
        if (bodies[i] == thing->body)
            return true;

    return false;
}

/* The ground that the hook was in may have been dug away. In an asteroid it sinks to what lies beneath. With
   no ground left near it, it comes loose. */
static scree_status reseat(match *game, int32_t index, const thing_state *thing, scree_error *error)
{
    hook_state *hook = &game->state.ships[index].hook;
    vec3 down = unit(minus(thing->center, hook->at)), above = minus(hook->at, scaled(down, RESEATING_HEIGHT));
    body_hit ground;

    if (thing->kind == THING_ASTEROID &&
        simulation_cast_ray(game->physics, above, scaled(down, RESEATING_REACH), ONLY_ROCKS, &ground, NULL) &&
        ground.body == thing->body && ground.share > 0)
        hook->at = ground.point;

    if (is_near_surface(game, hook->at, thing))
        return anchor_in(game, index, thing, error);

    stow_hook(game, index);
    return SCREE_OK;
}

scree_status follow_hook(match *game, int32_t index, scree_error *error)
{
    hook_state *hook = &game->state.ships[index].hook;
    const hook_workings *workings = &game->workings[index].hook;
    const thing_state *thing = field_find(game->rocks, hook->held);
    joint_info tether;

    if (hook->phase != HOOK_HOLDING)
        return SCREE_OK;

    if (thing && thing->revision != workings->revision) {
        hook->at = placed_point(&thing->at, workings->anchor);
        TRY(reseat(game, index, thing, error));
    }

    if (!joint_get_info(game->physics, workings->tether, &tether)) {
        stow_hook(game, index);
        return SCREE_OK;
    }

    hook->at = tether.ends[1];
    hook->is_taut = length_of(minus(tether.ends[1], tether.ends[0])) > hook->length - TAUT_WITHIN;
    return SCREE_OK;
}
