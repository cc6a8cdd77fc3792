/* Rigid bodies, in metres, kilograms and seconds.

   The same calls give the same bits on any thread count and instruction set. A call with a bad argument
   changes nothing. One thread drives a simulation; those that take it as const may run beside each other. */

#ifndef PHYSICS_SIMULATION_SIMULATION_H
#define PHYSICS_SIMULATION_SIMULATION_H

#include "physics/shape/shape.h"

typedef struct simulation simulation;
typedef struct simulation_snapshot simulation_snapshot;

/* Never 0. Once its body or joint is destroyed, an id is an error to use. Restoring a snapshot rewinds the
   ids too, so that a replay gives the same ones: forget those that were made since. */
typedef uint64_t body_id;
typedef uint64_t joint_id;

#define MOST_SPEED 1e4     /* m/s */
#define MOST_DISTANCE 1e10 /* from the origin, along each axis */

/* Within these, squares of impulses stay in the range of floats. */
#define LEAST_MASS 1e-9
#define MOST_MASS 1e14

typedef struct simulation_desc {
    vec3 gravity;
    double step;       /* seconds; 0 for 1/60 */
    uint32_t substeps; /* 0 for 4 */
    bool never_sleeps;
} simulation_desc;

typedef struct simulation_info {
    double step;
    vec3 gravity;
    uint64_t step_count; /* those of one body alone included */
    uint32_t body_count, awake_count;
    uint32_t pair_count;     /* of bodies whose boxes meet */
    uint32_t manifold_count; /* that the last step solved */
} simulation_info;

/* `desc` may be NULL. It uses the context's memory and threads. Returns NULL on failure. */
simulation *simulation_create(scree_context *context, const simulation_desc *desc, scree_error *error);
void simulation_destroy(simulation *sim);
simulation_info simulation_get_info(const simulation *sim);

/* Moves on by one fixed step. It fails only for want of memory, and then no body has moved. */
scree_status simulation_step(simulation *sim, scree_error *error);

/* Steps one body, for prediction. The others push back with their own mass and speed, but stay as they are.
 */
scree_status simulation_step_alone(simulation *sim, body_id id, scree_error *error);

/* Bodies */

typedef enum body_kind {
    BODY_DYNAMIC,
    BODY_STATIC,
    BODY_KINEMATIC, /* keeps the speed that it is given, and pushes dynamic bodies */
} body_kind;

typedef struct body_state {
    placement at;  /* of the shape's origin. A rotation that is given may have any length, and zero is none */
    vec3 velocity; /* of the centre of mass */
    vec3 spin;     /* radians a second, about the world's axes */
} body_state;

/* Zeroed meets everything. Two meet unless either ignores the other's layer, or they share a group. */
typedef struct collision_filter {
    uint32_t layer;          /* 0 to 31 */
    uint32_t ignored_layers; /* a bit for each */
    uint32_t group;          /* 0 for none */
} collision_filter;

static inline bool filters_meet(const collision_filter *a, const collision_filter *b)
{
    bool is_ignored = (a->ignored_layers >> b->layer | b->ignored_layers >> a->layer) & 1;

    return !is_ignored && (a->group == 0 || a->group != b->group);
}

/* A contact takes the geometric mean of the two frictions, and the greater restitution. */
typedef struct body_surface {
    double friction;
    double restitution; /* 0 to 1; nothing bounces that arrives at under 0.5 m/s */
} body_surface;

typedef struct body_desc {
    body_kind kind;
    shape *shape; /* the body retains it */
    body_state state;
    double mass, density;        /* a dynamic body needs one of them; the mass wins */
    const body_surface *surface; /* NULL for a friction of 0.6 and no bounce */
    double drag, spin_drag;      /* the shares of its speeds that it loses in a second */
    collision_filter filter;
    uint64_t tag; /* yours */
} body_desc;

typedef struct body_info {
    body_kind kind;
    shape *shape;
    body_state state;
    vec3 center;           /* of mass */
    double mass;           /* 0 unless it is dynamic, as are the next two */
    vec3 angular_momentum; /* about the centre */
    double kinetic_energy;
    body_surface surface;
    collision_filter filter;
    uint64_t tag;
    bool is_awake;
} body_info;

/* Returns 0 on failure. */
body_id body_create(simulation *sim, const body_desc *desc, scree_error *error);

/* Its joints go with it. Like all changes to a body, this wakes what touched it. Accepts any id. */
void body_destroy(simulation *sim, body_id id);

/* False for an id that has no body. */
bool body_get_info(const simulation *sim, body_id id, body_info *info);

scree_status body_set_state(simulation *sim, body_id id, const body_state *state, scree_error *error);
scree_status body_set_filter(simulation *sim, body_id id, collision_filter filter, scree_error *error);

/* The origin stays where it is, each point keeps its velocity, and a dynamic body keeps its density. */
scree_status body_set_shape(simulation *sim, body_id id, shape *replacement, scree_error *error);

/* A force or a torque acts through the next step, and an impulse at once. `at` is a point in the world, or
   NULL for the centre of mass. They move dynamic bodies only. */
scree_status body_add_force(simulation *sim, body_id id, vec3 force, const vec3 *at, scree_error *error);
scree_status body_add_torque(simulation *sim, body_id id, vec3 torque, scree_error *error);
scree_status body_add_impulse(simulation *sim, body_id id, vec3 impulse, const vec3 *at, scree_error *error);

/* The velocity of the body's material at a point in the world. */
static inline vec3 velocity_at(const body_info *info, vec3 point)
{
    return plus(info->state.velocity, cross(info->state.spin, minus(point, info->center)));
}

/* Steps through all bodies. Start with 0; it returns 0 after the last. */
body_id simulation_next_body(const simulation *sim, body_id after);

/* Joints. Their points are given in the world, and then stay with their bodies. */

/* A rope: it pulls when it is taut, and never pushes. */
typedef struct tether_desc {
    body_id a, b;
    vec3 on_a, on_b;
    double length; /* 0 for the distance between the two points */
} tether_desc;

/* Pulls a point of a body to a target without overshooting, for dragging with the mouse. */
typedef struct spring_desc {
    body_id body;
    vec3 at;                  /* the point, and the first target */
    double frequency;         /* hertz; 0 for 5 */
    double most_acceleration; /* m/s²; 0 for 500 */
} spring_desc;

typedef struct joint_info {
    vec3 ends[2]; /* the second of a spring is its target */
    double length;
    double force; /* in the last step */
} joint_info;

/* Both return 0 on failure. */
joint_id tether_create(simulation *sim, const tether_desc *desc, scree_error *error);
joint_id spring_create(simulation *sim, const spring_desc *desc, scree_error *error);

scree_status spring_set_target(simulation *sim, joint_id id, vec3 target, scree_error *error);

/* As for bodies. */
bool joint_get_info(const simulation *sim, joint_id id, joint_info *info);
void joint_destroy(simulation *sim, joint_id id);

/* Contacts */

/* Two bodies that pushed each other in the last step. */
typedef struct contact_event {
    body_id a, b;
    vec3 on_a, on_b;       /* the centre of pressure on each surface, where that is now */
    vec3 point;            /* halfway between those */
    vec3 arm_a, arm_b;     /* to them from the centres of mass, as they were turned when it acted */
    vec3 normal;           /* from a to b, likewise */
    double impulse;        /* along the normal, over the whole step and with the bounce */
    double approach_speed; /* at the start of the step */
    bool is_new;           /* they did not push each other in the step before */
} contact_event;

/* Gives each in turn, then false. Start `cursor` at 0. Bodies may be made, changed and destroyed in between,
   which ends the events of those that changed. */
bool simulation_next_contact(const simulation *sim, uint32_t *cursor, contact_event *event);

/* Queries. A filter meets bodies as a body's would, and may be NULL. On a bad argument they find nothing. */

typedef struct body_hit {
    body_id body;
    double share; /* of the path. It is 0, with a zero normal, for what starts inside */
    vec3 point, normal;
    uint32_t part; /* the triangle of a mesh, or the part of a compound */
} body_hit;

/* The first body on the way from `from` to `from + path`. */
bool simulation_cast_ray(const simulation *sim, vec3 from, vec3 path, const collision_filter *filter,
                         body_hit *hit, scree_error *error);
bool simulation_cast_shape(const simulation *sim, const shape *moving, const placement *from, vec3 path,
                           const collision_filter *filter, body_hit *hit, scree_error *error);

/* Counts the bodies that a shape overlaps, and writes the ids of the first `capacity`, in the order of
   simulation_next_body. */
uint32_t simulation_overlap(const simulation *sim, const shape *probe, const placement *at,
                            const collision_filter *filter, body_id *bodies, uint32_t capacity,
                            scree_error *error);

/* State */

/* Of all bodies' places and speeds. */
uint64_t simulation_hash(const simulation *sim);

/* A snapshot holds everything, contacts too, so a restored simulation goes on bit for bit as the saved one
   did. It shares the shapes, and may be restored any number of times, into any simulation of its context. */
simulation_snapshot *simulation_save(const simulation *sim, scree_error *error);
scree_status simulation_restore(simulation *sim, const simulation_snapshot *snapshot, scree_error *error);
void simulation_snapshot_destroy(simulation_snapshot *snapshot);

#endif
