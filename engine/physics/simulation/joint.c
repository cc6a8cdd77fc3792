/* Making, changing and asking about joints. */

#include "physics/simulation/state.h"

#include "core/error.h"

static const double DEFAULT_FREQUENCY = 5, DEFAULT_ACCELERATION = 500;
static const double MOST_FREQUENCY = 1e4, MOST_ACCELERATION = 1e9, MOST_LENGTH = 1e6;

static joint *find_joint(const simulation *sim, joint_id id)
{
    if (!sim || slot_of_id(id) >= sim->now.joint_count)
        return NULL;

    joint *found = &sim->now.joints[slot_of_id(id)];

    return found->is_used && id_of_slot(slot_of_id(id), found->generation) == id ? found : NULL;
}

static void wake_ends(simulation *sim, const joint *link)
{
    wake_body(sim, &sim->now.bodies[link->a]);
    wake_body(sim, &sim->now.bodies[link->b]);
}

static joint_id add_joint(simulation *sim, joint made, scree_error *error)
{
    simulation_state *now = &sim->now;
    uint32_t slot = 0;

    while (slot < now->joint_count && now->joints[slot].is_used)
        slot++;

    if (error_explain(error, state_reserve(sim, &now->joints, &now->joint_capacity, slot + 1,
                                           sizeof(joint))) != SCREE_OK)
        return 0;

    made.is_used = true;
    made.generation = now->joints[slot].generation;
    now->joints[slot] = made;
    now->joint_count += slot == now->joint_count;
    wake_ends(sim, &made);
    return id_of_slot(slot, made.generation);
}

/* Checks one end of a joint, and gives its point in the body's space. */
static scree_status attach(simulation *sim, body_id id, vec3 point, vec3f *attached, scree_error *error)
{
    const body *holder = find_body(sim, id, error);
    if (!holder)
        return SCREE_INVALID_ARGUMENT;

    TRY(check_vector(point, "joint's point", error));
    TRY(check_number(length_of(minus(point, holder->at.position)), 0, MOST_LENGTH,
                     "distance from a joint's point to its body", error));
    *attached = unplaced_point(&holder->at, point);
    return SCREE_OK;
}

static scree_status read_tether(simulation *sim, const tether_desc *desc, joint *made, scree_error *error)
{
    TRY(REQUIRE(error, desc));

    double length = desc->length == 0 ? length_of(minus(desc->on_b, desc->on_a)) : desc->length;

    *made = (joint){.kind = JOINT_TETHER, .a = slot_of_id(desc->a), .b = slot_of_id(desc->b)};
    TRY(attach(sim, desc->a, desc->on_a, &made->on_a, error));
    TRY(attach(sim, desc->b, desc->on_b, &made->on_b, error));
    TRY(check_number(length, 0, MOST_LENGTH, "tether's length", error));
    made->length = (float)length;

    return desc->a != desc->b ? SCREE_OK
                              : FAIL(error, SCREE_INVALID_ARGUMENT, "a tether needs two different bodies");
}

joint_id tether_create(simulation *sim, const tether_desc *desc, scree_error *error)
{
    joint made;

    return read_tether(sim, desc, &made, error) == SCREE_OK ? add_joint(sim, made, error) : 0;
}

static scree_status read_spring(simulation *sim, const spring_desc *desc, joint *made, scree_error *error)
{
    TRY(REQUIRE(error, desc));
    TRY(check_number(desc->frequency, 0, MOST_FREQUENCY, "spring's frequency", error));
    TRY(check_number(desc->most_acceleration, 0, MOST_ACCELERATION, "spring's acceleration", error));

    *made = (joint){
        .kind = JOINT_SPRING,
        .a = slot_of_id(desc->body),
        .b = slot_of_id(desc->body),
        .target = desc->at,
        .frequency = (float)(desc->frequency == 0 ? DEFAULT_FREQUENCY : desc->frequency),
        .most_acceleration =
            (float)(desc->most_acceleration == 0 ? DEFAULT_ACCELERATION : desc->most_acceleration),
    };

    TRY(attach(sim, desc->body, desc->at, &made->on_a, error));

    if (sim->now.bodies[made->a].kind != BODY_DYNAMIC)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a spring needs a dynamic body");

    return SCREE_OK;
}

joint_id spring_create(simulation *sim, const spring_desc *desc, scree_error *error)
{
    joint made;

    return read_spring(sim, desc, &made, error) == SCREE_OK ? add_joint(sim, made, error) : 0;
}

scree_status spring_set_target(simulation *sim, joint_id id, vec3 target, scree_error *error)
{
    joint *spring = find_joint(sim, id);

    if (!spring || spring->kind != JOINT_SPRING)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "there is no such spring, or no longer");

    TRY(check_vector(target, "target", error));
    spring->target = target;
    wake_ends(sim, spring);
    sim->now.bodies[spring->a].still_time = 0;
    return SCREE_OK;
}

bool joint_get_info(const simulation *sim, joint_id id, joint_info *info)
{
    const joint *link = find_joint(sim, id);
    if (!link || !info)
        return false;

    const body *bodies = sim->now.bodies;

    *info = (joint_info){
        .ends = {placed_point(&bodies[link->a].at, link->on_a),
                 link->kind == JOINT_SPRING ? link->target : placed_point(&bodies[link->b].at, link->on_b)},
        .length = link->length,
        .force = length_of(widen(link->impulse)) * sim->now.substeps / sim->now.step,
    };

    return true;
}

static void remove_joint(joint *link)
{
    *link = (joint){.generation = link->generation + 1};
}

void joint_destroy(simulation *sim, joint_id id)
{
    joint *link = find_joint(sim, id);

    if (link) {
        wake_ends(sim, link);
        remove_joint(link);
    }
}

void disturb_joints(simulation *sim, uint32_t slot, bool destroy)
{
    for (uint32_t i = 0; i < sim->now.joint_count; i++) {
        joint *link = &sim->now.joints[i];

        if (!link->is_used || (link->a != slot && link->b != slot))
            continue;

        wake_ends(sim, link);

        if (destroy)
            remove_joint(link);
    }
}
