/* What holds for a whole island: it keeps its momentum, and it falls asleep as one.

   The solver applies an impulse where two bodies met at the start of the step, though they have moved since,
   and that loses a little angular momentum. An island that nothing acts on gets it back as a turning of the
   whole, which leaves its contacts and tethers as they are. If it then has more energy than before, the
   motion of its members against each other is scaled down. What the limit on spin takes from a member goes to
   the whole in the same way. */

#include "physics/simulation/members.h"

static const float TIME_BEFORE_SLEEP = 0.5F;

/* An island that floats has nothing to stop it, so it sleeps only if it has next to no momentum to lose. */
static const float FLOATING_STILL_SPEED = 1e-4F;

enum {
    ISLANDS_A_JOB = 256,
    MOST_SPIN_ROUNDS = 16,
};

/* A member at one moment. Its position is from where the island's first member began. */
typedef struct particle {
    double mass;
    vec3 position, velocity, spin;
    symmetric3 tensor; /* for a mass of 1 */
} particle;

/* About the island's centre of mass, and as seen by one who moves with it. */
typedef struct island_motion {
    vec3 center, velocity, momentum;
    double twice_energy;
    double tensor[9];
} island_motion;

static uint8_t ties_of_island(const step *work, const uint32_t *members, uint32_t count)
{
    uint8_t ties = 0;

    for (uint32_t i = 0; i < count; i++)
        ties |= work->ties[members[i]];

    return ties;
}

static vec3 position_of(const step *work, uint32_t member, uint32_t first, bool at_end)
{
    const solver_body *own = &work->problem.bodies[member], *base = &work->problem.bodies[first];
    vec3 start = plus(minus(widen(own->center), widen(base->center)),
                      minus(widen(own->center_rest), widen(base->center_rest)));

    return at_end ? plus(start, widen(work->outcomes[member].shift)) : start;
}

static particle particle_of(const step *work, uint32_t member, uint32_t first, bool at_end)
{
    const body *any = body_of_member(work, member);
    outcome state =
        at_end ? work->outcomes[member] : (outcome){{0}, any->at.rotation, any->velocity, any->spin};

    return (particle){any->mass, position_of(work, member, first, at_end), widen(state.velocity),
                      widen(state.spin), turned_tensor(&any->inertia.tensor, state.rotation, 1)};
}

static void add_tensor(double sum[9], const symmetric3 *own, vec3 arm, double mass)
{
    const double t[9] = {own->xx, own->xy, own->zx, own->xy, own->yy, own->yz, own->zx, own->yz, own->zz};
    const double r[3] = {arm.x, arm.y, arm.z};

    for (int i = 0; i < 9; i++)
        sum[i] += mass * (t[i] + (i % 4 == 0 ? dot(arm, arm) : 0) - r[i / 3] * r[i % 3]);
}

static island_motion measure_island(const step *work, const uint32_t *members, uint32_t count, bool at_end)
{
    island_motion whole = {0};
    double mass = 0;

    for (uint32_t i = 0; i < count; i++) {
        const body *any = body_of_member(work, members[i]);
        vec3 velocity = widen(at_end ? work->outcomes[members[i]].velocity : any->velocity);

        mass += any->mass;
        whole.center = mix(whole.center, position_of(work, members[i], members[0], at_end), any->mass / mass);
        whole.velocity = mix(whole.velocity, velocity, any->mass / mass);
    }

    for (uint32_t i = 0; i < count; i++) {
        particle part = particle_of(work, members[i], members[0], at_end);
        vec3 arm = minus(part.position, whole.center), velocity = minus(part.velocity, whole.velocity);
        vec3 own_momentum = widen(symmetric_times(&part.tensor, narrow(part.spin)));

        whole.momentum = plus(whole.momentum, scaled(plus(cross(arm, velocity), own_momentum), part.mass));
        whole.twice_energy += part.mass * (dot(velocity, velocity) + dot(part.spin, own_momentum));
        add_tensor(whole.tensor, &part.tensor, arm, part.mass);
    }

    return whole;
}

static void restore_motion(step *work, const uint32_t *members, uint32_t count, const island_motion *before)
{
    island_motion after = measure_island(work, members, count, true);
    vec3 turning = solve_tensor(after.tensor, after.momentum),
         due_turning = solve_tensor(after.tensor, before->momentum);
    double inner_energy = after.twice_energy - dot(turning, after.momentum);
    double allowed = greater(before->twice_energy - dot(due_turning, before->momentum), 0);
    double kept = inner_energy > allowed ? sqrt(allowed / inner_energy) : 1;

    for (uint32_t i = 0; i < count; i++) {
        outcome *result = &work->outcomes[members[i]];
        vec3 arm = minus(position_of(work, members[i], members[0], true), after.center);
        vec3 inner = minus(minus(widen(result->velocity), after.velocity), cross(turning, arm));

        result->velocity = narrow(plus(plus(after.velocity, cross(due_turning, arm)), scaled(inner, kept)));
        result->spin = narrow(plus(due_turning, scaled(minus(widen(result->spin), turning), kept)));
    }
}

/* Says whether any spin was over the limit. */
static bool limit_spins(step *work, const uint32_t *members, uint32_t count)
{
    double most = most_spin(&work->sim->now);
    bool was_over = false;

    for (uint32_t i = 0; i < count; i++) {
        vec3f *spin = &work->outcomes[members[i]].spin;

        was_over |= squared_lengthf(*spin) > most * most;
        *spin = limited(widen(*spin), most);
    }

    return was_over;
}

static void conserve_island(step *work, const uint32_t *members, uint32_t count)
{
    island_motion before = measure_island(work, members, count, false);

    for (int round = 0; round < MOST_SPIN_ROUNDS; round++) {
        restore_motion(work, members, count, &before);

        if (!limit_spins(work, members, count))
            break;
    }
}

typedef struct conservation {
    step *work;
    uint8_t needed_ties;
} conservation;

static void conserve_islands(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    const conservation *task = user;
    uint8_t watched_ties = TIE_GROUND | TIE_DRIVE | task->needed_ties;

    for (uint32_t i = first; i < end; i++) {
        const uint32_t *members = group_members(&task->work->islands, i);
        uint32_t count = group_size(&task->work->islands, i);

        if (count > 1 && (ties_of_island(task->work, members, count) & watched_ties) == task->needed_ties)
            conserve_island(task->work, members, count);
    }

    (void)scratch;
}

void conserve_momentum(step *work, uint8_t needed_ties)
{
    if (work->only == NO_INDEX)
        pool_run_ranges(work->problem.workers, conserve_islands, &(conservation){work, needed_ties},
                        work->problem.free_count, ISLANDS_A_JOB, &work->sim->scratch);
}

static bool is_ready_to_sleep(const step *work, const uint32_t *members, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (body_of_member(work, members[i])->still_time < TIME_BEFORE_SLEEP)
            return false;

    uint8_t ties = ties_of_island(work, members, count);

    if (ties & TIE_GROUND)
        return !(ties & TIE_MOVER);

    for (uint32_t i = 0; i < count; i++)
        if (fastest_speed(body_of_member(work, members[i])) > FLOATING_STILL_SPEED)
            return false;

    return true;
}

void settle_islands(step *work)
{
    for (uint32_t island = 0; island < work->problem.free_count; island++) {
        const uint32_t *members = group_members(&work->islands, island);
        uint32_t count = group_size(&work->islands, island);

        if (count == 0 || !is_ready_to_sleep(work, members, count))
            continue;

        for (uint32_t i = 0; i < count; i++) {
            body *sleeper = body_of_member(work, members[i]);

            set_speeds(work->sim, sleeper, (vec3){0}, (vec3){0});
            sleeper->is_awake = false;
            sleeper->next = work->slots[members[(i + 1) % count]];
        }
    }
}
