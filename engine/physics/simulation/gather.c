/* From the bodies, pairs and joints to the solver's problem. */

#include "physics/simulation/members.h"

#include "core/disjoint_sets.h"
#include "core/error.h"
#include "physics/solver/regions.h"

enum {
    MEMBERS_A_JOB = 128
};

typedef struct gathering {
    step *work;
    index_list touching; /* pairs */
    uint32_t contact_count;
    solver_body *bodies;
    solver_drive *drives;
} gathering;

static scree_status find_touching_pairs(gathering *gather)
{
    simulation *sim = gather->work->sim;
    uint32_t only = gather->work->only;

    TRY(LIST_RESERVE(&sim->scratch, &gather->touching, sim->now.pair_count + 1));

    for (uint32_t i = 0; i < sim->now.pair_count; i++) {
        const pair *near = &sim->now.pairs[i];

        gather->touching.items[gather->touching.count] = i;
        gather->touching.count +=
            (near->contact_count > 0) & (only == NO_INDEX || near->a == only || near->b == only);
        gather->contact_count += near->contact_count;
    }

    return SCREE_OK;
}

static uint32_t enlist(step *work, uint32_t slot)
{
    if (work->members[slot] == NO_INDEX) {
        work->members[slot] = work->problem.body_count;
        work->slots[work->problem.body_count++] = slot;
    }

    return work->members[slot];
}

/* By slot: whether a body has a contact or a joint. NULL on failure. */
static bool *find_tied_bodies(const gathering *gather)
{
    simulation *sim = gather->work->sim;
    bool *is_tied = ARENA_ZEROED(&sim->scratch, bool, sim->now.body_count);

    for (uint32_t i = 0; is_tied && i < gather->touching.count; i++) {
        const pair *near = &sim->now.pairs[gather->touching.items[i]];

        is_tied[near->a] = is_tied[near->b] = true;
    }

    for (uint32_t i = 0; is_tied && i < sim->now.joint_count; i++)
        if (sim->now.joints[i].is_used)
            is_tied[sim->now.joints[i].a] = is_tied[sim->now.joints[i].b] = true;

    return is_tied;
}

static void enlist_all(step *work, const index_list *slots)
{
    for (uint32_t i = 0; i < slots->count; i++)
        enlist(work, slots->items[i]);
}

static scree_status enlist_awake_bodies(const gathering *gather)
{
    step *work = gather->work;
    const simulation_state *now = &work->sim->now;
    arena *scratch = &work->sim->scratch;
    region_item *tied = ARENA_ARRAY(scratch, region_item, now->body_count);
    const bool *is_tied = find_tied_bodies(gather);
    index_list loners = {0}, kinematic = {0};

    if (!tied || !is_tied)
        return SCREE_OUT_OF_MEMORY;

    for (uint32_t i = 0; i < now->body_count; i++) {
        const body *any = &now->bodies[i];

        if (any->is_awake && any->kind == BODY_DYNAMIC && is_tied[i])
            tied[work->tied_count++] = (region_item){narrow(placed_point(&any->at, any->outer.center)), i};
        else if (any->is_awake)
            TRY(LIST_PUSH(scratch, any->kind == BODY_DYNAMIC ? &loners : &kinematic, i));
    }

    TRY(split_into_regions(tied, work->tied_count, scratch, work->region_starts,
                           &work->problem.region_count));

    for (uint32_t i = 0; i < work->tied_count; i++)
        enlist(work, tied[i].name);

    enlist_all(work, &loners);
    work->problem.free_count = work->problem.body_count;
    enlist_all(work, &kinematic);
    work->moved_count = work->problem.body_count;
    return SCREE_OK;
}

/* One that sleeps under gravity rests on something that takes no part, so it must not give way. */
static void enlist_neighbor(step *work, uint32_t a, uint32_t b)
{
    uint32_t other = a == work->only ? b : a;
    const body *neighbor = &work->sim->now.bodies[other];

    if ((a == work->only || b == work->only) && neighbor->kind == BODY_DYNAMIC &&
        (neighbor->is_awake || largest_magnitude(work->sim->now.gravity) == 0))
        enlist(work, other);
}

static void enlist_one_body(const gathering *gather)
{
    step *work = gather->work;
    const simulation_state *now = &work->sim->now;

    enlist(work, work->only);

    for (uint32_t i = 0; i < gather->touching.count; i++)
        enlist_neighbor(work, now->pairs[gather->touching.items[i]].a,
                        now->pairs[gather->touching.items[i]].b);

    for (uint32_t i = 0; i < now->joint_count; i++)
        if (now->joints[i].is_used)
            enlist_neighbor(work, now->joints[i].a, now->joints[i].b);

    work->problem.free_count = work->problem.body_count;
    work->problem.region_count = 1;
    work->tied_count = work->region_starts[1] = work->problem.free_count;
    work->moved_count = 1;
}

static bool is_pushable(const step *work, uint32_t slot)
{
    return work->members[slot] < work->problem.free_count;
}

static void tie_members(gathering *gather, uint32_t a, uint32_t b, uint8_t tie)
{
    step *work = gather->work;
    uint32_t first = a < b ? a : b, second = a < b ? b : a;

    if (second < work->problem.free_count && first != second) {
        sets_unite(work->island_of, first, second);
        work->ties[second] |= tie;
    } else {
        tie |= first != second && second < work->moved_count ? TIE_GROUND | TIE_MOVER : TIE_GROUND;
    }

    work->ties[first] |= tie;
}

static scree_status gather_contacts(gathering *gather)
{
    step *work = gather->work;
    solver_contact *contacts = ARENA_ARRAY(&work->sim->scratch, solver_contact, gather->contact_count);
    uint32_t count = 0;

    TRY_MEMORY(contacts);

    for (uint32_t i = 0; i < gather->touching.count; i++) {
        pair *near = &work->sim->now.pairs[gather->touching.items[i]];

        if (!is_pushable(work, near->a) && !is_pushable(work, near->b))
            continue;

        uint32_t a = enlist(work, near->a), b = enlist(work, near->b);

        tie_members(gather, a, b, TIE_CONTACT);
        near->was_solved = true;
        contacts[count++] = (solver_contact){near->contacts, a, b, near->first_point_count};

        for (uint32_t k = 1; k < near->contact_count; k++)
            contacts[count++] = (solver_contact){&near->contacts[k], a, b, near->contacts[k].count};
    }

    work->problem.contacts = contacts;
    work->problem.contact_count = count;
    return SCREE_OK;
}

static solver_joint joint_to_solve(step *work, const joint *link)
{
    const body *a = &work->sim->now.bodies[link->a], *b = &work->sim->now.bodies[link->b];
    uint32_t member_a = enlist(work, link->a), member_b = enlist(work, link->b);

    return (solver_joint){
        .kind = link->kind,
        .a = member_a,
        .b = member_b,
        .arm_a = rotatedf(a->at.rotation, minusf(link->on_a, a->center)),
        .arm_b = rotatedf(b->at.rotation, minusf(link->on_b, b->center)),
        .offset =
            narrow(minus(link->kind == JOINT_SPRING ? link->target : center_of_body(b), center_of_body(a))),
        .length = link->length,
        .frequency = link->frequency,
        .most_acceleration = link->most_acceleration,
        .impulse = link->impulse,
    };
}

static scree_status gather_joints(gathering *gather)
{
    step *work = gather->work;
    const simulation_state *now = &work->sim->now;

    TRY_MEMORY(work->problem.joints = ARENA_ARRAY(&work->sim->scratch, solver_joint, now->joint_count));
    TRY_MEMORY(work->joint_slots = ARENA_ARRAY(&work->sim->scratch, uint32_t, now->joint_count));

    for (uint32_t i = 0; i < now->joint_count; i++) {
        const joint *link = &now->joints[i];
        bool takes_part = work->only == NO_INDEX || link->a == work->only || link->b == work->only;

        if (!link->is_used || !takes_part || (!is_pushable(work, link->a) && !is_pushable(work, link->b)))
            continue;

        solver_joint solved = joint_to_solve(work, link);

        tie_members(gather, solved.a, solved.b, 0);
        work->joint_slots[work->problem.joint_count] = i;
        work->problem.joints[work->problem.joint_count++] = solved;
    }

    return SCREE_OK;
}

static solver_body body_to_solve(const body *any, bool is_free)
{
    vec3 center = center_of_body(any);
    solver_body solved = {
        .restitution = (float)any->surface.restitution,
        .rotation = any->at.rotation,
        .center = narrow(center),
        .root_of_friction = sqrtf((float)any->surface.friction),
    };

    solved.center_rest = narrow(minus(center, widen(solved.center)));

    if (is_free) {
        solved.inverse_mass = any->inverse_mass;
        solved.inverse_inertia = turned_tensor(&any->inertia.inverse, any->at.rotation, any->inverse_mass);
    }

    return solved;
}

solver_drive drive_of_body(const simulation_state *now, const body *any)
{
    double substep = now->step / now->substeps;
    solver_drive drive = {
        .velocity_gain = narrow(scaled(now->gravity, substep)),
        .kept_velocity = 1 / (1 + any->drag * (float)substep),
        .kept_spin = 1 / (1 + any->spin_drag * (float)substep),
    };

    if (any->is_forced) {
        drive.velocity_gain =
            plusf(drive.velocity_gain, limited(scaled(any->force, substep / any->mass), MOST_SPEED));
        drive.spin_gain = limited(scaled(spin_from_moment(any, any->torque), substep), most_spin(now));
    }

    return drive;
}

static void describe_members(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    const gathering *gather = user;
    step *work = gather->work;

    for (uint32_t i = first; i < end; i++) {
        if (is_loner(work, i))
            continue;

        prefetch_member(work, i + MEMBERS_AHEAD, end);

        body *any = body_of_member(work, i);
        bool is_free = i < work->problem.free_count;

        any->solved_rotation = any->at.rotation;
        gather->bodies[i] = body_to_solve(any, is_free);
        work->problem.motions[i] = (solver_motion){.velocity = any->velocity, .spin = any->spin};

        if (!is_free)
            continue;

        gather->drives[i] = i < work->moved_count ? drive_of_body(&work->sim->now, any)
                                                  : (solver_drive){.kept_velocity = 1, .kept_spin = 1};

        if (any->is_forced || any->drag > 0 || any->spin_drag > 0)
            work->ties[i] |= TIE_DRIVE;
    }

    (void)scratch;
}

static scree_status gather_bodies(gathering *gather)
{
    step *work = gather->work;
    solver_problem *problem = &work->problem;
    arena *scratch = &work->sim->scratch;

    TRY_MEMORY(problem->bodies = gather->bodies = ARENA_ARRAY(scratch, solver_body, problem->body_count));
    TRY_MEMORY(problem->drives = gather->drives = ARENA_ARRAY(scratch, solver_drive, problem->free_count));
    TRY_MEMORY(problem->motions = arena_take_lines(scratch, problem->body_count, sizeof(solver_motion)));
    pool_run_ranges(problem->workers, describe_members, gather, problem->body_count, MEMBERS_A_JOB, scratch);

    for (uint32_t i = 0; i < problem->free_count; i++)
        work->island_of[i] = work->island_of[work->island_of[i]];

    return group_by_key(work->island_of, problem->free_count, problem->free_count, scratch, &work->islands);
}

scree_status gather_problem(step *work)
{
    simulation *sim = work->sim;
    gathering gather = {.work = work};

    work->problem = (solver_problem){.gravity = narrow(sim->now.gravity),
                                     .region_starts = work->region_starts,
                                     .step = (float)sim->now.step,
                                     .substeps = sim->now.substeps,
                                     .workers = sim->context->workers,
                                     .simd = sim->context->simd};

    TRY_MEMORY(work->slots = ARENA_ARRAY(&sim->scratch, uint32_t, sim->now.body_count));
    TRY_MEMORY(work->members = ARENA_ARRAY(&sim->scratch, uint32_t, sim->now.body_count));
    memset(work->members, 0xFF, sim->now.body_count * sizeof(uint32_t));
    TRY(find_touching_pairs(&gather));

    if (work->only == NO_INDEX)
        TRY(enlist_awake_bodies(&gather));
    else
        enlist_one_body(&gather);

    TRY_MEMORY(work->island_of = sets_create(&sim->scratch, work->problem.free_count));
    TRY_MEMORY(work->ties = ARENA_ZEROED(&sim->scratch, uint8_t, work->problem.free_count));
    TRY(gather_contacts(&gather));
    TRY(gather_joints(&gather));
    return gather_bodies(&gather);
}
