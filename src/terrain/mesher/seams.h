/* The surface in the cells that have a split edge. */

#ifndef TERRAIN_MESHER_SEAMS_H
#define TERRAIN_MESHER_SEAMS_H

#include "terrain/mesher/borders.h"

/* A vertex of a loop: its number among those of a split place, or else the key of a whole edge. */
typedef struct loop_vertex {
    uint32_t place; /* MIDDLE_NODE for a whole edge */
    uint32_t id;
} loop_vertex;

/* It makes one more vertex, and a triangle for each of its own. */
typedef struct seam_loop {
    uint8_t cell[3];
    uint8_t size;
} seam_loop;

typedef struct chunk_seams {
    chunk_borders borders;
    uint16_t *numbers[NODE_COUNT]; /* of each split place's vertices, by edge and from 1 */

    LIST_OF(seam_loop) loops;
    LIST_OF(loop_vertex) vertices; /* of one loop after another */
} chunk_seams;

/* Finds the loops, and the keys of the split places. The borders are read, and the rest is zeroed. */
scree_status trace_seams(chunk_seams *seams, const crossed_edges *whole_edges, arena *scratch);

/* Fills in the mesh's last vertices and last triangles. The vertices on all edges are in place. */
void fan_seams(const chunk_seams *seams, const crossed_edges *whole_edges, scree_mesh *mesh);

#endif
