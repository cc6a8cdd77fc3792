/* Our side of the fracture's cases. */

#ifndef BENCH_FRACTURE_RUNS_H
#define BENCH_FRACTURE_RUNS_H

#include "fracture/model.h"

/* A model that is ready to break, in a context of its own. */
typedef struct target {
    const fracture_model *model;
    scree_context *context;
    scree_solid *solid;
} target;

/* Sums over the pieces of one fracture. */
typedef struct debris {
    double volume, area, triangles;
    uint64_t hash;
} debris;

target target_create(const fracture_model *model, uint32_t threads);
void target_destroy(target *work);

/* These return milliseconds, and the first two are given a target. A fracture is timed from the solid and the
 * sites until its pieces are finished.
 */
double time_fracture(void *given);
double time_solid_creation(void *given);
double time_decomposition(target *work);
double time_brick_pattern(scree_vec3 size);

debris measure_debris(target *work);

/* The most that a new context holds while it loads the solid from a save and breaks it once. */
double measure_peak_bytes(const target *work);

#endif
