/* The fracture's workload: a public model, and seeded sites that are spread evenly inside it. */

#ifndef BENCH_FRACTURE_MODEL_H
#define BENCH_FRACTURE_MODEL_H

#include "peer_process.h"

#include <scree/scree.h>

#define SPOT "keenan-crane-spot/spot_triangulated.obj"
#define NEFERTITI "odedstein-meshes/nefertiti-lowres.obj"

typedef struct fracture_model {
    scree_mesh *mesh;
    scree_mesh_data data;
    scree_vec3 *sites; /* from the mesh's origin */
    uint32_t site_count;
} fracture_model;

fracture_model model_create(const char *file, uint32_t site_count);

/* Makes 16 triangles of each, and ripples space a little, so that they do not lie in one plane. */
void model_refine(fracture_model *model);

/* Sends the workload to a script, which reads it with model.js. */
void model_send(const fracture_model *model, peer_process *peer);

void model_destroy(fracture_model *model);

#endif
