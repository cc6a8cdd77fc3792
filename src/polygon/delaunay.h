/* A triangulation in half-edges, which can be refined and flipped toward Delaunay's within its borders. */

#ifndef POLYGON_DELAUNAY_H
#define POLYGON_DELAUNAY_H

#include "polygon/region.h"

typedef struct half_edge {
    uint32_t vertex;      /* where it starts */
    uint32_t next, prior; /* around its face */
    uint32_t twin;        /* NO_INDEX on a border */
    uint32_t triangle;
    label face;
} half_edge;

typedef struct delaunay {
    arena *scratch;
    const grid_point *points;
    LIST_OF(half_edge) halves; /* three for each triangle, but not side by side */
} delaunay;

/* A half-edge, under a key to sort it by. */
typedef struct keyed_half {
    uint64_t key;
    uint32_t half;
} keyed_half;

static inline bool half_precedes(const keyed_half *a, const keyed_half *b)
{
    return a->key < b->key;
}

DEFINE_SORT(sort_halves, keyed_half, half_precedes)

static inline grid_point start_of(const delaunay *mesh, uint32_t half)
{
    return mesh->points[mesh->halves.items[half].vertex];
}

static inline grid_point end_of(const delaunay *mesh, uint32_t half)
{
    return start_of(mesh, mesh->halves.items[half].next);
}

scree_status delaunay_add_triangle(delaunay *mesh, const uint32_t corners[3], label face);

/* Once all triangles are added: joins those that share an edge and a label. */
scree_status delaunay_pair_twins(delaunay *mesh);

/* Leaves alone any triangle that is flat or runs clockwise. */
scree_status delaunay_flip(delaunay *mesh);

/* Makes three triangles of the one that has this half-edge, around a new vertex. */
scree_status delaunay_split(delaunay *mesh, uint32_t half, uint32_t vertex);

/* Gives the corners of a half-edge's triangle, and says whether it is the lowest of that triangle's three. */
bool delaunay_first_of_triangle(const delaunay *mesh, uint32_t half, uint32_t corners[3]);

#endif
