/* One step, from pairs to sleep. All that can fail comes before any body moves. */

#include "physics/simulation/members.h"

#include "core/space.h"
#include "physics/solver/solver.h"

static const float MOST_ROCKING_SPEED = 5 * STILL_SPEED, ROCKING_DRAG = 6;

enum {
    MEMBERS_A_JOB = 128
};

typedef struct finish {
    step *work;
    uint32_t *refitted; /* by member: its slot if it got a new box, or NO_INDEX */
    aabb *boxes;
} finish;

static solver_motion motion_of_loner(const step *work, const body *alone)
{
    solver_drive drive = drive_of_body(&work->sim->now, alone);
    solver_motion motion = {.velocity = alone->velocity, .spin = alone->spin};

    solver_coast(&work->problem, &drive, &motion);
    return motion;
}

static void find_outcomes(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    step *work = user;

    for (uint32_t i = first; i < end; i++) {
        prefetch_member(work, i + MEMBERS_AHEAD, end);

        const body *any = body_of_member(work, i);
        solver_motion motion = is_loner(work, i) ? motion_of_loner(work, any) : work->problem.motions[i];
        outcome *result = &work->outcomes[i];

        *result = (outcome){motion.shift, any->at.rotation, motion.velocity, motion.spin};

        if (any->kind == BODY_DYNAMIC)
            tumble(&any->inertia, motion.turn, &result->rotation, &result->spin);
        else
            result->rotation = unit_rotation(joined_rotations(rotation_about(motion.turn), result->rotation));

        bool is_fast = may_tunnel(work, any, motion.shift, any->velocity);

        work->obstacles[i] = (obstacle){.is_fast = is_fast, .is_sought = is_fast, .share = 1};
    }

    (void)scratch;
}

/* The corners of a hull that rocks from face to face land unforeseen, and spring back with little loss. */
static float kept_share_of_spin(const step *work, uint32_t member)
{
    const body *any = body_of_member(work, member);
    bool may_rock =
        member < work->tied_count && !any->is_round && fastest_speed(any) < MOST_ROCKING_SPEED &&
        (work->ties[member] & (TIE_CONTACT | TIE_GROUND | TIE_MOVER)) == (TIE_CONTACT | TIE_GROUND);

    return may_rock ? 1 / (1 + ROCKING_DRAG * work->problem.step) : 1;
}

static void move_members(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    const finish *ending = user;
    const simulation *sim = ending->work->sim;

    for (uint32_t i = first; i < end; i++) {
        prefetch_member(ending->work, i + MEMBERS_AHEAD, end);

        const outcome *result = &ending->work->outcomes[i];
        body *any = body_of_member(ending->work, i);
        vec3 center = plus(center_of_body(any), widen(result->shift));

        any->at =
            (placement){minus(center, widen(rotatedf(result->rotation, any->center))), result->rotation};
        set_speeds(sim, any, widen(result->velocity),
                   scaled(widen(result->spin), kept_share_of_spin(ending->work, i)));

        bool is_still =
            fastest_speed(any) < STILL_SPEED && lengthf(result->shift) < STILL_SPEED * sim->now.step;

        any->still_time = is_still ? any->still_time + (float)sim->now.step : 0;

        if (any->is_forced) {
            any->force = any->torque = (vec3){0};
            any->is_forced = false;
        }

        ending->refitted[i] = refit_box(sim, any, false) ? ending->work->slots[i] : NO_INDEX;
    }

    (void)scratch;
}

static void publish_boxes(const finish *ending)
{
    simulation *sim = ending->work->sim;
    uint32_t count = 0;

    for (uint32_t i = 0; i < ending->work->moved_count; i++) {
        if (ending->refitted[i] != NO_INDEX) {
            ending->boxes[count] = sim->now.bodies[ending->refitted[i]].box;
            ending->refitted[count++] = ending->refitted[i];
        }
    }

    broad_set_many(sim->broad, ending->refitted, ending->boxes, count);
    sim->now.has_marks |= count > 0;
}

static scree_status take_step(simulation *sim, uint32_t only)
{
    step work = {.sim = sim, .only = only};
    finish ending = {.work = &work};
    pool *workers = sim->context->workers;

    sim->now.is_asleep = false;
    TRY(find_pairs(sim));
    TRY(update_contacts(sim, only));
    TRY(gather_problem(&work));

    TRY_MEMORY(work.outcomes = ARENA_ARRAY(&sim->scratch, outcome, work.moved_count));
    TRY_MEMORY(work.obstacles = ARENA_ARRAY(&sim->scratch, obstacle, work.moved_count));
    TRY_MEMORY(ending.refitted = ARENA_ARRAY(&sim->scratch, uint32_t, work.moved_count));
    TRY_MEMORY(ending.boxes = ARENA_ARRAY(&sim->scratch, aabb, work.moved_count));
    TRY(solver_run(&work.problem, &sim->scratch));

    for (uint32_t i = 0; i < work.problem.joint_count; i++)
        sim->now.joints[work.joint_slots[i]].impulse = work.problem.joints[i].impulse;

    pool_run_ranges(workers, find_outcomes, &work, work.moved_count, MEMBERS_A_JOB, &sim->scratch);

    conserve_momentum(&work, 0);

    if (stop_fast_bodies(&work))
        conserve_momentum(&work, TIE_STOP);

    pool_run_ranges(workers, move_members, &ending, work.moved_count, MEMBERS_A_JOB, &sim->scratch);
    publish_boxes(&ending);

    if (only == NO_INDEX && !sim->now.never_sleeps)
        settle_islands(&work);

    sim->now.step_count++;
    sim->now.solved_count = work.problem.contact_count;
    sim->now.is_asleep = work.moved_count == 0;
    return SCREE_OK;
}

scree_status simulation_step(simulation *sim, scree_error *error)
{
    TRY(REQUIRE(error, sim));

    if (sim->now.is_asleep && !sim->now.has_marks) {
        sim->now.step_count++;
        return SCREE_OK;
    }

    arena_recycle(&sim->scratch);
    pool_hold(sim->context->workers, true);

    scree_status status = take_step(sim, NO_INDEX);

    pool_hold(sim->context->workers, false);
    return error_explain(error, status);
}

scree_status simulation_step_alone(simulation *sim, body_id id, scree_error *error)
{
    body *alone = find_body(sim, id, error);
    if (!alone)
        return SCREE_INVALID_ARGUMENT;

    if (alone->kind != BODY_DYNAMIC)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "only a dynamic body can be stepped alone");

    wake_body(sim, alone);
    arena_recycle(&sim->scratch);
    return error_explain(error, take_step(sim, slot_of_id(id)));
}
