/* What a simulation keeps from step to step. */

#ifndef PHYSICS_SIMULATION_STATE_H
#define PHYSICS_SIMULATION_STATE_H

#include "core/context.h"
#include "physics/broad/broad_phase.h"
#include "physics/simulation/inertia.h"
#include "physics/simulation/simulation.h"

/* Shapes that rest get contacts when they are this close. */
#define CONTACT_MARGIN 0.02F

/* What has happened to a body since pairs were last looked for. */
enum {
    MARK_BOX_MOVED = 1,
    MARK_DISTURBED = 2, /* what is near it must wake */
    MARK_RENEWED = 4,   /* its pairs are void */
};

typedef struct body {
    /* What each of its pairs reads comes first. */
    placement at;
    vec3f velocity, spin;
    shape *shape;        /* NULL in a free slot */
    ball outer;          /* the shape's */
    float turning_speed; /* the most that the spin gives any of its points */
    float reach;         /* contacts look this much further ahead at most; 0 if it is static */
    bool is_awake;       /* a kinematic body is while it moves, and a static one never */
    bool is_round, is_sphere;
    uint8_t kind, marks;

    aabb bounds; /* the shape's */
    aabb box;    /* in the broad phase: holds the body, and where it is going */
    collision_filter filter;
    uint32_t generation;
    uint32_t next; /* in the ring of its island while it sleeps, or in the list of free slots */
    float still_time;
    quaternion solved_rotation; /* at the start of the last step that it took part in */

    vec3f center; /* of mass, in the shape's space */
    float inverse_mass;
    inertia inertia;
    float drag, spin_drag;
    bool is_forced;
    double mass;
    body_surface surface;
    vec3 force, torque;
    uint64_t tag;
} body;

/* Two bodies whose boxes meet. B is the smaller. */
typedef struct pair {
    uint32_t a, b;

    /* The last test of their shapes, and the place of B's outer ball in A's space at the time. */
    pose tested_pose;
    float tested_margin; /* 0 before the first */
    separation_cache cache;

    uint16_t contact_count;
    uint8_t first_point_count;
    bool was_solved; /* in the last step */
    contact *contacts;
} pair;

typedef struct joint {
    bool is_used;
    uint32_t generation;
    joint_kind kind;
    uint32_t a, b;    /* a spring has its body twice */
    vec3f on_a, on_b; /* in the shapes' spaces */
    vec3 target;
    float length, frequency, most_acceleration;
    vec3f impulse;
} joint;

/* All that a snapshot holds. */
typedef struct simulation_state {
    vec3 gravity;
    double step;
    uint32_t substeps;
    bool never_sleeps;

    body *bodies;
    pair *pairs; /* in the order of pair_key */
    joint *joints;
    uint32_t body_count, pair_count, joint_count; /* free slots included */
    uint32_t body_capacity, pair_capacity, joint_capacity;

    uint64_t step_count;
    uint32_t free_body;
    uint32_t solved_count;
    bool has_marks;
    bool is_asleep; /* no body took part in the last step, and none has woken since */
} simulation_state;

struct simulation {
    simulation_state now;
    scree_context *context;
    broad_phase *broad;
    arena scratch;
};

/* Frees its arrays, and releases its shapes. */
void state_free(simulation_state *state);

/* Makes an array of the state large enough. `array_field` is the address of its pointer. */
scree_status state_reserve(simulation *sim, void *array_field, uint32_t *capacity, uint64_t count,
                           size_t item_size);

static inline uint64_t id_of_slot(uint32_t slot, uint32_t generation)
{
    return (uint64_t)generation << 32 | (slot + 1);
}

static inline uint32_t slot_of_id(uint64_t id)
{
    return (uint32_t)id - 1;
}

static inline body_id id_of_body(const simulation *sim, uint32_t slot)
{
    return id_of_slot(slot, sim->now.bodies[slot].generation);
}

static inline uint64_t pair_key(uint32_t a, uint32_t b)
{
    return a > b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

static inline vec3 center_of_body(const body *any)
{
    return placed_point(&any->at, any->center);
}

/* A bound on how fast any of its points moves. */
static inline float fastest_speed(const body *any)
{
    return lengthf(any->velocity) + lengthf(any->spin) * any->outer.radius;
}

/* Whether one body is hardly held up by another: it is kinematic, or over ten times as heavy. */
static inline bool outweighs(const body *heavy, const body *light)
{
    return light->kind == BODY_DYNAMIC && (heavy->kind == BODY_KINEMATIC || heavy->mass > 10 * light->mass);
}

/* An eighth of a turn in each substep. */
static inline double most_spin(const simulation_state *state)
{
    return RADIANS_PER_TURN / 8 * state->substeps / state->step;
}

static inline vec3f limited(vec3 v, double most)
{
    return narrow(dot(v, v) > most * most ? scaled(unit(v), most) : v);
}

/* Bodies */

/* Records an error and returns NULL if there is no such body. */
body *find_body(const simulation *sim, body_id id, scree_error *error);

/* Wakes a dynamic body, with all that fell asleep with it. */
void wake_body(simulation *sim, body *sleeper);

/* Keeps the speeds within their limits. */
void set_speeds(const simulation *sim, body *moving, vec3 velocity, vec3 spin);

/* The spin that an angular impulse gives a dynamic body. */
vec3 spin_from_moment(const body *pushed, vec3 moment);

/* Joints */

/* Wakes the bodies that are joined to this one, and destroys those joints if asked to. */
void disturb_joints(simulation *sim, uint32_t slot, bool destroy);

/* Boxes and pairs */

/* Around a shape as it moves along a path. */
scree_box bounds_of_sweep(const shape *any, const placement *from, vec3 path);

/* Gives a body a new box if it may leave its old one in the next step, and says whether it did. */
bool refit_box(const simulation *sim, body *moving, bool anyway);

/* Brings the list of pairs up to date with the bodies' marks, and clears those. */
scree_status find_pairs(simulation *sim);

/* Brings up to date the contacts of the pairs of one body, or for NO_INDEX of all that are awake,
   and then wakes what those touch. */
scree_status update_contacts(simulation *sim, uint32_t only);

/* Checks of arguments */

scree_status check_filter(collision_filter filter, scree_error *error);
scree_status check_vector(vec3 point, const char *name, scree_error *error);
scree_status read_placement(const placement *given, placement *checked, scree_error *error);
scree_status check_number(double value, double least, double most, const char *name, scree_error *error);

#endif
