/* Mass properties, for density 1. */

#ifndef MESH_MASS_H
#define MESH_MASS_H

#include "core/vector.h"

#include <scree/mesh.h>

typedef struct mass_properties {
    double volume;
    scree_vec3 center; /* in world space */
    double inertia[9]; /* about the centre, row by row */
} mass_properties;

/* Of a mesh in the plane z = 0, taken as a plate of unit thickness whose mass lies in that plane. */
mass_properties mass_of_plate(const scree_mesh *mesh);

/* Of the inside of a closed mesh. */
mass_properties mass_of_solid(vec3 origin, const vec3f *positions, const uint32_t *indices,
                              uint32_t triangle_count);

/* The same for meshes that are closed only together. Zeroed is empty. */
typedef struct mass_sums {
    bool has_apex;
    vec3 origin, apex;
    double six_volumes;
    vec3 first, squares, products; /* of x, y, z; of x², y², z²; of yz, zx, xy */
} mass_sums;

void add_to_mass(mass_sums *sums, vec3 origin, const vec3f *positions, const uint32_t *indices,
                 uint32_t triangle_count);
mass_properties mass_of_sums(const mass_sums *sums);

#endif
