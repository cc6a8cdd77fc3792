/* Places are drawn at random until one is free. */

#include "rules/field/belt.h"

#include "core/error.h"
#include "rules/field/dealing.h"

/* No part of an asteroid lies further from its origin than this, times the radius that it was grown with. */
static const double asteroid_reach = 1.5;

enum {
    SOWING_TRIALS = 2000,
    ARRIVAL_TRIALS = 16, /* in a tick */
    URGENT_SHORTAGE = 4, /* from which an asteroid arrives even in a tick that had a shatter */
};

static vec3 flattened(vec3 v, double flatness)
{
    return (vec3){v.x, v.y * flatness, v.z};
}

/* Half are in the lowest eighth of the range. */
static double radius_of_rank(double rank)
{
    return SMALLEST_ASTEROID + (LARGEST_ASTEROID - SMALLEST_ASTEROID) * rank * rank * rank;
}

static bool is_free(const field *rocks, vec3 place, double radius)
{
    double reach = asteroid_reach * radius;

    for (const thing_state *thing = rocks->things.items; thing != LIST_END(&rocks->things); thing++)
        if (length_of(minus(thing->center, place)) < thing->radius + reach + BIRTH_GAP)
            return false;

    for (const ship_state *ship = rocks->state->ships; ship < rocks->state->ships + MOST_SHIPS; ship++)
        if (ship->is_alive && length_of(minus(ship->at.position, place)) < reach + BIRTH_GAP_TO_SHIPS)
            return false;

    return true;
}

static scree_status grow(field *rocks, uint64_t seed, double radius, const body_state *motion, thing_id *id,
                         scree_error *error)
{
    piece_frame frame = {.at = {motion->at.position, unit_rotation(motion->at.rotation)},
                         .velocity = motion->velocity,
                         .spin = motion->spin};
    blow_outcome outcome;

    TRY(check_piece_frame(&frame, error));
    TRY(deal_blow(rocks, &(blow){.kind = BLOW_GROW, .radius = radius, .seed = seed}, &frame, &outcome,
                  error));

    thing_state *thing = find_thing(rocks, outcome.first_new);
    body_info body;

    if (!thing || !body_get_info(rocks->physics, thing->body, &body))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the asteroid is too small to have a body");

    /* The velocity is meant for its centre of mass, which is not quite its origin. */
    body.state.velocity = motion->velocity;
    TRY(body_set_state(rocks->physics, thing->body, &body.state, error));
    read_motion(rocks, thing);
    *id = thing->id;
    return SCREE_OK;
}

thing_id field_add_asteroid(field *rocks, uint64_t seed, double radius, const body_state *motion,
                            scree_error *error)
{
    thing_id id = 0;

    grow(rocks, seed, radius, motion, &id, error);
    return id;
}

static vec3 roll_velocity(field *rocks, double least, double most)
{
    vec3 direction = unit(roll_in_ball(rocks));
    return scaled(direction, random_between(&rocks->dice, least, most));
}

static scree_status grow_tumbling(field *rocks, double radius, vec3 place, vec3 velocity, thing_id *id,
                                  scree_error *error)
{
    body_state motion = {.at.position = place, .velocity = velocity};

    motion.at.rotation = rotation_about(narrow(scaled(roll_in_ball(rocks), RADIANS_PER_TURN / 2)));
    motion.spin = scaled(roll_velocity(rocks, LEAST_TUMBLE, MOST_TUMBLE), 1 / radius);
    return grow(rocks, random_bits(&rocks->dice), radius, &motion, id, error);
}

static scree_status sow_asteroid(field *rocks, double radius, scree_error *error)
{
    for (uint32_t trial = 0; trial < SOWING_TRIALS; trial++) {
        vec3 place = flattened(scaled(roll_in_ball(rocks), FIELD_RADIUS - radius), FIELD_FLATNESS);
        thing_id id;

        if (is_free(rocks, place, radius))
            return grow_tumbling(rocks, radius, place, roll_velocity(rocks, LEAST_DRIFT, MOST_DRIFT), &id,
                                 error);
    }

    return FAIL(error, SCREE_INVALID_ARGUMENT, "the field has no room for %u asteroids",
                rocks->desc.asteroid_count);
}

scree_status sow_belt(field *rocks, scree_error *error)
{
    uint32_t count = rocks->desc.asteroid_count;

    /* The largest first, while there is room. */
    for (uint32_t i = count; i > 0; i--)
        TRY(sow_asteroid(rocks, radius_of_rank((i - 0.5) / count), error));

    return SCREE_OK;
}

static scree_status let_one_in(field *rocks, scree_error *error)
{
    double radius = radius_of_rank(random_between(&rocks->dice, 0, 1));

    for (uint32_t trial = 0; trial < ARRIVAL_TRIALS; trial++) {
        vec3 place = scaled(unit(flattened(roll_in_ball(rocks), FIELD_FLATNESS / 2)), FIELD_RADIUS + radius);
        vec3 goal = flattened(scaled(roll_in_ball(rocks), FIELD_RADIUS / 2), FIELD_FLATNESS);
        thing_id id = 0;

        if (!is_free(rocks, place, radius))
            continue;

        TRY(grow_tumbling(rocks, radius, place, scaled(unit(minus(goal, place)), ARRIVAL_SPEED), &id, error));
        find_thing(rocks, id)->fade = 1;
        break;
    }

    return SCREE_OK;
}

/* It is eased round until it drifts back in, towards the middle. */
static void turn_back(field *rocks, const thing_state *thing)
{
    if (length_of(flattened(thing->center, 1 / FIELD_FLATNESS)) <= FIELD_RADIUS)
        return;

    vec3 inward = scaled(unit(thing->center), -1);

    if (dot(thing->velocity, inward) >= (LEAST_DRIFT + MOST_DRIFT) / 2)
        return;

    vec3 change = scaled(minus(scaled(inward, MOST_DRIFT), thing->velocity), STRAY_PULL * TICK_SECONDS);

    /* Ships fly above and below the belt too, and what they sling there must keep its speed. */
    if (length_of(thing->center) < FIELD_RADIUS)
        change = scaled(unit(change), lesser(length_of(change), BELT_PULL * TICK_SECONDS));

    body_add_impulse(rocks->physics, thing->body, scaled(change, thing->mass), NULL, NULL);
}

scree_status tend_belt(field *rocks, scree_error *error)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < rocks->things.count; i++) {
        thing_state *thing = &rocks->things.items[i];

        turn_back(rocks, thing);

        if (thing->kind == THING_ASTEROID) {
            thing->fade = greater(thing->fade - TICK_SECONDS / FADE_SECONDS, 0);
            count++;
        }
    }

    if (count + (rocks->has_shattered ? URGENT_SHORTAGE : 1) > rocks->desc.asteroid_count)
        return SCREE_OK;

    return let_one_in(rocks, error);
}
