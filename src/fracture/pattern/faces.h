/* Reading a diagram's faces off its vertices. */

#ifndef FRACTURE_PATTERN_FACES_H
#define FRACTURE_PATTERN_FACES_H

#include "core/error.h"
#include "fracture/pattern/diagram.h"

/* Where among four values one stands. It must be there. */
static inline int place_of(const uint32_t values[4], uint32_t value)
{
    return (values[1] == value) + 2 * (values[2] == value) + 3 * (values[3] == value);
}

/* Taking three of a vertex's cells from this leaves the fourth. */
static inline uint32_t cell_sum(const diagram_vertex *vertex)
{
    return vertex->cells[0] + vertex->cells[1] + vertex->cells[2] + vertex->cells[3];
}

/* Fills in all of a diagram that comes after its vertices. */
scree_status find_diagram_faces(diagram *cells, arena *scratch, arena *storage);

#endif
