/* Building a diagram, one cell at a time. */

#ifndef FRACTURE_PATTERN_ENVELOPE_H
#define FRACTURE_PATTERN_ENVELOPE_H

#include "fracture/pattern/diagram.h"

typedef struct envelope {
    diagram cells; /* only its functions, walls and vertices so far, some of which are free */
    arena *scratch;

    index_list free_vertices;
    index_list undercut; /* by the last cell */
    index_list fresh;    /* the vertices that the last cell made */
    LIST_OF(uint8_t) states;
} envelope;

/* The walls enclose the cube from -reach to reach. */
scree_status envelope_begin(envelope *builder, double reach, arena *scratch);

/* Appends a function, and does not yet give it its cell. */
scree_status envelope_add_function(envelope *builder, affine function);

/* Gives a function its cell, if it is the lowest anywhere. The search for that place starts at the vertex
   `near`, or among the fresh ones for NO_INDEX. */
scree_status envelope_insert(envelope *builder, uint32_t cell, uint32_t near);

bool envelope_has_vertex(const envelope *builder, uint32_t vertex);

/* The finished diagram, with all its arrays in `storage`. At least one cell must have been inserted. */
scree_status envelope_finish(envelope *builder, arena *storage, diagram *result);

#endif
