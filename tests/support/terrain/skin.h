/* Meshes welded by their exact world positions, and measured without the library's help. */

#ifndef SUPPORT_TERRAIN_SKIN_H
#define SUPPORT_TERRAIN_SKIN_H

#include "support/mirror.h"
#include "support/survey.h"

typedef struct skin_options {
    vec3 shift; /* taken from each position first, so that skins far apart can be compared */

    /* If there are any, an open edge counts only if it lies within the radius of one of them. */
    const scree_viewer *viewers;
    uint32_t viewer_count;
} skin_options;

typedef struct skin_survey {
    uint32_t triangle_count, point_count;
    uint32_t open_edges;      /* with no edge that runs back along them */
    uint32_t branching_edges; /* that run the same way as another */
    uint32_t pinched_points;  /* with no open edge, but more than one fan of triangles */
    uint32_t flat_triangles;  /* of no area */
    vec3 fault;               /* a point at one of those four */

    double area, volume; /* the volume means something only if no edge is open */
    uint64_t hash;       /* of positions, normals and materials, whatever the order and the chunks */
} skin_survey;

/* `options` may be NULL, and so may any of the meshes. */
skin_survey survey_skin(scree_mesh *const *meshes, uint32_t count, const skin_options *options);

/* Of the meshes that the mirror holds now. */
skin_survey survey_mirror(const mirror *copy, const skin_options *options);

/* Of what a new feed for drawing delivers. */
skin_survey survey_world(scree_world *world, const skin_options *options);

/* The survey's hash alone, which is much quicker. */
uint64_t skin_hash_of(scree_world *world);

/* Fails the running test if the skin has any of the four faults, and otherwise gives it back. */
#define assert_sound_skin(survey) check_skin(survey, __FILE__, __LINE__)
skin_survey check_skin(skin_survey survey, const char *file, int line);

#endif
