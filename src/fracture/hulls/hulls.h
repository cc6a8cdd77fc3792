/* A piece's colliders: the solid's convex parts, clipped by the cells that the piece came from
   (Müller, Chentanez and Kim 2013). All positions are from the solid's origin. */

#ifndef FRACTURE_HULLS_HULLS_H
#define FRACTURE_HULLS_HULLS_H

#include "mesh/surface.h"

#include <scree/fracture.h>

/* A solid's decomposition, in a form that is quick to clip. Jobs share it. */
typedef struct convex_parts convex_parts;

/* A convex cell, perhaps unbounded. */
typedef struct piece_cell {
    const scree_plane *planes; /* with unit normals that point out of it */
    uint32_t plane_count;
    scree_box bounds; /* around the piece's material in this cell */
    double volume;    /* of that material */
    bool is_shared;   /* other pieces have material in it too */
} piece_cell;

typedef struct piece_shape {
    const surface *skin;
    const piece_cell *cells; /* usually one; a remainder has many */
    uint32_t cell_count;
} piece_shape;

scree_status prepare_convex_parts(const scree_collider *decomposition, arena *memory,
                                  const convex_parts **parts);

/* Gives at least one hull, each with volume and with at most `most_vertices`, on the arena's heap. */
scree_status build_piece_collider(const convex_parts *parts, const piece_shape *piece, uint32_t most_vertices,
                                  arena *scratch, scree_collider **collider);

/* The same with the one hull of all of a skin. */
scree_status build_one_hull(const surface *skin, uint32_t most_vertices, arena *scratch,
                            scree_collider **collider);

#endif
