/* Pieces fly apart as if what they came from swelled evenly, so no two close in on each other. A little
   chance on top, the more the smaller the piece, keeps that from looking like a diagram. */

#include "rules/field/parting.h"

/* As shares of the scattering speed, for a piece of no size. */
static const double wayward_share = 0.9, tumbling_share = 0.8;

static void add_motion(field *rocks, thing_state *thing, vec3 velocity, vec3 spin)
{
    body_info body = {0};

    body_get_info(rocks->physics, thing->body, &body);
    body.state.velocity = plus(body.state.velocity, velocity);
    body.state.spin = plus(body.state.spin, spin);
    body_set_state(rocks->physics, thing->body, &body.state, NULL);
    read_motion(rocks, thing);
}

void scatter_pieces(field *rocks, const blow_outcome *outcome, double speed)
{
    thing_state *end = LIST_END(&rocks->things), *first = end;
    vec3 middle = {0}, surplus = {0};
    double mass = 0, reach = 0;

    while (outcome->new_count > 0 && first > rocks->things.items && first[-1].id >= outcome->first_new)
        first--;

    if (end - first < 2)
        return;

    for (const thing_state *piece = first; piece < end; piece++) {
        mass += piece->mass;
        middle = mix(middle, piece->center, piece->mass / mass);
    }

    for (const thing_state *piece = first; piece < end; piece++)
        reach = greater(reach, greater(length_of(minus(piece->center, middle)), piece->radius / 2));

    for (thing_state *piece = first; piece < end; piece++) {
        double liveliness = speed / (1 + 4 * piece->radius / reach);
        vec3 swelling = scaled(minus(piece->center, middle), speed / reach);
        vec3 kick = plus(swelling, scaled(roll_in_ball(rocks), wayward_share * liveliness));
        vec3 tumble = scaled(roll_in_ball(rocks), tumbling_share * liveliness / greater(piece->radius, 1));

        add_motion(rocks, piece, kick, tumble);
        surplus = plus(surplus, scaled(kick, piece->mass));
    }

    for (thing_state *piece = first; piece < end; piece++)
        add_motion(rocks, piece, scaled(surplus, -1 / mass), (vec3){0});
}

void ease_apart(field *rocks, thing_state *piece, thing_state *parent)
{
    double mass = parent->mass > 0 ? piece->mass * parent->mass / (piece->mass + parent->mass) : piece->mass;
    vec3 impulse = scaled(unit(minus(piece->center, parent->center)), PARTING_SPEED * mass);

    body_add_impulse(rocks->physics, piece->body, impulse, NULL, NULL);
    body_add_impulse(rocks->physics, parent->body, scaled(impulse, -1), NULL, NULL);
    read_motion(rocks, piece);
    read_motion(rocks, parent);
}
