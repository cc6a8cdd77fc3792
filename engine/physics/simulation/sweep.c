/* Continuous collision. Contacts look a body's reach ahead, which stops all that is slower. A faster body is
   swept along its shift and left where it first meets another; the next step's contact does the rest. */

#include "physics/simulation/step.h"

#include "physics/collide/collide.h"

/* A body that is so many times heavier than another is not held up by it, but takes it along. */
static const double HEAVY_RATIO = 10;

enum {
    SWEEPS_A_JOB = 256
};

typedef struct sweeping {
    step *work;
    const vec3f *shifts; /* as the solver left them */
} sweeping;

typedef struct sweep {
    const sweeping *all;
    uint32_t member;
    const body *moving;
    bool is_touching;
    float share;
    vec3f carried_shift; /* that of what it meets, if that does not stop too */
} sweep;

static bool is_fast(const body *moving, vec3f shift)
{
    return 4 * squared_lengthf(shift) > moving->reach * moving->reach;
}

/* A body that slides along something would catch on each of its seams, so only its core is swept. */
static bool cast_at(const sweep *cast, const body *other, vec3f shift, cast_hit *hit)
{
    const shape *moving = cast->moving->shape;
    pose start = pose_seen_from(&other->at, &cast->moving->at);
    vec3f path = unrotatedf(other->at.rotation, shift);

    if (!cast->is_touching) {
        if (!shape_cast_shape(other->shape, moving, &start, path, hit))
            return false;

        if (hit->share > 0)
            return true;
    }

    ball core = {posed(&start, moving->inner.center), moving->inner.radius / 2};

    return shape_cast_ball(other->shape, core, path, hit) && hit->share > 0;
}

static bool is_earlier(const sweep *cast, float share, vec3f carried)
{
    /* Ties must not depend on the order of the search. */
    return share < cast->share ||
           (share == cast->share && memcmp(&carried, &cast->carried_shift, sizeof carried) < 0);
}

static bool sweep_against(void *user, uint32_t slot)
{
    sweep *cast = user;
    const step *work = cast->all->work;
    const body *moving = cast->moving, *other = &work->sim->now.bodies[slot];
    vec3f other_shift =
        work->members[slot] < work->moved_count ? cast->all->shifts[work->members[slot]] : (vec3f){0};
    vec3f shift = minusf(cast->all->shifts[cast->member], other_shift);
    bool both_sweep = other->kind == BODY_DYNAMIC && is_fast(other, other_shift);
    cast_hit hit;

    if (other == moving || !is_fast(moving, shift) || !filters_meet(&moving->filter, &other->filter) ||
        (both_sweep && moving->mass > HEAVY_RATIO * other->mass) || !cast_at(cast, other, shift, &hit))
        return true;

    bool is_carried = other->kind == BODY_KINEMATIC || other->mass > HEAVY_RATIO * moving->mass;
    vec3f carried = is_carried ? other_shift : (vec3f){0};

    if (is_earlier(cast, hit.share, carried)) {
        cast->share = hit.share;
        cast->carried_shift = carried;
    }

    return true;
}

static void sweep_members(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    const sweeping *all = user;
    step *work = all->work;

    for (uint32_t i = first; i < end; i++) {
        sweep cast = {all, i, body_of_member(work, i), work->ties[i] & TIE_CONTACT, .share = 1};
        outcome *result = &work->outcomes[i];

        if (!is_fast(cast.moving, result->shift))
            continue;

        broad_search(work->sim->broad,
                     aabb_of_box(bounds_of_sweep(cast.moving->shape, &cast.moving->at, widen(result->shift))),
                     sweep_against, &cast);

        if (cast.share < 1) {
            /* It was swept without turning. */
            result->shift = mixf(cast.carried_shift, result->shift, cast.share);
            result->spin = spin_as_turned(&cast.moving->inertia, result->rotation, result->spin,
                                          cast.moving->at.rotation);
            result->rotation = cast.moving->at.rotation;
        }
    }

    (void)scratch;
}

void stop_fast_bodies(step *work, vec3f *shifts)
{
    uint32_t count =
        work->moved_count < work->problem.free_count ? work->moved_count : work->problem.free_count;

    for (uint32_t i = 0; i < work->moved_count; i++)
        shifts[i] = work->outcomes[i].shift;

    pool_run_ranges(work->problem.workers, sweep_members, &(sweeping){work, shifts}, count, SWEEPS_A_JOB,
                    &work->sim->scratch);
}
