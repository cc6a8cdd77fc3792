/* A level's chunks, as a feed gives them, welded by position and measured without the library's help. */

#ifndef SUPPORT_BRUSH_WELDED_H
#define SUPPORT_BRUSH_WELDED_H

#include "support/mirror.h"
#include "support/survey.h"

typedef struct level_triangle {
    vec3 corners[3], normals[3];
    scree_vec2 uvs[3];
    uint32_t material;
    bool is_liquid;
} level_triangle;

/* Give `items` to free. */
typedef struct level_triangles {
    level_triangle *items;
    uint32_t count;
} level_triangles;

typedef struct level_survey {
    /* Of the solid's surface. The volume is less than 0 where it is dug out of a solid void. */
    uint32_t open_edges, lumps, cavities;
    double volume, area;

    /* Of all surfaces. Rounding may give a sound level some of the three faults, unless it is on a grid. */
    uint32_t triangle_count;
    uint32_t t_junctions;       /* pairs of a triangle's side and a vertex within it */
    uint32_t flat_triangles;    /* of no area */
    uint32_t doubled_triangles; /* with the corners of another, whichever way they face */
    double liquid_area;
    uint64_t hash; /* of the triangles and their attributes, in any order */
} level_survey;

/* The mirror must be up to date. */
level_triangles triangles_in_mirror(const mirror *copy);
level_triangles triangles_of(scree_world *level);

/* Reads on, and checks that the mirror then holds the level's own meshes, and all of them. */
void assert_level_mirror_catches_up(mirror *copy);

vec3 triangle_area_vector(const level_triangle *triangle);

/* The surface of the solid as one mesh, to release. */
scree_mesh *solid_surface(level_triangles triangles);

level_survey survey_triangles(level_triangles triangles);
level_survey survey_level(scree_world *level);

/* The survey's hash alone, which is much quicker. */
uint64_t triangle_hash_of(scree_world *level);

#endif
