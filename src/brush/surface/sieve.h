/* Finding quickly, in floats, the few spots of a face that may lie within an edge. */

#ifndef BRUSH_SURFACE_SIEVE_H
#define BRUSH_SURFACE_SIEVE_H

#include "brush/surface/spots.h"

/* The spots near one face, in the two coordinates along which it is widest. If they are many, they are
   grouped in strips by the first. */
typedef struct sieve {
    const spot_set *spots;
    int across, up;
    float *across_values, *up_values;
    uint32_t *members;
    uint32_t count;

    uint32_t strip_count, *strip_starts;
    float strip_origin, strip_scale;
    float slack; /* more than a coordinate's rounding */

    uint32_t *unsorted;
} sieve;

/* One serves all the faces of a patch in turn. */
scree_status sieve_create(sieve *made, const spot_set *spots, arena *scratch);

/* The bounds are around the rounded points of the face. */
void sieve_fill(sieve *filled, const exact_plane *plane, const aabb *bounds);

/* Writes at least the spots that lie within the edge between two others, and returns how many. */
uint32_t sieve_find(const sieve *filled, uint32_t from, uint32_t to, uint32_t *found);

#endif
