/* The parts of settle_sheets. They work on a surface whose holes are capped, sheets and all. */

#ifndef MESH_REPAIR_SLABS_H
#define MESH_REPAIR_SLABS_H

#include "mesh/repair/repair.h"

/* Sums over the triangles that a shell had from the input. */
typedef struct shell_shape {
    vec3 facing, rim_facing;
    double area, rim_length;
    vec3 largest_facing;
    bool is_flat; /* and open */
    bool is_sheet;
} shell_shape;

/* How far a slab reaches from its sheet. Zeroed is none. */
typedef struct slab {
    double front, back;
} slab;

/* Sets the slab of each sheet that encloses something together with other open parts. */
scree_status find_backing(const repair *job, const shell_shape *shapes, slab *slabs);

/* Takes a slab for each shell. It leaves their caps, and the links, as they were. */
scree_status make_slabs(repair *job, const slab *slabs);

static inline bool is_on_rim(const repair *job, uint32_t side)
{
    return has_tag(job, job->links.twins[side] / 3, TAG_ADDED);
}

#endif
