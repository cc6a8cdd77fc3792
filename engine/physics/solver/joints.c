/* Unlike a contact, a joint follows its bodies through the substeps, as a tether may swing far in one step.
 */

#include "physics/solver/joints.h"

#include "physics/solver/softness.h"

enum {
    MOST_TETHER_ROUNDS = 32, /* for long chains, and for light bodies between heavy ones */
};

/* Rounds end when none changes a tether's length in the substep by more than this share. */
static const float TETHER_TOLERANCE = 1e-5F;

static const float TETHER_CYCLES_A_SUBSTEP = 1, TETHER_DAMPING = 4;

/* Of a tether's length. Pulling cannot undo a wider swing in one substep, and trying would diverge. */
static const float MOST_SWING = 0.05F;

/* A body that hangs from a spring would swing for ever without this. */
static const float SPRING_SPIN_DRAG = 3;

typedef struct joint_end {
    const solver_body *body;
    solver_motion *motion;
    unpushed_speed *unpushed; /* NULL if it cannot be pushed */
    vec3f arm;
} joint_end;

static joint_end end_of(const solver_problem *problem, unpushed_speed *unpushed, uint32_t body, vec3f arm)
{
    solver_motion *motion = &problem->motions[body];

    return (joint_end){&problem->bodies[body], motion, body < problem->free_count ? &unpushed[body] : NULL,
                       rotatedf(rotation_about(motion->turn), arm)};
}

static vec3f place_of_end(const joint_end *end)
{
    return plusf(end->motion->shift, end->arm);
}

static vec3f velocity_of_end(const joint_end *end)
{
    return plusf(end->motion->velocity, crossf(end->motion->spin, end->arm));
}

/* The speed along a direction that a unit impulse along it gives. */
static float yield_of_end(const joint_end *end, vec3f direction)
{
    vec3f lever = crossf(end->arm, direction);

    return end->body->inverse_mass + dotf(lever, symmetric_times(&end->body->inverse_inertia, lever));
}

static void change_speeds(const joint_end *end, vec3f velocity, vec3f spin)
{
    if (!end->unpushed)
        return;

    end->motion->velocity = plusf(end->motion->velocity, velocity);
    end->motion->spin = plusf(end->motion->spin, spin);
    end->unpushed->velocity = plusf(end->unpushed->velocity, velocity);
    end->unpushed->spin = plusf(end->unpushed->spin, spin);
}

static void pull_end(const joint_end *end, vec3f impulse)
{
    change_speeds(end, scaledf(impulse, end->body->inverse_mass),
                  symmetric_times(&end->body->inverse_inertia, crossf(end->arm, impulse)));
}

/* Where an end will be after so long at its present speeds. */
static vec3f later_place_of_end(const joint_end *end, float time)
{
    return plusf(plus_scaledf(end->motion->shift, end->motion->velocity, time),
                 rotatedf(rotation_about(scaledf(end->motion->spin, time)), end->arm));
}

/* Says whether it needed next to no correction. */
static bool solve_tether(const solver_problem *problem, solver_joint *joint, joint_pass pass,
                         unpushed_speed *unpushed)
{
    joint_end a = end_of(problem, unpushed, joint->a, joint->arm_a);
    joint_end b = end_of(problem, unpushed, joint->b, joint->arm_b);
    vec3f span = plusf(joint->offset, minusf(place_of_end(&b), place_of_end(&a)));
    vec3f direction = unitf(span);
    float substep = problem->step / (float)problem->substeps;
    float applied = 0, tension = lengthf(joint->impulse);
    float yield = yield_of_end(&a, direction) + yield_of_end(&b, direction);

    if (pass != JOINTS_WARM_UP) {
        float stretch = lengthf(span) - joint->length;
        float speed = dotf(minusf(velocity_of_end(&b), velocity_of_end(&a)), direction);
        softness soft = RIGID;

        /* Ends that swing past each other stretch it too, though they do not part as yet. */
        if (pass == JOINTS_PULL) {
            vec3f later = minusf(later_place_of_end(&b, substep), later_place_of_end(&a, substep));
            float swing = lengthf(plusf(joint->offset, later)) - lengthf(span) - speed * substep;

            speed += clampedf(swing, -MOST_SWING * joint->length, MOST_SWING * joint->length) / substep;
        }

        if (stretch < 0)
            soft.rate = 1 / substep;
        else if (pass == JOINTS_PULL)
            soft = softness_of_spring(TETHER_CYCLES_A_SUBSTEP / substep, TETHER_DAMPING, substep);

        applied = tension;
        tension = greaterf(soft.grip * (tension + (speed + soft.rate * stretch) / yield), 0);
    }

    joint->impulse = scaledf(direction, tension);
    pull_end(&a, scaledf(direction, tension - applied));
    pull_end(&b, scaledf(direction, applied - tension));
    return fabsf(tension - applied) * yield * substep <= TETHER_TOLERANCE * joint->length;
}

/* The impulse at the end that changes its velocity by so much: Cramer's rule on the response to each axis. */
static vec3f impulse_for(const joint_end *end, vec3f change)
{
    static const vec3f axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float mass = 1 / end->body->inverse_mass;
    vec3f responses[3];

    for (int i = 0; i < 3; i++) {
        vec3f spin = symmetric_times(&end->body->inverse_inertia, crossf(end->arm, axes[i]));

        responses[i] = plus_scaledf(axes[i], crossf(spin, end->arm), mass);
    }

    matrix3 adjugate = {crossf(responses[1], responses[2]), crossf(responses[2], responses[0]),
                        crossf(responses[0], responses[1])};

    return scaledf(transpose_times(&adjugate, change), mass / greaterf(dotf(responses[0], adjugate.x), 1));
}

static void solve_spring(const solver_problem *problem, solver_joint *joint, joint_pass pass,
                         unpushed_speed *unpushed)
{
    joint_end end = end_of(problem, unpushed, joint->a, joint->arm_a);
    float substep = problem->step / (float)problem->substeps;

    if (pass == JOINTS_WARM_UP) {
        change_speeds(&end, (vec3f){0}, scaledf(end.motion->spin, -lesserf(SPRING_SPIN_DRAG * substep, 1)));
        pull_end(&end, joint->impulse);
    } else if (pass == JOINTS_PULL) {
        softness soft = softness_of_spring(joint->frequency, 1, substep);
        vec3f away = minusf(joint->offset, place_of_end(&end));

        /* It must not come on faster than it can stop. */
        float distance = lengthf(away),
              speed = lesserf(soft.rate * distance, sqrtf(joint->most_acceleration * distance));
        vec3f wanted = minusf(scaledf(unitf(away), speed), velocity_of_end(&end));
        vec3f impulse = scaledf(plusf(joint->impulse, impulse_for(&end, wanted)), soft.grip);
        float most = joint->most_acceleration * substep / end.body->inverse_mass;

        if (lengthf(impulse) > most)
            impulse = scaledf(unitf(impulse), most);

        pull_end(&end, minusf(impulse, joint->impulse));
        joint->impulse = impulse;
    }
}

void solve_joints(const solver_problem *problem, joint_pass pass, unpushed_speed *unpushed)
{
    int most_rounds = pass == JOINTS_WARM_UP || problem->joint_count < 2 ? 1 : MOST_TETHER_ROUNDS;
    bool is_settled = false;

    for (int round = 0; round < most_rounds && !is_settled; round++) {
        is_settled = true;

        for (uint32_t i = 0; i < problem->joint_count; i++) {
            solver_joint *joint = &problem->joints[i];

            if (joint->kind == JOINT_TETHER)
                is_settled &= solve_tether(problem, joint, pass, unpushed);
            else if (round == 0)
                solve_spring(problem, joint, pass, unpushed);
        }
    }
}
