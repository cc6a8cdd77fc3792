/* Which triangles of a surface meet along each edge. Side 3t + i of triangle t leaves its corner i. */

#ifndef MESH_REPAIR_LINKS_H
#define MESH_REPAIR_LINKS_H

#include "mesh/surface.h"

typedef struct side_links {
    uint32_t count;
    uint32_t *starts; /* the point that each side leaves */
    uint32_t *rings;  /* the next side along the same edge, in a cycle */
    uint32_t *twins;  /* the side that runs back along it, or NO_INDEX */
    bool is_closed;   /* every edge has just two sides, which are twins */
} side_links;

static inline uint32_t side_after(uint32_t side)
{
    return side % 3 == 2 ? side - 2 : side + 1;
}

static inline uint32_t side_before(uint32_t side)
{
    return side % 3 == 0 ? side + 2 : side - 1;
}

static inline uint32_t side_end(const side_links *links, uint32_t side)
{
    return links->starts[side_after(side)];
}

/* The next side that leaves the same point, counter-clockwise. */
static inline uint32_t next_around_point(const side_links *links, uint32_t side)
{
    return links->twins[side_before(side)];
}

static inline bool edge_has_two_sides(const side_links *links, uint32_t side)
{
    return links->rings[side] != side && links->rings[links->rings[side]] == side;
}

static inline void make_twins(side_links *links, uint32_t a, uint32_t b)
{
    links->twins[a] = b;
    links->twins[b] = a;
}

static inline uint32_t *wedge_at(const surface *skin, uint32_t side)
{
    return &skin->triangles.items[side / 3].wedges[side % 3];
}

/* Only the sides of an edge that has just two, in opposite directions, become twins. */
scree_status link_sides(const surface *skin, arena *scratch, side_links *links);

/* Triangles on the same three points form a stack. Gives for each triangle the first of its stack. */
scree_status find_stacks(const side_links *links, arena *scratch, uint32_t *firsts);

#endif
