/* Bundles: contacts that share no free body, laid side by side for the vector kernels.
   Their width is the same on every instruction set, and so is the order in which a body is pushed. */

#ifndef PHYSICS_SOLVER_BUNDLE_H
#define PHYSICS_SOLVER_BUNDLE_H

#include "core/simd.h"
#include "physics/solver/problem.h"
#include "physics/solver/softness.h"

enum {
    BUNDLE_WIDTH = 16
};

typedef float bundled[BUNDLE_WIDTH];

typedef struct bundled_side {
    uint32_t body[BUNDLE_WIDTH];
    bundled inverse_mass, inverse_inertia[6];
    bundled arm[3]; /* to the centre of friction */
} bundled_side;

typedef struct bundled_point {
    bundled lever_a[3], lever_b[3]; /* each arm crossed with the normal */
    bundled separation, mass;
    bundled distance; /* from the centre of friction */
    bundled impulse, total_impulse;
    bundled approach_speed;
} bundled_point;

/* Lanes beyond the contacts repeat the first one's bodies, and are never written back. */
typedef struct bundle {
    bundled_side a, b;
    bundled normal[3], tangents[2][3];
    bundled slide_mass[3]; /* the symmetric 2 by 2 matrix */
    bundled least_slide_mass, twist_mass;
    bundled friction, restitution;
    bundled slide_impulse[2], twist_impulse;
    bundled_point points[]; /* as many as its fullest contact has */
} bundle;

typedef struct bundle_header {
    bundle *data;
    const uint32_t *members; /* among the problem's contacts */
    uint32_t count, point_count;
    bool can_bounce;
} bundle_header;

/* Region by region, and last the border: the contacts between regions. Those of one region are solved in
   order. Those of the border are in colours, whose bundles share no free body, so threads can take them at
   once. */
typedef struct bundling {
    bundle_header *bundles;
    uint32_t region_starts[MOST_REGIONS + 1];
    uint32_t *color_starts; /* and the end of the last */
    uint32_t bundle_count, color_count;
} bundling;

/* Colours the contacts and gives each bundle its room. */
scree_status bundle_contacts(const solver_problem *problem, arena *scratch, bundling *result);

typedef struct contact_pass {
    const solver_problem *problem;
    softness give;
    float substeps_a_second;
    bool ends_substep;
} contact_pass;

typedef void bundle_function(const contact_pass *pass, bundle_header *header);

DECLARE_KERNELS(bundle_function, bundle_prepare);
DECLARE_KERNELS(bundle_function, bundle_warm_up); /* applies the impulses that it starts with */
DECLARE_KERNELS(bundle_function, bundle_push);
DECLARE_KERNELS(bundle_function, bundle_bounce);

#endif
