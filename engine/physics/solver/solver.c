/* The order of a step's passes, and those that visit bodies. */

#include "physics/solver/solver.h"

#include "core/error.h"
#include "physics/solver/bundle.h"
#include "physics/solver/joints.h"

enum {
    BODIES_A_JOB = 512,
    BUNDLES_A_JOB = 8,
};

/* Contacts are springs of this many cycles a substep, and twice as stiff against what cannot give way. */
static const float CONTACT_CYCLES_A_SUBSTEP = 0.125F, CONTACT_DAMPING = 10;

typedef struct solving {
    const solver_problem *problem;
    bundling contacts;
    unpushed_speed *unpushed;
    arena *scratch;
    float substep;

    /* The pass that is under way. */
    contact_pass pass;
    bundle_function *kernel;
    bundle_header *bundles;
} solving;

static void run_kernel(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    solving *work = user;

    for (uint32_t i = first; i < end; i++)
        work->kernel(&work->pass, &work->bundles[i]);

    (void)scratch;
}

static void visit_bundles(solving *work, bundle_function *kernel, uint32_t first, uint32_t end)
{
    work->kernel = kernel;
    work->bundles = work->contacts.bundles + first;
    pool_run_ranges(work->problem->workers, run_kernel, work, end - first, BUNDLES_A_JOB, work->scratch);
}

static void visit_colors(solving *work, bundle_function *kernel)
{
    for (uint32_t color = 0; color < work->contacts.color_count; color++)
        visit_bundles(work, kernel, work->contacts.color_starts[color],
                      work->contacts.color_starts[color + 1]);
}

/* Also repeats what the contacts did in the last substep, as the first guess for this one. Their directions
   have not changed, so each body knows that sum, and no contact need be visited. */
static void accelerate_bodies(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    const solving *work = user;

    for (uint32_t i = first; i < end; i++) {
        const solver_drive *drive = &work->problem->drives[i];
        solver_motion *motion = &work->problem->motions[i];
        unpushed_speed *unpushed = &work->unpushed[i];
        vec3f push = minusf(motion->velocity, unpushed->velocity),
              twist = minusf(motion->spin, unpushed->spin);

        unpushed->velocity = plus_scaledf(drive->velocity_gain, motion->velocity, drive->kept_velocity);
        unpushed->spin = plus_scaledf(drive->spin_gain, motion->spin, drive->kept_spin);
        motion->velocity = plusf(unpushed->velocity, push);
        motion->spin = plusf(unpushed->spin, twist);
    }

    (void)scratch;
}

static void advance_bodies(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    const solving *work = user;

    for (uint32_t i = first; i < end; i++) {
        solver_motion *motion = &work->problem->motions[i];

        motion->shift = plus_scaledf(motion->shift, motion->velocity, work->substep);
        motion->turn = plus_scaledf(motion->turn, motion->spin, work->substep);
    }

    (void)scratch;
}

static void take_substep(solving *work, bool is_first)
{
    const solver_problem *problem = work->problem;
    float hertz = CONTACT_CYCLES_A_SUBSTEP / work->substep;

    pool_run_ranges(problem->workers, accelerate_bodies, work, problem->free_count, BODIES_A_JOB,
                    work->scratch);
    solve_joints(problem, JOINTS_WARM_UP, work->unpushed);

    if (is_first)
        visit_colors(work, CHOOSE_KERNEL(bundle_warm_up, problem->simd));

    work->pass.against_free = softness_of_spring(hertz, CONTACT_DAMPING, work->substep);
    work->pass.against_fixed = softness_of_spring(2 * hertz, CONTACT_DAMPING / 2, work->substep);
    work->pass.ends_substep = false;
    solve_joints(problem, JOINTS_PULL, work->unpushed);
    visit_colors(work, CHOOSE_KERNEL(bundle_push, problem->simd));

    pool_run_ranges(problem->workers, advance_bodies, work, problem->body_count, BODIES_A_JOB, work->scratch);

    work->pass.against_free = work->pass.against_fixed = RIGID;
    work->pass.ends_substep = true;
    solve_joints(problem, JOINTS_RELAX, work->unpushed);
    visit_colors(work, CHOOSE_KERNEL(bundle_push, problem->simd));
}

static vec3f vector_in_lane(bundled vectors[3], uint32_t lane)
{
    return (vec3f){vectors[0][lane], vectors[1][lane], vectors[2][lane]};
}

static void store_impulses(const contact_pass *pass, bundle_header *header)
{
    bundle *data = header->data;

    for (uint32_t lane = 0; lane < header->count; lane++) {
        const solver_contact *touch = &pass->problem->contacts[header->members[lane]];
        contact *patch = touch->patch;
        float approach_speed = 0;

        for (uint32_t i = 0; i < touch->point_count; i++) {
            patch->points[i].impulse = data->points[i].impulse[lane];
            patch->points[i].total_impulse = data->points[i].total_impulse[lane];
            approach_speed = greaterf(data->points[i].approach_speed[lane], approach_speed);
        }

        patch->friction_impulse =
            plusf(scaledf(vector_in_lane(data->tangents[0], lane), data->slide_impulse[0][lane]),
                  scaledf(vector_in_lane(data->tangents[1], lane), data->slide_impulse[1][lane]));
        patch->twist_impulse = data->twist_impulse[lane];
        patch->approach_speed = approach_speed;
    }
}

static bool can_any_bounce(const bundling *contacts)
{
    for (uint32_t i = 0; i < contacts->bundle_count; i++)
        if (contacts->bundles[i].can_bounce)
            return true;

    return false;
}

scree_status solver_run(const solver_problem *problem, arena *scratch)
{
    solving work = {
        .problem = problem, .scratch = scratch, .substep = problem->step / (float)problem->substeps};

    TRY(bundle_contacts(problem, scratch, &work.contacts));
    TRY_MEMORY(work.unpushed = ARENA_ARRAY(scratch, unpushed_speed, problem->free_count));

    for (uint32_t i = 0; i < problem->free_count; i++)
        work.unpushed[i] = (unpushed_speed){problem->motions[i].velocity, problem->motions[i].spin};

    work.pass = (contact_pass){.problem = problem, .substeps_a_second = 1 / work.substep};
    visit_bundles(&work, CHOOSE_KERNEL(bundle_prepare, problem->simd), 0, work.contacts.bundle_count);

    for (uint32_t i = 0; i < problem->substeps; i++)
        take_substep(&work, i == 0);

    if (can_any_bounce(&work.contacts))
        visit_colors(&work, CHOOSE_KERNEL(bundle_bounce, problem->simd));

    visit_bundles(&work, store_impulses, 0, work.contacts.bundle_count);
    return SCREE_OK;
}
