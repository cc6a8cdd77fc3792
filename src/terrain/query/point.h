/* Whether a point lies inside the ground's mesh at full detail. */

#ifndef TERRAIN_QUERY_POINT_H
#define TERRAIN_QUERY_POINT_H

#include "core/vector.h"
#include "terrain/store/ground.h"

/* In cells. A point that is nearer than this to the surface may count as on either side. */
#define SURFACE_DOUBT 0x1p-39

/* The material is that of the nearest solid corner of the point's cell. */
scree_status ground_at_point(const ground *source, vec3 point, arena *scratch, scree_sample *sample);

#endif
