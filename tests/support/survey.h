/* Measures of a mesh, worked out here without any help from the library. */

#ifndef SUPPORT_SURVEY_H
#define SUPPORT_SURVEY_H

#include "core/vector.h"

#include <scree/scree.h>

/* Vertices at equal positions count as one point. */
typedef struct mesh_survey {
    scree_mesh_data data;
    uint32_t points;
    uint32_t open_edges;      /* along which more triangles run one way than the other */
    uint32_t branching_edges; /* with more than two triangles */
    uint32_t flat_triangles;  /* of no area */
    uint32_t lumps, cavities; /* connected surfaces of positive volume, and the others */

    double volume, area;
    vec3 center;       /* from the origin */
    double inertia[9]; /* about the centre */
    scree_box bounds;  /* from the origin */
} mesh_survey;

/* It is valid for as long as the mesh is. */
mesh_survey survey_mesh(const scree_mesh *mesh);

/* From the mesh's origin. */
vec3 mesh_corner(const scree_mesh_data *mesh, uint32_t triangle, uint32_t corner);
vec3 mesh_area_vector(const scree_mesh_data *mesh, uint32_t triangle);
vec3 mesh_normal(const scree_mesh_data *mesh, uint32_t vertex);

/* The generalised winding number, of any mesh, about a point that is given from its origin. */
double mesh_winding(const scree_mesh_data *mesh, vec3 point);

/* The same for a closed mesh, and much quicker. */
int closed_mesh_winding(const mesh_survey *survey, vec3 point);

#endif
