/* The loops in which the surface meets the faces of one cell.

   A cell's nodes are the 27 points of a lattice of half steps, numbered x + 3 y + 9 z. Its samples are its
   corners, and on a seam also the middles of split edges and faces. */

#ifndef TERRAIN_MESHER_CONTOUR_H
#define TERRAIN_MESHER_CONTOUR_H

#include <stdint.h>

enum {
    NODE_COUNT = 27,
    MIDDLE_NODE = 13,
    MOST_CROSSINGS = 48, /* one on each edge of a cell whose faces are all split */
    MOST_LOOPS = MOST_CROSSINGS / 3,
};

static inline uint32_t node_stride(uint32_t axis)
{
    return axis == 2 ? 9 : 1 + 2 * axis;
}

static inline uint32_t node_coordinate(uint32_t node, uint32_t axis)
{
    return (axis == 2 ? node / 9 : axis == 1 ? node / 3 : node) % 3;
}

/* Corners are numbered x + 2 y + 4 z. */
static inline uint32_t node_of_corner(uint32_t corner)
{
    return 2 * (corner & 1) + 3 * (corner & 2) + 18 * (corner >> 2);
}

/* The edge from a node to the next sample along an axis. */
typedef struct crossing {
    uint8_t node, axis;
} crossing;

/* Loop i has the crossings from starts[i] up to starts[i + 1], counter-clockwise as the air sees them. */
typedef struct cell_loops {
    crossing crossings[MOST_CROSSINGS];
    uint8_t starts[MOST_LOOPS + 1];
    uint32_t count;
} cell_loops;

/* Both masks have a bit for each node. The edges of a split face must be split. */
void contour_cell(uint32_t sampled, uint32_t solid, cell_loops *loops);

#endif
