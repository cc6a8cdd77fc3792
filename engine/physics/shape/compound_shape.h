/* Shapes that are made of convex parts. */

#ifndef PHYSICS_SHAPE_COMPOUND_SHAPE_H
#define PHYSICS_SHAPE_COMPOUND_SHAPE_H

#include "mesh/mass.h"
#include "physics/shape/shape_tree.h"

enum {
    MOST_COMPOUND_PARTS = 1 << 20
};

typedef struct compound_shape {
    shape base;
    shape_tree tree;
    shape_part parts[]; /* by place */
} compound_shape;

static inline const compound_shape *as_compound(const shape *compound)
{
    return (const compound_shape *)compound;
}

/* Of one or more sound parts. Without `mass` it has the sum of theirs. NULL for want of memory. */
shape *compound_shape_create(const shape_part *parts, uint32_t count, const mass_properties *mass,
                             arena *scratch);

/* Adds a mass to a sum that starts zeroed, by the parallel axis theorem. */
void join_mass(mass_properties *sum, const mass_properties *added);

/* How far a convex shape reaches from a point of its own space. */
float convex_reach_from(const shape *convex, vec3f point);

#endif
