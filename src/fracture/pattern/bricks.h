/* The brick pattern. */

#ifndef FRACTURE_PATTERN_BRICKS_H
#define FRACTURE_PATTERN_BRICKS_H

#include "fracture/pattern/pattern.h"
#include "fracture/pattern/sampler.h"

/* Writes the sites and owners of `count` bricks. They run along X or Z, whichever is nearer to `axis`;
   for a zero axis, along the longer side. */
scree_status lay_bricks(sampler *space, vec3 axis, uint32_t count, scree_pattern *pattern, arena *scratch,
                        scree_error *error);

#endif
