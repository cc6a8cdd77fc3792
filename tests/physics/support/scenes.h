/* Setting up and running simulations. Each function fails the running test on any error. */

#ifndef PHYSICS_SUPPORT_SCENES_H
#define PHYSICS_SUPPORT_SCENES_H

#include "core/random.h"
#include "physics/simulation/simulation.h"
#include "support/test.h"

#define GRAVITY 9.81
#define STEPS_A_SECOND 60
#define STEP (1.0 / STEPS_A_SECOND)

#define IN_SPACE ((simulation_desc){0})
#define ON_EARTH ((simulation_desc){.gravity = {0, -GRAVITY, 0}})
#define RESTLESS_ON_EARTH ((simulation_desc){.gravity = {0, -GRAVITY, 0}, .never_sleeps = true})

#define assert_vector_near(actual, expected, tolerance) \
    assert_near(length_of(minus(actual, expected)), 0, tolerance)

typedef struct rig {
    scree_context *context;
    simulation *sim;
} rig;

/* The first runs on one thread. */
rig open_rig(simulation_desc desc);
rig open_rig_with(scree_context_desc context_desc, simulation_desc desc);
void close_rig(rig *scene);

typedef enum specimen {
    SPECIMEN_SPHERE,
    SPECIMEN_CAPSULE,
    SPECIMEN_BOX,
    SPECIMEN_HULL,
    SPECIMEN_COMPOUND,
    SPECIMEN_MESH,
    SPECIMEN_COUNT,
} specimen;

/* About a metre across, and within 0.9 of its origin. */
shape *random_specimen(const rig *scene, specimen kind, random_stream *stream);
shape *sphere_shape(const rig *scene, double radius);
shape *cuboid_shape(const rig *scene, vec3 half_size);
shape *cuboid_mesh_shape(const rig *scene, vec3 half_size);
shape *shard_shape(const rig *scene, vec3 half_size, random_stream *stream);

vec3 random_offset(random_stream *stream, double most_on_each_axis);
quaternion random_attitude(random_stream *stream);

/* Uses the shape up. A body without a mass has a density of 1,000. */
body_id put_body(const rig *scene, body_desc desc);
body_id put_ball(const rig *scene, vec3 at, vec3 velocity); /* 1 m across, of 1 kg */
body_id put_crate(const rig *scene, vec3 at);               /* a cube of 1 m and 1 kg */
body_id put_ground(const rig *scene, vec3 top);             /* 200 m wide */

/* Specimens of the kinds below `kind_count` in turn, in layers of `width` by `width`. */
void put_heap(const rig *scene, vec3 foot, uint32_t count, uint32_t width, specimen kind_count,
              uint64_t seed);

joint_id put_tether(const rig *scene, tether_desc desc);

void run_steps(const rig *scene, uint32_t count);
void run_seconds(const rig *scene, double seconds);

body_info body_of(const rig *scene, body_id id);
joint_info joint_of(const rig *scene, joint_id id);

/* In the last step, turned to run from a to b. `event` may be NULL. */
bool find_contact(const rig *scene, body_id a, body_id b, contact_event *event);
uint32_t count_contacts(const rig *scene);

/* Of all dynamic bodies. */
typedef struct totals {
    double mass, kinetic_energy;
    double mean_speed;
    vec3 center, momentum;
    vec3 angular_momentum; /* about the centre */
} totals;

totals totals_of(const rig *scene);

#endif
