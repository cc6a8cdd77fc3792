/* The nearest hits of seeded rays, which start in the air within a level's bounds. They go in any direction,
 * so that many miss, or are aimed at random brushes. */

#ifndef BENCH_CSG_RAYS_H
#define BENCH_CSG_RAYS_H

#include "harness.h"

#include <scree/scree.h>

/* Microseconds for a ray, against a loop over the bounds of all brushes. Checks that the hits are the same.
 */
bench_case compare_rays(const scree_world *level, bool are_aimed);

#endif
