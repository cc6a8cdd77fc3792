/* The pilot asks for a push and for a rate of turn. Nothing slows a ship that coasts. */

#include "rules/match/flight.h"

#include "rules/terms/aiming.h"

static vec3 in_world(const ship_state *ship, vec3 own)
{
    return widen(rotatedf(ship->at.rotation, narrow(own)));
}

static vec3 in_own_frame(const ship_state *ship, vec3 world)
{
    return widen(unrotatedf(ship->at.rotation, narrow(world)));
}

/* In the ship's frame. */
static vec3 wanted_spin(const ship_state *ship)
{
    const ship_controls *controls = &ship->controls;
    vec3 shares = {share_of_axis(controls->pitch), share_of_axis(controls->yaw),
                   share_of_axis(controls->roll)};

    return scaled(shares, faction_traits_of(ship->faction)->turn_rate);
}

static vec3 times_inertia(const shape *hull, double mass, vec3 v)
{
    const double *m = hull->inertia;
    vec3 product = {dot((vec3){m[0], m[1], m[2]}, v), dot((vec3){m[3], m[4], m[5]}, v),
                    dot((vec3){m[6], m[7], m[8]}, v)};

    return scaled(product, mass / hull->volume);
}

/* By Euler's equations, so that every hull answers alike, and none wobbles. */
static vec3 turning_torque(const ship_state *ship, const shape *hull)
{
    double mass = faction_traits_of(ship->faction)->mass;
    vec3 spin = in_own_frame(ship, ship->spin);
    vec3 quickening = scaled(minus(wanted_spin(ship), spin), TURN_RESPONSE / TICK_SECONDS);

    return in_world(
        ship, plus(times_inertia(hull, mass, quickening), cross(spin, times_inertia(hull, mass, spin))));
}

/* The change of velocity that the engines are to make, if they can make `most`. */
static vec3 wanted_change(const ship_state *ship, double most)
{
    const ship_controls *controls = &ship->controls;
    vec3 shares = {share_of_axis(controls->strafe), share_of_axis(controls->lift),
                   -share_of_axis(controls->thrust)};
    vec3 change = scaled(in_world(ship, no_longer_than(shares, 1)), most);

    if (controls->buttons & BUTTON_BRAKE) {
        vec3 course = unit(change);
        vec3 slip = minus(ship->velocity, scaled(course, greater(dot(ship->velocity, course), 0)));

        change = no_longer_than(minus(change, no_longer_than(slip, most)), most);
    }

    /* At their top speed they still steer. A ship that was thrown faster keeps its speed. */
    double speed_limit = greater(TOP_SPEED, length_of(ship->velocity));

    return minus(no_longer_than(plus(ship->velocity, change), speed_limit), ship->velocity);
}

/* An acceleration. */
static vec3 pull_of_rim(const ship_state *ship)
{
    vec3 outward = unit(ship->at.position);
    double beyond = length_of(ship->at.position) - FIELD_RADIUS;

    if (beyond <= 0 || dot(ship->velocity, outward) < -RIM_RETURN_SPEED)
        return (vec3){0};

    return scaled(outward, -RIM_PULL * lesser(beyond / RIM_WIDTH, 1));
}

flight_forces flight_forces_on(const ship_state *ship, const shape *hull)
{
    const faction_traits *traits = faction_traits_of(ship->faction);
    double full_change = traits->acceleration * TICK_SECONDS, full_cost = THRUST_ENERGY * TICK_SECONDS;
    double spare_energy = greater(ship->energy - ENGINE_RESERVE, 0);
    double most_throttle = greater(LIMP_THROTTLE, lesser(spare_energy / full_cost, 1));
    vec3 throttle = scaled(wanted_change(ship, most_throttle * full_change), 1 / full_change);

    return (flight_forces){
        .force = scaled(plus(scaled(throttle, traits->acceleration), pull_of_rim(ship)), traits->mass),
        .torque = turning_torque(ship, hull),
        .throttle = in_own_frame(ship, throttle),
        .energy = lesser(length_of(throttle) * full_cost, spare_energy),
    };
}

vec3 steadied_spin(const ship_state *ship, vec3 spin)
{
    vec3 wanted = in_world(ship, wanted_spin(ship)), gap = minus(spin, wanted);
    double most = greater(MOST_JOLT, length_of(minus(ship->spin, wanted)));

    return length_of(gap) > most ? plus(wanted, no_longer_than(gap, most)) : spin;
}
