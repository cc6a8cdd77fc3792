/* What the stages of one step share. The bodies that take part are its members, and are numbered afresh. */

#ifndef PHYSICS_SIMULATION_MEMBERS_H
#define PHYSICS_SIMULATION_MEMBERS_H

#include "core/groups.h"
#include "physics/simulation/state.h"

/* Where a member ends the step. */
typedef struct outcome {
    vec3f shift; /* of its centre of mass */
    quaternion rotation;
    vec3f velocity, spin;
} outcome;

/* What a fast member meets first on its way. */
typedef struct obstacle {
    bool is_fast, is_sought; /* a slow member is swept too, if a fast one may shove it */
    bool was_carried;
    uint32_t slot;
    float share; /* of its shift; 1 if it meets nothing */
    vec3f normal;
    vec3f shift, own_shift; /* the obstacle's and the member's, as they were swept */
} obstacle;

/* What a member has to do with. */
enum {
    TIE_CONTACT = 1,
    TIE_GROUND = 2, /* a contact or a joint with a body that cannot be pushed, or a spring */
    TIE_MOVER = 4,  /* the same with one that moves */
    TIE_DRIVE = 8,  /* a force, drag, or an obstacle outside its island */
    TIE_STOP = 16,  /* an obstacle within its island */
};

typedef struct step {
    simulation *sim;
    uint32_t only; /* the slot of the one body to move, or NO_INDEX */

    uint32_t *slots;      /* by member: first those that can be pushed, then those that move, then the rest */
    uint32_t *members;    /* by slot, or NO_INDEX */
    uint32_t tied_count;  /* the first so many have contacts or joints */
    uint32_t moved_count; /* the first so many members take their outcomes */

    solver_problem problem;
    uint32_t region_starts[MOST_REGIONS + 1];
    uint32_t *joint_slots;
    uint8_t *ties;
    groups islands; /* of the members that can be pushed, each under its first */
    uint32_t *island_of;
    outcome *outcomes;
    obstacle *obstacles;
} step;

static inline body *body_of_member(const step *work, uint32_t member)
{
    return &work->sim->now.bodies[work->slots[member]];
}

enum {
    MEMBERS_AHEAD = 3
};

static inline void prefetch_member(const step *work, uint32_t member, uint32_t end)
{
    for (size_t at = 0; member < end && at < sizeof(body); at += CACHE_LINE_SIZE)
        PREFETCH((const char *)body_of_member(work, member) + at);
}

static inline bool is_loner(const step *work, uint32_t member)
{
    return member >= work->tied_count && member < work->problem.free_count;
}

solver_drive drive_of_body(const simulation_state *now, const body *any);

/* Chooses the members, and fills in the solver's problem and the islands. */
scree_status gather_problem(step *work);

/* Gives each island that floats free exactly the angular momentum that it had, and no more energy.
   It passes over those that lack any of `needed_ties`. */
void conserve_momentum(step *work, uint8_t needed_ties);

/* Whether contacts are not enough to stop a body. One that bounces or whirls may shift little in all, and yet
 * end beyond what it met. */
static inline bool may_tunnel(const step *work, const body *moving, vec3f shift, vec3f velocity)
{
    float travel = (lengthf(velocity) + moving->turning_speed) * work->problem.step;

    return greaterf(lengthf(shift), travel) > moving->reach / 2;
}

/* Cuts short the shifts that would take a body through another, and says whether there were any. */
bool stop_fast_bodies(step *work);

/* Puts to sleep the islands that have been still for long enough. */
void settle_islands(step *work);

/* How much a body may move, in metres a second, and count as still. */
#define STILL_SPEED 0.03F

#endif
