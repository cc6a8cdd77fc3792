/* Continuous collision. Contacts look a body's reach ahead, which stops all that is slower. A faster body is
   swept along its shift and left where it first meets another; the next step's contact does the rest. */

#include "physics/simulation/step.h"

#include "physics/collide/collide.h"

/* A body that is so many times heavier than another is not held up by it, but takes it along. */
static const double HEAVY_RATIO = 10;

enum {
    SWEEPS_A_JOB = 256
};

typedef struct sweep {
    const step *work;
    uint32_t member;
    const body *moving;
} sweep;

static vec3f shift_of_slot(const step *work, uint32_t slot)
{
    return work->members[slot] < work->moved_count ? work->outcomes[work->members[slot]].shift : (vec3f){0};
}

/* A body that slides along something would catch on each of its seams, so only its core is swept.
   If even that is in the other already, the share is 0, and the normal is where its centre would enter. */
static bool cast_at(const sweep *cast, const body *other, vec3f shift, cast_hit *hit)
{
    const shape *moving = cast->moving->shape;
    pose start = pose_seen_from(&other->at, &cast->moving->at);
    vec3f path = unrotatedf(other->at.rotation, shift);
    ball core = {posed(&start, moving->inner.center), moving->inner.radius / 2};

    if (!(cast->work->ties[cast->member] & TIE_CONTACT)) {
        if (!shape_cast_shape(other->shape, moving, &start, path, hit))
            return false;

        if (hit->share > 0)
            return true;
    }

    if (!shape_cast_ball(other->shape, core, path, hit))
        return false;

    if (hit->share > 0)
        return true;

    bool would_enter = shape_cast_ray(other->shape, core.center, path, hit) && hit->share > 0;

    hit->share = 0;
    return would_enter;
}

/* A far lighter body is no reason to stop if that sweeps itself, or if it is one of a crowd. */
static bool ploughs_through(const sweep *cast, const body *other, vec3f other_shift)
{
    return other->kind == BODY_DYNAMIC && cast->moving->mass > HEAVY_RATIO * other->mass &&
           (cast->work->ties[cast->member] & TIE_CONTACT ||
            may_tunnel(cast->work, other, other_shift, other->velocity));
}

static bool sweep_against(void *user, uint32_t slot)
{
    const sweep *cast = user;
    const body *moving = cast->moving, *other = &cast->work->sim->now.bodies[slot];
    vec3f other_shift = shift_of_slot(cast->work, slot);
    vec3f shift = minusf(cast->work->outcomes[cast->member].shift, other_shift);
    obstacle *first = &cast->work->obstacles[cast->member];
    cast_hit hit;

    if (other == moving ||
        !may_tunnel(cast->work, moving, shift, minusf(moving->velocity, other->velocity)) ||
        !filters_meet(&moving->filter, &other->filter) || ploughs_through(cast, other, other_shift) ||
        !cast_at(cast, other, shift, &hit))
        return true;

    bool carries = other->kind == BODY_KINEMATIC || other->mass > HEAVY_RATIO * moving->mass;

    if (hit.share < first->share || (hit.share == first->share && slot < first->slot))
        *first = (obstacle){true, slot, hit.share, rotatedf(other->at.rotation, hit.normal),
                            carries ? other_shift : (vec3f){0}};

    return true;
}

static void sweep_members(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    const step *work = user;

    for (uint32_t i = first; i < end; i++) {
        if (!work->obstacles[i].is_sought)
            continue;

        sweep cast = {work, i, body_of_member(work, i)};
        scree_box swept =
            bounds_of_sweep(cast.moving->shape, &cast.moving->at, widen(work->outcomes[i].shift));

        broad_search(work->sim->broad, aabb_of_box(swept), sweep_against, &cast);
    }

    (void)scratch;
}

/* A contact that could not stop a body, as when that pivots on a tip faster than it may spin, is replaced by
   a blow at its centre. */
static void halt_against(step *work, uint32_t member, const obstacle *met)
{
    const body *moving = body_of_member(work, member), *other = &work->sim->now.bodies[met->slot];
    uint32_t other_member = work->members[met->slot];
    outcome unmoved = {.velocity = other->velocity, .spin = other->spin};
    outcome *own = &work->outcomes[member],
            *others = other_member < work->moved_count ? &work->outcomes[other_member] : &unmoved;
    bool yields = others != &unmoved && other->kind == BODY_DYNAMIC;

    vec3f lever = crossf(narrow(minus(center_of_body(moving), center_of_body(other))), met->normal);
    vec3f spin = yields ? narrow(spin_from_moment(other, widen(lever))) : (vec3f){0};
    float inverse_mass = yields ? other->inverse_mass : 0;
    float closing = dotf(minusf(others->velocity, own->velocity), met->normal) + dotf(others->spin, lever);
    float impulse = greaterf(closing, 0) / (moving->inverse_mass + inverse_mass + dotf(spin, lever));

    own->velocity = plus_scaledf(own->velocity, met->normal, impulse * moving->inverse_mass);
    others->velocity = plus_scaledf(others->velocity, met->normal, -impulse * inverse_mass);
    others->spin = plus_scaledf(others->spin, spin, -impulse);
}

void stop_fast_bodies(step *work)
{
    uint32_t count =
        work->moved_count < work->problem.free_count ? work->moved_count : work->problem.free_count;

    pool_run_ranges(work->problem.workers, sweep_members, work, count, SWEEPS_A_JOB, &work->sim->scratch);

    for (uint32_t i = 0; i < count; i++) {
        const obstacle *met = &work->obstacles[i];
        const body *moving = body_of_member(work, i);
        outcome *result = &work->outcomes[i];

        if (met->share == 1)
            continue;

        /* It was swept without turning. */
        result->shift = mixf(met->carried_shift, result->shift, met->share);
        result->spin = spin_as_turned(&moving->inertia, result->rotation, result->spin, moving->at.rotation);
        result->rotation = moving->at.rotation;

        if (met->share == 0)
            halt_against(work, i, met);
    }
}
