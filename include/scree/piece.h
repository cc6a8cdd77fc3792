/* Colliders and loose pieces, in a form that any physics engine can take as it is.
   Both are immutable, and safe to read and release on any thread. */

#ifndef SCREE_PIECE_H
#define SCREE_PIECE_H

#include "mesh.h"

SCREE_BEGIN_DECLARATIONS

typedef struct scree_collider scree_collider;
typedef struct scree_piece scree_piece;

/* A convex part. From a map it is a counter-clockwise polygon of 3 to 8 points, and has no triangles.
   Otherwise its points are its corners, and its triangles enclose it. Never grows. */
typedef struct scree_hull {
    uint32_t first_point;
    uint32_t point_count;
    uint32_t material;
    uint32_t first_triangle;
    uint32_t triangle_count;
} scree_hull;

/* A stretch of a map's outline, with the solid on its left.
   A loop closes from its last point to its first. Any other chain begins and ends with a ghost vertex:
   the outline's next point beyond the seam, which smooths collisions but has no edge in this chain.
   Every chain has four points or more, as Box2D requires, so a triangle comes as a chain with ghosts.
   Never grows. */
typedef struct scree_chain {
    uint32_t first_point;
    uint32_t point_count; /* ghosts included */
    bool is_loop;
} scree_chain;

/* The arrays of a collider, valid for as long as the collider is. */
typedef struct scree_collider_data {
    scree_vec3 origin; /* a point lies at origin + point */
    uint32_t point_count, hull_count, chain_count, triangle_count;
    const float *points; /* x, y, z for each */
    const scree_hull *hulls;
    const scree_chain *chains;
    const uint16_t *edge_materials; /* for each point of a chain, that of the edge that leaves it */
    const uint8_t *triangles;       /* three corners for each, counted from the hull's first point */
} scree_collider_data;

/* Where a piece touches another of the same fracture. Both have the bond, with opposite normals.
   Never grows. */
typedef struct scree_bond {
    uint32_t neighbor; /* its index among the pieces */
    double area;
    scree_vec3 normal; /* the mean, of length 1, out of this piece; zero if the faces cancel out */
    scree_vec3 center; /* of the shared area, in world space */
} scree_bond;

/* Valid for as long as the piece is. Mass properties are for density 1. A map's piece is a plate one unit
   thick whose mass lies in its plane: the volume is its area, and inertia[8] is the moment that a 2D engine
   wants. */
typedef struct scree_piece_data {
    scree_mesh *mesh;               /* the piece's own; retain it to keep it longer */
    const scree_collider *collider; /* hulls, from the same origin as the mesh; NULL if it has none */
    double volume;
    scree_vec3 center; /* of mass, in world space */
    double inertia[9]; /* the tensor about the centre, row by row */

    /* For the pieces of a fracture. */
    const scree_bond *bonds; /* in ascending order of neighbour */
    uint32_t bond_count;
    uint32_t cell;     /* of the pattern: the one that gave the most volume */
    bool is_remainder; /* it is what did not break off */
} scree_piece_data;

SCREE_API scree_status scree_collider_get_data(const scree_collider *collider, scree_collider_data *data,
                                               scree_error *error);

/* Only for one from scree_collider_create: a piece's collider goes with the piece. */
SCREE_API void scree_collider_destroy(scree_collider *collider);

SCREE_API scree_status scree_piece_get_data(const scree_piece *piece, scree_piece_data *data,
                                            scree_error *error);

/* Returns its argument, which now needs one more release. */
SCREE_API scree_piece *scree_piece_retain(scree_piece *piece);
SCREE_API void scree_piece_release(scree_piece *piece);

/* As scree_world_hash and scree_world_save, for any list of pieces. */
SCREE_API uint64_t scree_pieces_hash(scree_piece *const *pieces, uint32_t count, scree_error *error);
SCREE_API size_t scree_pieces_save(scree_piece *const *pieces, uint32_t count, void *buffer, size_t capacity,
                                   scree_error *error);

/* Returns how many pieces the save holds, and loads them unless `pieces` is NULL; release each.
   More than `capacity` is SCREE_OUT_OF_RANGE. */
SCREE_API uint32_t scree_pieces_load(scree_context *context, const void *save, size_t size,
                                     scree_piece **pieces, uint32_t capacity, scree_error *error);

SCREE_END_DECLARATIONS

#endif
