/* Lumps: the bare closed meshes that a solid is cut into while it is being decomposed. */

#ifndef MESH_CONVEX_LUMP_H
#define MESH_CONVEX_LUMP_H

#include "mesh/convex/polytope.h"

typedef struct lump {
    vec3f *points;
    uint32_t *corners; /* three for each triangle */
    uint32_t point_count, triangle_count;
} lump;

typedef LIST_OF(lump) lump_list;

/* A cut leaves each side the points that lie deeper in it than the margin. So neither keeps a skin of a face
   that lies in the plane. */
typedef struct lump_cut {
    scree_plane plane; /* with a unit normal */
    double margin;
} lump_cut;

static inline lump_cut opposite_cut(lump_cut cut)
{
    return (lump_cut){reversed_plane(cut.plane), cut.margin};
}

/* Where the edge from a point that stays to one that goes meets the plane, or its end if that is sooner. */
static inline vec3 cut_point(vec3f kept, double kept_height, vec3f lost, double lost_height)
{
    return lost_height > 0 ? mix(widen(kept), widen(lost), kept_height / (kept_height - lost_height))
                           : widen(lost);
}

double lump_volume(const lump *whole);

/* The closed part below the plane, which may be empty. */
scree_status lump_below(const lump *whole, lump_cut cut, arena *scratch, lump *part);

/* Appends its connected parts. The wall of a cavity is one, with a negative volume. */
scree_status lump_islands(const lump *whole, arena *scratch, lump_list *islands);

/* A rough likeness, with one of its points for each cell of a grid that has this many along each axis. */
scree_status lump_coarsen(const lump *whole, uint32_t cells, arena *scratch, lump *rough);

#endif
