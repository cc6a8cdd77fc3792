/* A tick here is the match's own, for one ship: it meets things, but not ships, shots or shock waves. */

#include "rules/client/prediction.h"

#include "core/error.h"
#include "rules/match/flight.h"

/* A lighter rock is towed along, and hardly holds its ship back. */
#define LEAST_ANCHOR_MASS (3 * TOW_MASS)

scree_status prediction_open(prediction *guess, const shipyard *yard, scenery *set, scree_error *error)
{
    *guess = (prediction){.yard = yard, .set = set};

    for (faction which = 0; which < FACTION_COUNT; which++) {
        const ship_design *design = shipyard_design(yard, which);

        guess->hulls[which] = shape_create_hull(set->context, design->outline, design->outline_count, error);
        TRY_MEMORY(guess->hulls[which]);
    }

    return SCREE_OK;
}

void prediction_close(prediction *guess)
{
    for (faction which = 0; which < FACTION_COUNT; which++)
        shape_release(guess->hulls[which]);
}

void prediction_end_life(prediction *guess)
{
    body_destroy(guess->set->physics, guess->ship.body);
    guess->ship.body = 0;
    guess->rest = (easing){0};
}

/* Flying */

static void spend_on_arms(ship_state *ship, const flown_input *input)
{
    double drain = (ship->has_beam ? BEAM_ENERGY : 0) + (ship->cloak > 0 ? CLOAK_ENERGY : 0);

    ship->energy = lesser(ship->energy + ENERGY_RECOVERY * TICK_SECONDS, FULL_ENERGY);
    ship->energy = greater(ship->energy - drain * TICK_SECONDS - (input->has_fired ? BOLT_ENERGY : 0), 0);
}

static scree_status follow_body(simulation *physics, ship_state *ship, scree_error *error)
{
    body_info body = {0};

    body_get_info(physics, ship->body, &body);
    ship->spin = steadied_spin(ship, body.state.spin);
    ship->at = body.state.at;
    ship->velocity = body.state.velocity;

    if (largest_magnitude(minus(ship->spin, body.state.spin)) == 0)
        return SCREE_OK;

    return body_set_state(physics, ship->body, &(body_state){ship->at, ship->velocity, ship->spin}, error);
}

static scree_status fly(prediction *guess, const flown_input *input, scree_error *error)
{
    simulation *physics = guess->set->physics;
    ship_state *ship = &guess->ship;

    ship->controls = input->controls;
    spend_on_arms(ship, input);

    if (!(ship->controls.buttons & BUTTON_HOOK))
        joint_destroy(physics, guess->tether);

    flight_forces forces = flight_forces_on(ship, guess->hulls[ship->faction]);

    ship->energy -= forces.energy;
    ship->throttle = forces.throttle;
    scenery_pose_around(guess->set, ship, guess->tick++);
    TRY(body_add_force(physics, ship->body, forces.force, NULL, error));
    TRY(body_add_torque(physics, ship->body, forces.torque, error));
    TRY(simulation_step_alone(physics, ship->body, error));
    return follow_body(physics, ship, error);
}

scree_status prediction_advance(prediction *guess, input_log *inputs, scree_error *error)
{
    flown_input *input = &inputs->items[inputs->last % KEPT_INPUTS];
    ship_state *ship = &guess->ship;

    if (!ship->body)
        return SCREE_OK;

    input->has_fired = (input->controls.buttons & BUTTON_FIRE) && inputs->last >= guess->guns_ready_at &&
                       ship->energy + ENERGY_RECOVERY * TICK_SECONDS >= BOLT_ENERGY;

    if (input->has_fired)
        guess->guns_ready_at = inputs->last + BOLT_TICKS;

    guess->shown_before = eased(&guess->rest, &ship->at);
    TRY(fly(guess, input, error));
    ease(&guess->rest);
    guess->shown = eased(&guess->rest, &ship->at);
    return SCREE_OK;
}

/* Correcting */

static void tie_to_anchor(prediction *guess)
{
    const ship_state *ship = &guess->ship;
    const thing_state *held = scenery_find(guess->set, ship->hook.held);

    if (!held || (held->mass > 0 && held->mass < LEAST_ANCHOR_MASS))
        return;

    vec3 center = placed_point(&ship->at, guess->hulls[ship->faction]->center);
    tether_desc desc = {ship->body, held->body, center, ship->hook.at, ship->hook.length};

    scenery_pose_around(guess->set, ship, guess->tick);
    guess->tether = tether_create(guess->set->physics, &desc, NULL);
}

/* With a new body, which has none of the contacts of the time that is undone. */
static scree_status rewind_to(prediction *guess, const ship_state *heard, uint32_t tick, scree_error *error)
{
    simulation *physics = guess->set->physics;
    scree_error fault = {0};

    body_destroy(physics, guess->ship.body);
    guess->ship = *heard;
    guess->tick = tick;
    guess->ship.body = body_create(physics,
                                   &(body_desc){.shape = guess->hulls[heard->faction],
                                                .state = {heard->at, heard->velocity, heard->spin},
                                                .mass = faction_traits_of(heard->faction)->mass,
                                                .surface = &(body_surface){SHIP_FRICTION, SHIP_BOUNCE},
                                                .filter = {.layer = LAYER_SHIPS}},
                                   &fault);
    if (!guess->ship.body)
        return FAIL(error, fault.code, "%s", fault.message);

    tie_to_anchor(guess);
    return SCREE_OK;
}

scree_status prediction_correct(prediction *guess, const ship_state *heard, uint32_t tick,
                                uint32_t last_flown, const input_log *inputs, scree_error *error)
{
    if (!heard->is_alive)
        return SCREE_OK;

    bool goes_on = guess->ship.body && guess->ship.deaths == heard->deaths;
    placement expected = guess->ship.at, shown = eased(&guess->rest, &expected);
    uint32_t unflown = inputs->last - last_flown;

    TRY(rewind_to(guess, heard, tick, error));

    for (uint32_t left = unflown < KEPT_INPUTS ? unflown : KEPT_INPUTS; left > 0; left--)
        TRY(fly(guess, &inputs->items[(inputs->last + 1 - left) % KEPT_INPUTS], error));

    guess->rest = goes_on ? easing_between(&shown, &guess->ship.at) : (easing){0};
    guess->last_miss = goes_on ? length_of(minus(expected.position, guess->ship.at.position)) : 0;
    return SCREE_OK;
}
