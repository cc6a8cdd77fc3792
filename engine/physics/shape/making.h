/* What the makers of all kinds of shape share. */

#ifndef PHYSICS_SHAPE_MAKING_H
#define PHYSICS_SHAPE_MAKING_H

#include "mesh/mass.h"
#include "physics/shape/shape.h"

/* One zeroed heap block of `size` bytes that begins with a shape, which has one reference. NULL on failure.
 */
shape *shape_allocate(heap *memory, shape_kind kind, uint64_t size);

void shape_set_mass(shape *made, const mass_properties *mass);

/* In metres. Between these, the fifth power that an inertia has is far from the ends of a double's range. */
#define LEAST_SHAPE_SIZE 1e-6
#define MOST_SHAPE_SIZE 1e9

/* SCREE_OK, or an error that names a size outside those limits. */
scree_status shape_check_size(double size, const char *name, scree_error *error);

#endif
