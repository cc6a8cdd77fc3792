/* Continuous collision. Contacts look a body's reach ahead, which stops all that is slower. A faster body is
   swept along its shift and left where it first meets another; the next step's contact does the rest.
   For what is left of the step it goes along with the other, and that is how a kinematic or a far heavier
   body, which does not stop, shoves what lies in its way. */

#include "physics/simulation/members.h"

#include "physics/collide/collide.h"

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

/* One that touches something may be in a crowd, and would creep if each light body stopped it. */
static bool is_unstoppable(const step *work, uint32_t member)
{
    return member >= work->problem.free_count || work->ties[member] & TIE_CONTACT;
}

/* A far lighter body is no reason to stop if that sweeps itself. */
static bool ploughs_through(const sweep *cast, const body *other, vec3f other_shift)
{
    return outweighs(cast->moving, other) && (is_unstoppable(cast->work, cast->member) ||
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

    if (other == moving || (first->was_carried && other->kind != BODY_STATIC) ||
        !may_tunnel(cast->work, moving, shift, minusf(moving->velocity, other->velocity)) ||
        !filters_meet(&moving->filter, &other->filter) || ploughs_through(cast, other, other_shift) ||
        !cast_at(cast, other, shift, &hit))
        return true;

    if (hit.share < first->share || (hit.share == first->share && slot < first->slot)) {
        first->slot = slot;
        first->share = hit.share;
        first->normal = rotatedf(other->at.rotation, hit.normal);
        first->shift = other_shift;
        first->own_shift = cast->work->outcomes[cast->member].shift;
    }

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

/* A body that is halted neither moves nor turns, so it would be halted again in every step if it kept its
   spin and its sliding. */
static void scrape(outcome *own, const outcome *ground, vec3f normal, float most_loss)
{
    vec3f relative = minusf(own->velocity, ground->velocity);
    vec3f sliding = plus_scaledf(relative, normal, -dotf(relative, normal));

    own->velocity = minusf(own->velocity, limited(widen(sliding), most_loss));
    own->spin = mixf(own->spin, ground->spin, 0.5F);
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

    if (!yields)
        scrape(own, others, met->normal,
               impulse * moving->inverse_mass *
                   sqrtf((float)(moving->surface.friction * other->surface.friction)));
}

static void seek_if_shoved(step *work, uint32_t heavy_slot, uint32_t light_slot)
{
    uint32_t heavy = work->members[heavy_slot], light = work->members[light_slot];
    const simulation_state *now = &work->sim->now;

    if (heavy < work->moved_count && light < work->moved_count && work->obstacles[heavy].is_fast &&
        is_unstoppable(work, heavy) && outweighs(&now->bodies[heavy_slot], &now->bodies[light_slot]))
        work->obstacles[light].is_sought = true;
}

static void seek_for_shoved_bodies(step *work)
{
    const simulation_state *now = &work->sim->now;
    bool has_shover = false;

    for (uint32_t i = 0; i < work->moved_count; i++)
        has_shover |= work->obstacles[i].is_fast && is_unstoppable(work, i);

    for (uint32_t i = 0; has_shover && i < now->pair_count; i++) {
        seek_if_shoved(work, now->pairs[i].a, now->pairs[i].b);
        seek_if_shoved(work, now->pairs[i].b, now->pairs[i].a);
    }
}

/* Two that fly free keep their common centre on its way, and so their momentum about any point, if that takes
   no more than a nudge. */
static void share_setback(step *work, uint32_t member, uint32_t other, vec3f setback)
{
    const body *a = body_of_member(work, member), *b = body_of_member(work, other);
    vec3f nudge = scaledf(setback, (float)(a->mass / (a->mass + b->mass)));

    if ((work->ties[member] | work->ties[other]) & TIE_CONTACT ||
        lengthf(nudge) > lesserf(a->reach, b->reach) / 2)
        return;

    work->outcomes[member].shift = plusf(work->outcomes[member].shift, nudge);
    work->outcomes[other].shift = plusf(work->outcomes[other].shift, nudge);
}

/* Ends a member's own way at its obstacle, and takes it along for as long as that still moves. */
static void stop_at_obstacle(step *work, uint32_t member)
{
    obstacle *met = &work->obstacles[member];
    const body *moving = body_of_member(work, member);
    outcome *result = &work->outcomes[member];
    uint32_t other = work->members[met->slot];
    float others_share = other < work->moved_count ? work->obstacles[other].share : 1;
    vec3f carried = scaledf(met->shift, greaterf(others_share - met->share, 0));
    vec3f setback = minusf(scaledf(met->own_shift, 1 - met->share), carried);

    /* It was swept without turning. */
    result->shift = minusf(result->shift, setback);
    result->spin = spin_as_turned(&moving->inertia, result->rotation, result->spin, moving->at.rotation);
    result->rotation = moving->at.rotation;
    met->was_carried = lengthf(carried) > moving->reach / 2;

    if (met->share == 0)
        halt_against(work, member, met);

    bool is_free = other < work->problem.free_count;

    if (is_free && other < work->moved_count)
        share_setback(work, member, other, setback);

    if (is_free && work->island_of[other] == work->island_of[member]) {
        work->ties[member] |= TIE_STOP;
    } else {
        work->ties[member] |= TIE_DRIVE;

        if (is_free && met->share == 0)
            work->ties[other] |= TIE_DRIVE;
    }
}

/* Says whether it stopped any. */
static bool sweep_and_stop(step *work, uint32_t count)
{
    bool has_stopped = false;

    pool_run_ranges(work->problem.workers, sweep_members, work, count, SWEEPS_A_JOB, &work->sim->scratch);

    for (uint32_t i = 0; i < count; i++) {
        if (work->obstacles[i].share < 1) {
            stop_at_obstacle(work, i);
            has_stopped = true;
        }
    }

    return has_stopped;
}

bool stop_fast_bodies(step *work)
{
    uint32_t count =
        work->moved_count < work->problem.free_count ? work->moved_count : work->problem.free_count;

    seek_for_shoved_bodies(work);

    if (!sweep_and_stop(work, count))
        return false;

    /* Nothing is carried through a static body. */
    for (obstacle *met = work->obstacles; met < work->obstacles + count; met++)
        *met = (obstacle){.is_sought = met->was_carried, .was_carried = met->was_carried, .share = 1};

    sweep_and_stop(work, count);
    return true;
}
