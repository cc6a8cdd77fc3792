/* Making, changing and asking about bodies. */

#include "physics/simulation/state.h"

#include "core/space.h"

static const double MOST_FRICTION = 100, MOST_DRAG = 1e4, MOST_FORCE = 1e30;
static const float LEAST_REACH = 0.03F, MOST_REACH = 0.25F;
static const body_surface DEFAULT_SURFACE = {.friction = 0.6};

enum {
    LAYER_COUNT = 32
};

void set_speeds(const simulation *sim, body *moving, vec3 velocity, vec3 spin)
{
    moving->velocity = limited(velocity, MOST_SPEED);
    moving->spin = limited(spin, most_spin(&sim->now));
    moving->turning_speed = moving->is_sphere ? 0 : lengthf(moving->spin) * moving->outer.radius;
}

static uint32_t slot_of_body(const simulation *sim, const body *any)
{
    return (uint32_t)(any - sim->now.bodies);
}

static void mark_body(simulation *sim, body *changed, uint8_t marks)
{
    if (changed->shape && refit_box(sim, changed, marks & MARK_RENEWED))
        broad_set(sim->broad, slot_of_body(sim, changed), changed->box);

    changed->marks |= marks;
    sim->now.has_marks |= changed->marks != 0;
}

static void place_body(simulation *sim, body *any, const body_state *state, uint8_t marks)
{
    bool can_move = any->kind != BODY_STATIC;

    wake_body(sim, any);
    any->at = state->at;
    any->still_time = 0;
    set_speeds(sim, any, can_move ? state->velocity : (vec3){0}, can_move ? state->spin : (vec3){0});

    if (any->kind == BODY_KINEMATIC)
        any->is_awake = squared_lengthf(any->velocity) + squared_lengthf(any->spin) > 0;

    mark_body(sim, any, marks | MARK_DISTURBED);
}

static void give_shape(body *any, shape *given, double mass)
{
    shape_retain(given);
    shape_release(any->shape);
    any->shape = given;
    any->outer = given->outer;
    any->is_round = given->is_round;
    any->is_sphere = given->kind == SHAPE_SPHERE;
    any->bounds = given->bounds;
    any->center = given->center;

    if (any->kind != BODY_STATIC)
        any->reach = clampedf(given->outer.radius / 2, LEAST_REACH, MOST_REACH);

    if (any->kind == BODY_DYNAMIC) {
        any->mass = mass;
        any->inverse_mass = (float)(1 / mass);
        any->inertia = inertia_of_shape(given);
    }
}

static scree_status check_state(const body_state *given, body_state *checked, scree_error *error)
{
    *checked = *given;
    TRY(read_placement(&given->at, &checked->at, error));
    TRY(check_vector(given->velocity, "velocity", error));
    TRY(check_number(length_of(given->velocity), 0, MOST_SPEED * 1.001, "speed", error));
    return check_vector(given->spin, "spin", error);
}

scree_status check_filter(collision_filter filter, scree_error *error)
{
    return check_number(filter.layer, 0, LAYER_COUNT - 1, "layer", error);
}

static scree_status check_mass(const shape *solid, double mass, scree_error *error)
{
    if (solid->volume <= 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the shape has no volume, so its body cannot be dynamic");

    if (mass == 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a dynamic body needs a mass or a density");

    return check_number(mass, LEAST_MASS, MOST_MASS, "mass", error);
}

static double mass_of_desc(const body_desc *desc)
{
    return desc->mass != 0 ? desc->mass : desc->density * desc->shape->volume;
}

static scree_status check_desc(const body_desc *desc, body_state *state, scree_error *error)
{
    TRY(REQUIRE(error, desc));
    TRY(REQUIRE(error, desc->shape));

    if (desc->kind != BODY_DYNAMIC && desc->kind != BODY_STATIC && desc->kind != BODY_KINEMATIC)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "%d is not a kind of body", (int)desc->kind);

    if (desc->kind == BODY_DYNAMIC)
        TRY(check_mass(desc->shape, mass_of_desc(desc), error));

    if (desc->surface) {
        TRY(check_number(desc->surface->friction, 0, MOST_FRICTION, "friction", error));
        TRY(check_number(desc->surface->restitution, 0, 1, "restitution", error));
    }

    TRY(check_number(desc->drag, 0, MOST_DRAG, "drag", error));
    TRY(check_number(desc->spin_drag, 0, MOST_DRAG, "spin's drag", error));
    TRY(check_filter(desc->filter, error));
    return check_state(&desc->state, state, error);
}

static scree_status take_slot(simulation *sim, uint32_t *slot)
{
    simulation_state *now = &sim->now;

    if (now->free_body != NO_INDEX) {
        *slot = now->free_body;
        now->free_body = now->bodies[*slot].next;
        return SCREE_OK;
    }

    TRY(state_reserve(sim, &now->bodies, &now->body_capacity, now->body_count + 1, sizeof(body)));
    TRY(broad_reserve(sim->broad, now->body_capacity));
    *slot = now->body_count++;
    return SCREE_OK;
}

body_id body_create(simulation *sim, const body_desc *desc, scree_error *error)
{
    body_state state;
    uint32_t slot;

    if (REQUIRE(error, sim) != SCREE_OK || check_desc(desc, &state, error) != SCREE_OK ||
        error_explain(error, take_slot(sim, &slot)) != SCREE_OK)
        return 0;

    body *made = &sim->now.bodies[slot];

    *made = (body){
        .kind = (uint8_t)desc->kind,
        .is_awake = desc->kind == BODY_DYNAMIC,
        .filter = desc->filter,
        .generation = made->generation,
        .drag = (float)desc->drag,
        .spin_drag = (float)desc->spin_drag,
        .surface = desc->surface ? *desc->surface : DEFAULT_SURFACE,
        .tag = desc->tag,
    };

    give_shape(made, desc->shape, mass_of_desc(desc));
    place_body(sim, made, &state, MARK_RENEWED);
    return id_of_body(sim, slot);
}

void body_destroy(simulation *sim, body_id id)
{
    body *gone = find_body(sim, id, NULL);
    if (!gone)
        return;

    wake_body(sim, gone);
    disturb_joints(sim, slot_of_id(id), true);
    broad_remove(sim->broad, slot_of_id(id));
    shape_release(gone->shape);

    *gone = (body){.generation = gone->generation + 1, .next = sim->now.free_body};
    sim->now.free_body = slot_of_id(id);
    mark_body(sim, gone, MARK_RENEWED | MARK_DISTURBED);
}

bool body_get_info(const simulation *sim, body_id id, body_info *info)
{
    const body *any = find_body(sim, id, NULL);
    if (!any || !info)
        return false;

    vec3 velocity = widen(any->velocity), spin = widen(any->spin);
    vec3f own_momentum = symmetric_times(&any->inertia.tensor, unrotatedf(any->at.rotation, any->spin));
    vec3 momentum = scaled(widen(rotatedf(any->at.rotation, own_momentum)), any->mass);

    *info = (body_info){
        .kind = any->kind,
        .shape = any->shape,
        .state = {any->at, velocity, spin},
        .center = center_of_body(any),
        .mass = any->mass,
        .angular_momentum = momentum,
        .kinetic_energy = (any->mass * dot(velocity, velocity) + dot(momentum, spin)) / 2,
        .surface = any->surface,
        .filter = any->filter,
        .tag = any->tag,
        .is_awake = any->is_awake,
    };

    return true;
}

body_id simulation_next_body(const simulation *sim, body_id after)
{
    for (uint32_t slot = slot_of_id(after) + 1; sim && slot < sim->now.body_count; slot++)
        if (sim->now.bodies[slot].shape)
            return id_of_body(sim, slot);

    return 0;
}

scree_status body_set_state(simulation *sim, body_id id, const body_state *state, scree_error *error)
{
    body *any = find_body(sim, id, error);
    body_state checked;

    if (!any)
        return SCREE_INVALID_ARGUMENT;

    TRY(REQUIRE(error, state));
    TRY(check_state(state, &checked, error));
    place_body(sim, any, &checked, MARK_DISTURBED);
    disturb_joints(sim, slot_of_id(id), false);
    return SCREE_OK;
}

scree_status body_set_filter(simulation *sim, body_id id, collision_filter filter, scree_error *error)
{
    body *any = find_body(sim, id, error);
    if (!any)
        return SCREE_INVALID_ARGUMENT;

    TRY(check_filter(filter, error));
    any->filter = filter;
    wake_body(sim, any);
    mark_body(sim, any, MARK_RENEWED | MARK_DISTURBED);
    return SCREE_OK;
}

scree_status body_set_shape(simulation *sim, body_id id, shape *replacement, scree_error *error)
{
    body_info old;
    body *any = find_body(sim, id, error);

    if (!any || !body_get_info(sim, id, &old))
        return SCREE_INVALID_ARGUMENT;

    TRY(REQUIRE(error, replacement));

    double mass = any->kind == BODY_DYNAMIC ? any->mass / any->shape->volume * replacement->volume : 0;

    if (any->kind == BODY_DYNAMIC)
        TRY(check_mass(replacement, mass, error));

    give_shape(any, replacement, mass);
    place_body(sim, any, &(body_state){any->at, velocity_at(&old, center_of_body(any)), old.state.spin},
               MARK_RENEWED);
    return SCREE_OK;
}

/* Checks a force, a torque or an impulse, and wakes its body. Gives NULL for a body that it cannot move. */
static scree_status begin_push(simulation *sim, body_id id, vec3 push, const vec3 *at, body **pushed,
                               scree_error *error)
{
    *pushed = find_body(sim, id, error);
    if (!*pushed)
        return SCREE_INVALID_ARGUMENT;

    if (!vec3_is_finite(push))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the force, torque or impulse is not finite");

    TRY(check_number(largest_magnitude(push), 0, MOST_FORCE, "force, torque or impulse", error));

    if (at)
        TRY(check_vector(*at, "point", error));

    if ((*pushed)->kind != BODY_DYNAMIC || largest_magnitude(push) == 0) {
        *pushed = NULL;
        return SCREE_OK;
    }

    wake_body(sim, *pushed);
    (*pushed)->still_time = 0;
    return SCREE_OK;
}

static vec3 moment_of(const body *pushed, vec3 push, const vec3 *at)
{
    return at ? cross(minus(*at, center_of_body(pushed)), push) : (vec3){0};
}

scree_status body_add_force(simulation *sim, body_id id, vec3 force, const vec3 *at, scree_error *error)
{
    body *pushed;

    TRY(begin_push(sim, id, force, at, &pushed, error));

    if (pushed) {
        pushed->force = plus(pushed->force, force);
        pushed->torque = plus(pushed->torque, moment_of(pushed, force, at));
        pushed->is_forced = true;
    }

    return SCREE_OK;
}

scree_status body_add_torque(simulation *sim, body_id id, vec3 torque, scree_error *error)
{
    body *pushed;

    TRY(begin_push(sim, id, torque, NULL, &pushed, error));

    if (pushed) {
        pushed->torque = plus(pushed->torque, torque);
        pushed->is_forced = true;
    }

    return SCREE_OK;
}

vec3 spin_from_moment(const body *pushed, vec3 moment)
{
    vec3f own = unrotatedf(pushed->at.rotation, narrow(unit(moment)));
    vec3f response = rotatedf(pushed->at.rotation, symmetric_times(&pushed->inertia.inverse, own));

    return scaled(widen(response), length_of(moment) / pushed->mass);
}

scree_status body_add_impulse(simulation *sim, body_id id, vec3 impulse, const vec3 *at, scree_error *error)
{
    body *pushed;

    TRY(begin_push(sim, id, impulse, at, &pushed, error));

    if (pushed) {
        set_speeds(sim, pushed, plus(widen(pushed->velocity), scaled(impulse, 1 / pushed->mass)),
                   plus(widen(pushed->spin), spin_from_moment(pushed, moment_of(pushed, impulse, at))));
        mark_body(sim, pushed, 0);
    }

    return SCREE_OK;
}
