/* Diagrams: space divided into convex cells, each where one of a list of affine functions is the lowest.
   That covers Voronoi cells under any stretch, the cells between slicing planes, and one convex cell against
   the rest (Aurenhammer 1987).

   Each function is raised by a tiny amount of its own, far below what a float can show. That puts everything
   in general position: four cells meet at each vertex, and no vertex, edge or face of a mesh lies exactly on
   a border. So the code that cuts has no special cases, as long as its decisions are exact (see signs.h).

   A diagram has its own space, in which slopes are at most 1 long and offsets at most 2 in size. It ends at
   four walls, which keep all vertices finite. */

#ifndef FRACTURE_PATTERN_DIAGRAM_H
#define FRACTURE_PATTERN_DIAGRAM_H

#include "core/arena.h"
#include "core/vector.h"

/* Walls are numbered like cells, from here. */
#define FIRST_WALL 0xFFFFFFF0U

typedef struct affine {
    vec3 slope;
    double offset;
} affine;

typedef struct diagram_vertex {
    vec3 at;
    double error;          /* no coordinate is further off */
    uint32_t cells[4];     /* or walls; all vertices list them with the same handedness */
    uint32_t neighbors[4]; /* neighbour i is along the edge that leaves cell i behind */
} diagram_vertex;

/* One edge of a face, from `vertex` to that of the next rim. */
typedef struct diagram_rim {
    uint32_t vertex;
    uint32_t
        edge; /* four times the lower of its vertices, plus the place of the other among its neighbours */
    uint32_t third; /* the cell or wall that the edge also touches */
} diagram_rim;

/* Its rims run counter-clockwise as the second cell sees them. */
typedef struct diagram_face {
    uint32_t cells[2];
    uint32_t first_rim, rim_count;
} diagram_face;

/* A face, as one of its cells has it. */
typedef struct diagram_side {
    affine gap; /* the neighbour's function less the cell's own: positive inside */
    uint32_t neighbor, face;
} diagram_side;

typedef struct diagram {
    LIST_OF(affine) functions;
    affine walls[4]; /* positive inside */

    /* The first vertex lies on all four walls, and stands for everything beyond them. */
    LIST_OF(diagram_vertex) vertices;
    LIST_OF(diagram_face) faces;
    LIST_OF(diagram_rim) rims;

    diagram_side *sides;
    uint32_t *first_sides; /* for each cell, and then the count; a cell without sides is empty, or alone */
    double *steepest;      /* for each cell, the greatest slope of its gaps */
    uint32_t some_cell;    /* one that is not empty */
} diagram;

static inline bool is_wall(uint32_t cell)
{
    return cell >= FIRST_WALL;
}

static inline double value_at(const affine *function, vec3 point)
{
    return dot(function->slope, point) + function->offset;
}

/* Exact, since all coefficients lie on one lattice. */
static inline affine gap_between(const diagram *cells, uint32_t own, uint32_t other)
{
    if (is_wall(other))
        return cells->walls[other - FIRST_WALL];

    const affine *a = &cells->functions.items[own], *b = &cells->functions.items[other];
    return (affine){minus(b->slope, a->slope), b->offset - a->offset};
}

/* A cell at the vertex, which must not be the first. */
static inline uint32_t cell_at_vertex(const diagram_vertex *vertex)
{
    uint32_t cell = vertex->cells[0];

    for (int i = 1; i < 4; i++)
        cell = vertex->cells[i] < cell ? vertex->cells[i] : cell;

    return cell;
}

/* The side between two cells, which must be neighbours. */
static inline const diagram_side *side_between(const diagram *cells, uint32_t own, uint32_t neighbor)
{
    const diagram_side *side = cells->sides + cells->first_sides[own];

    while (side->neighbor != neighbor)
        side++;

    return side;
}

#endif
