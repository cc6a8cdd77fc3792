/* The order of a step's passes. In each, one job takes all of a region, so that threads rarely meet; the
   joints and the contacts between regions come in between. */

#include "physics/solver/solver.h"

#include "core/error.h"
#include "physics/solver/bundle.h"
#include "physics/solver/joints.h"

enum {
    BUNDLES_A_JOB = 16
};

/* Contacts are springs of this many cycles a substep.
   Softer ones let a stack of 16 crates buckle, and stiffer ones make it rock. */
static const float CONTACT_CYCLES_A_SUBSTEP = 0.2F, CONTACT_DAMPING = 2.5F;

typedef struct solving {
    const solver_problem *problem;
    bundling contacts;
    unpushed_speed *unpushed;
    arena *scratch;
    float substep;
    uint32_t substeps_left;

    contact_pass soft, rigid;
    bundle_function *prepare, *warm_up, *push, *bounce;
} solving;

typedef struct bundle_visit {
    bundle_function *kernel;
    const contact_pass *pass;
    bundle_header *bundles;
} bundle_visit;

static void visit_bundles(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    const bundle_visit *visit = user;

    for (uint32_t i = first; i < end; i++)
        visit->kernel(visit->pass, &visit->bundles[i]);

    (void)scratch;
}

static void visit_region(const solving *work, uint32_t region, bundle_function *kernel,
                         const contact_pass *pass)
{
    visit_bundles(&(bundle_visit){kernel, pass, work->contacts.bundles}, work->contacts.region_starts[region],
                  work->contacts.region_starts[region + 1], NULL);
}

static void visit_border(const solving *work, bundle_function *kernel, const contact_pass *pass)
{
    const uint32_t *starts = work->contacts.color_starts;

    for (uint32_t color = 0; color < work->contacts.color_count; color++)
        pool_run_ranges(work->problem->workers, visit_bundles,
                        &(bundle_visit){kernel, pass, work->contacts.bundles + starts[color]},
                        starts[color + 1] - starts[color], BUNDLES_A_JOB, work->scratch);
}

static void run_regions(solving *work, job_function *job)
{
    pool_run(work->problem->workers, job, work, work->problem->region_count, work->scratch);
}

/* Also repeats what the contacts did in the last substep, as the first guess for this one. Their directions
   have not changed, so each body knows that sum, and no contact need be visited. */
static void accelerate_bodies(const solving *work, uint32_t first, uint32_t end)
{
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
}

static void advance_bodies(const solving *work, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        solver_motion *motion = &work->problem->motions[i];

        motion->shift = plus_scaledf(motion->shift, motion->velocity, work->substep);
        motion->turn = plus_scaledf(motion->turn, motion->spin, work->substep);
    }
}

static void begin_region(void *user, uint32_t region, arena *scratch)
{
    const solving *work = user;
    const solver_problem *problem = work->problem;
    uint32_t first = problem->region_starts[region], end = problem->region_starts[region + 1];

    for (uint32_t i = first; i < end; i++)
        work->unpushed[i] = (unpushed_speed){problem->motions[i].velocity, problem->motions[i].spin};

    visit_region(work, region, work->prepare, &work->soft);
    accelerate_bodies(work, first, end);
    visit_region(work, region, work->warm_up, &work->soft);
    (void)scratch;
}

static void push_region(void *user, uint32_t region, arena *scratch)
{
    const solving *work = user;

    visit_region(work, region, work->push, &work->soft);
    advance_bodies(work, work->problem->region_starts[region], work->problem->region_starts[region + 1]);
    (void)scratch;
}

static void prefetch_contacts(const solver_problem *problem, const bundle_header *header)
{
    for (uint32_t lane = 0; lane < header->count; lane++)
        prefetch_contact(problem->contacts[header->members[lane]].patch);
}

static vec3f vector_in_lane(bundled vectors[3], uint32_t lane)
{
    return (vec3f){vectors[0][lane], vectors[1][lane], vectors[2][lane]};
}

static void store_impulses(const contact_pass *pass, bundle_header *header)
{
    bundle *data = header->data;

    prefetch_contacts(pass->problem, header);

    for (uint32_t lane = 0; lane < header->count; lane++) {
        const solver_contact *touch = &pass->problem->contacts[header->members[lane]];
        contact *patch = touch->patch;
        float approach_speed = 0, total = 0;

        for (uint32_t i = 0; i < touch->point_count; i++) {
            patch->points[i].impulse = data->points[i].impulse[lane];
            patch->points[i].total_impulse = data->points[i].total_impulse[lane];
            total += data->points[i].total_impulse[lane];
            approach_speed = greaterf(data->points[i].approach_speed[lane], approach_speed);
        }

        patch->friction_impulse =
            plusf(scaledf(vector_in_lane(data->tangents[0], lane), data->slide_impulse[0][lane]),
                  scaledf(vector_in_lane(data->tangents[1], lane), data->slide_impulse[1][lane]));
        patch->twist_impulse = data->twist_impulse[lane];
        patch->approach_speed = approach_speed;
        patch->was_pushing = patch->is_pushing;
        patch->is_pushing = total > 0;
    }
}

static void relax_region(void *user, uint32_t region, arena *scratch)
{
    const solving *work = user;

    visit_region(work, region, work->push, &work->rigid);

    if (work->substeps_left > 0) {
        accelerate_bodies(work, work->problem->region_starts[region],
                          work->problem->region_starts[region + 1]);
    } else {
        visit_region(work, region, work->bounce, &work->rigid);
        visit_region(work, region, store_impulses, &work->rigid);
    }

    (void)scratch;
}

static void take_substep(solving *work)
{
    const solver_problem *problem = work->problem;

    solve_joints(problem, JOINTS_WARM_UP, work->unpushed);
    solve_joints(problem, JOINTS_PULL, work->unpushed);
    visit_border(work, work->push, &work->soft);
    run_regions(work, push_region);
    advance_bodies(work, problem->free_count, problem->body_count);

    work->substeps_left--;
    solve_joints(problem, JOINTS_RELAX, work->unpushed);
    visit_border(work, work->push, &work->rigid);
    run_regions(work, relax_region);
}

scree_status solver_run(const solver_problem *problem, arena *scratch)
{
    float substep = problem->step / (float)problem->substeps, hertz = CONTACT_CYCLES_A_SUBSTEP / substep;
    solving work = {
        .problem = problem,
        .scratch = scratch,
        .substep = substep,
        .substeps_left = problem->substeps,
        .soft = {problem, softness_of_spring(hertz, CONTACT_DAMPING, substep), 1 / substep,
                 .ends_substep = false},
        .rigid = {problem, RIGID, 1 / substep, .ends_substep = true},
        .prepare = CHOOSE_KERNEL(bundle_prepare, problem->simd),
        .warm_up = CHOOSE_KERNEL(bundle_warm_up, problem->simd),
        .push = CHOOSE_KERNEL(bundle_push, problem->simd),
        .bounce = CHOOSE_KERNEL(bundle_bounce, problem->simd),
    };

    TRY(bundle_contacts(problem, scratch, &work.contacts));
    TRY_MEMORY(work.unpushed = ARENA_ARRAY(scratch, unpushed_speed, problem->free_count));

    visit_border(&work, work.prepare, &work.soft);
    run_regions(&work, begin_region);
    visit_border(&work, work.warm_up, &work.soft);

    while (work.substeps_left > 0)
        take_substep(&work);

    visit_border(&work, work.bounce, &work.rigid);
    visit_border(&work, store_impulses, &work.rigid);
    return SCREE_OK;
}
