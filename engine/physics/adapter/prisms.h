/* A map's flat hulls as a shape. */

#ifndef PHYSICS_ADAPTER_PRISMS_H
#define PHYSICS_ADAPTER_PRISMS_H

#include "physics/shape/shape.h"

/* Each hull reaches half of `depth` to either side of z = 0. The shape has the collider's origin as its own.
   Returns NULL on failure. */
shape *shape_create_prisms(scree_context *context, const scree_collider *collider, double depth,
                           scree_error *error);

#endif
