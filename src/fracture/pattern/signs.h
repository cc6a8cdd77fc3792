/* The few signs from which all of a cut's topology follows. Each is tried in doubles against a bound on the
   error, and worked out in integers if that leaves doubt, so they never contradict each other. */

#ifndef FRACTURE_PATTERN_SIGNS_H
#define FRACTURE_PATTERN_SIGNS_H

#include "fracture/pattern/diagram.h"

/* Rounds a function onto the lattice that makes gaps exact, and raises it by the tiny amount of its cell. */
affine settle_function(affine function, uint32_t cell);

/* The most by which a gap's value at this point can be off. */
static inline double gap_error_at(vec3 point)
{
    return 0x1p-48 * (1 + taxicab_norm(point));
}

bool exactly_beyond(const diagram *cells, uint32_t own, uint32_t other, vec3 point);

/* Whether the point lies beyond a side of a cell, given the gap's value there. */
static inline bool is_beyond(const diagram *cells, uint32_t own, const diagram_side *side, vec3 point,
                             double gap)
{
    return fabs(gap) > gap_error_at(point) ? gap < 0 : exactly_beyond(cells, own, side->neighbor, point);
}

/* For a line that starts within two sides of a cell and ends beyond both: whether it meets `first` first. */
bool leaves_earlier(const diagram *cells, uint32_t own, const diagram_side *first, const diagram_side *second,
                    vec3 from, vec3 to);

/* Whether the vertex lies on the side of the triangle's plane from which that runs counter-clockwise. */
bool is_above_triangle(const diagram *cells, const diagram_vertex *vertex, const vec3 corners[3]);

/* Whether a cell's function is lower at the vertex than those that meet there. */
bool undercuts_vertex(const diagram *cells, uint32_t cell, const diagram_vertex *vertex);

/* Sets the position and its error from the vertex's cells. */
void place_vertex(const diagram *cells, diagram_vertex *vertex);

#endif
