/* The scenes that the engine is measured on. Nothing in them sleeps. */

#ifndef BENCH_PHYSICS_SCENES_H
#define BENCH_PHYSICS_SCENES_H

#include "physics/peer.h"
#include "physics/simulation/simulation.h"

enum {
    PILE_HULLS = 2000,
    PILE_STEPS = 600,
    DRIFT_BODIES = 5000,
    DRIFT_STEPS = 300,
};

typedef struct bench_scene {
    simulation *sim;
    body_id *bodies; /* the dynamic ones */
    uint32_t count;
    body_id ground; /* 0 for none */
} bench_scene;

/* Hulls of random points in a metre's cube, in a block 10 wide and 20 high that collapses into a heap.
   Give its hulls to free. */
pile_plan plan_pile(void);
bench_scene pile_scene(const pile_plan *plan, uint32_t threads);

/* Such hulls without gravity, one to each 1,000 m³, at up to 5 m/s and 2 rad/s along each axis. */
bench_scene drift_scene(uint32_t count);

/* The same with sizes from 0.5 m to 64 m, in which each doubling has a third as many. */
bench_scene mixed_scene(uint32_t count);

/* Returns the mean of the steps' milliseconds. */
double time_steps(const bench_scene *scene, uint32_t steps);

body_info info_of_body(const bench_scene *scene, body_id id);
void bench_scene_destroy(bench_scene *scene);

#endif
