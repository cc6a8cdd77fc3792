/* Shapes that are made of one-sided triangles. They keep no neighbours: see collide/seams.c. */

#ifndef PHYSICS_SHAPE_MESH_SHAPE_H
#define PHYSICS_SHAPE_MESH_SHAPE_H

#include "mesh/mass.h"
#include "physics/shape/mesh_probes.h"

typedef struct mesh_source {
    const scree_mesh *mesh;
    vec3 offset; /* added to each position */
} mesh_source;

/* Without `mass` it has that of what it encloses, if it is closed. */
scree_status mesh_shape_create(const mesh_source *sources, uint32_t count, const mass_properties *mass,
                               arena *scratch, shape **made, scree_error *error);

/* The last steps of making one, which mesh_runs.c shares. The mass is zero unless the mesh has an inside. */
scree_status mesh_check_bounds(aabb bounds, scree_error *error);
mass_properties mesh_enclosed_mass(const mesh_shape *mesh, const mass_sums *sums);
void mesh_set_balls(mesh_shape *mesh);

#endif
