/* Convex polyhedra that are clipped exactly. They live in an arena, and point to planes that others keep. */

#ifndef BRUSH_EXACT_POLYHEDRON_H
#define BRUSH_EXACT_POLYHEDRON_H

#include "brush/exact/vertex.h"

/* Seen from outside, it runs counter-clockwise around its left face. */
typedef struct polyhedron_edge {
    uint32_t from, to;
    uint32_t left, right;
} polyhedron_edge;

typedef struct polyhedron_face {
    const exact_plane *plane;
    bool is_flipped; /* the inside lies above the plane */
} polyhedron_face;

/* It has volume, or else no corners. No two corners coincide. Each cut adds a face, and faces keep their
   numbers, so some have no edges left. */
typedef struct polyhedron {
    LIST_OF(exact_vertex) corners;
    LIST_OF(polyhedron_edge) edges;
    LIST_OF(polyhedron_face) faces;
} polyhedron;

/* The planes look along -X, +X, -Y, +Y, -Z and +Z, and leave room between them. */
scree_status polyhedron_from_box(polyhedron *shape, const exact_plane *const sides[6], arena *scratch);
scree_status polyhedron_copy(polyhedron *shape, const polyhedron *source, arena *scratch);

enum {
    REACHES_BELOW = 1,
    REACHES_ABOVE = 2,
    REACHES_BOTH = REACHES_BELOW | REACHES_ABOVE,
};

/* The sides of the plane on which some of the vertices strictly lie. */
static inline uint32_t vertices_reach(const exact_vertex *vertices, uint32_t count, const exact_plane *plane)
{
    uint32_t reach = 0;

    for (uint32_t i = 0; i < count && reach != REACHES_BOTH; i++) {
        int side = vertex_side(&vertices[i], plane);
        reach |= (side < 0 ? REACHES_BELOW : 0U) | (side > 0 ? REACHES_ABOVE : 0U);
    }

    return reach;
}

/* Keeps what is inside the face. Adds that as the last face if it cuts anything off. */
scree_status polyhedron_clip(polyhedron *shape, polyhedron_face face, arena *scratch);

/* From the corners' doubles. */
double polyhedron_volume(const polyhedron *shape);

#endif
