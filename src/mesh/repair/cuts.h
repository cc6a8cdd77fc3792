/* How the triangles of a closed manifold in general position cut each other up, and the winding number in
   front of every part.

   A node is a point of the mesh, a piercing or a meeting; they are numbered in that order. */

#ifndef MESH_REPAIR_CUTS_H
#define MESH_REPAIR_CUTS_H

#include "core/groups.h"
#include "mesh/repair/crossings.h"
#include "mesh/repair/links.h"

/* Where an edge passes through a triangle. */
typedef struct piercing {
    uint32_t side; /* the lower of the edge's two */
    uint32_t triangle;
    int32_t step;    /* of the winding number, going along the side */
    int32_t winding; /* in front of both the edge and the triangle */
    double share;    /* of the way along the side */
} piercing;

/* Where three triangles cross. */
typedef struct meeting {
    uint32_t triangles[3];
    vec3 weights; /* of the first one's corners */
} meeting;

/* A meeting, as one of its three crossings passes it. */
typedef struct stop {
    uint32_t crossing, node;
    uint32_t triangles[3]; /* the crossing's two, and the one that it passes through */
    int32_t step;
    lattice *mesh; /* for sorting */
} stop;

/* A crossing's segment. */
typedef struct cut_path {
    uint32_t nodes[2];
    uint32_t first_stop, stop_count;
    int32_t winding; /* in front of both triangles, at its start */
} cut_path;

typedef struct cuts {
    lattice mesh;
    const side_links *links;
    crossing_set crossings;

    cut_path *paths;
    groups paths_by_triangle;    /* 2i where the triangle is the first of crossing i, and 2i + 1 the second */
    LIST_OF(piercing) piercings; /* side by side, each in order */
    uint32_t *first_piercings;   /* for each side, and one more */
    LIST_OF(meeting) meetings;
    LIST_OF(stop) stops;
    LIST_OF(vec3) positions; /* of every node */
    int32_t *windings;       /* in front of each side, at its start */
} cuts;

/* Finds the nodes and paths from the fields up to the crossings. It is all void if the mesh is degenerate by
 * then. */
scree_status find_cuts(cuts *all, arena *scratch);

/* After that, unless the mesh is degenerate: the windings of sides, piercings and paths. */
scree_status find_windings(cuts *all, arena *scratch);

static inline vec3 weighted_sum(vec3 a, vec3 b, vec3 c, vec3 weights)
{
    return plus(a, plus(scaled(minus(b, a), weights.y), scaled(minus(c, a), weights.z)));
}

static inline uint32_t lower_side(const cuts *all, uint32_t side)
{
    return side < all->links->twins[side] ? side : all->links->twins[side];
}

/* For a member of paths_by_triangle. */
static inline uint32_t other_triangle(const cuts *all, uint32_t member)
{
    return all->crossings.list.items[member / 2].triangles[1 - member % 2];
}

static inline bool is_cut(const cuts *all, uint32_t triangle)
{
    return group_size(&all->paths_by_triangle, triangle) > 0;
}

#endif
