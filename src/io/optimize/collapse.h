/* One round of edge collapses. */

#ifndef IO_OPTIMIZE_COLLAPSE_H
#define IO_OPTIMIZE_COLLAPSE_H

#include "io/optimize/surface.h"

/* Errors are distances. */
typedef struct collapse_goal {
    uint32_t triangle_count;
    double max_error;
} collapse_goal;

/* Both change the triangles in place, and give the error. This one may leave faults. */
scree_status collapse_freely(indexed_surface *surface, collapse_goal goal, double *error, arena *scratch);

/* This one leaves no new fault. The triangles at a kept point stay as they are, and it keeps more points. */
scree_status collapse_soundly(indexed_surface *surface, collapse_goal goal, bool *is_kept, double *error,
                              arena *scratch);

/* Adds the faulty points to the kept ones, and returns whether any is new. */
bool keep_faulty_points(bool *is_kept, const bool *is_faulty, uint32_t point_count);

#endif
