/* Triangulating the solid faces of a region. */

#ifndef POLYGON_TRIANGULATE_H
#define POLYGON_TRIANGULATE_H

#include "polygon/region.h"

typedef struct triangulation {
    grid_point *points; /* in ascending order */
    uint32_t *indices;  /* three for each triangle, counter-clockwise */
    label *labels;      /* one for each triangle */
    uint32_t point_count, triangle_count;
} triangulation;

/* Every edge that borders a solid face becomes an edge of a triangle, no vertex is added, and no triangle is
   flat. Edges with no solid beside them may be left out of the region; if not, their ends stay unused. */
scree_status triangulate(region area, arena *scratch, triangulation *result);

#endif
