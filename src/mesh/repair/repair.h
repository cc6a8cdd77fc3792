/* The steps from any mesh to a solid, in the order that create_solid.c takes them. Each leaves the links
   up to date, but for the rings once the shells are separate. */

#ifndef MESH_REPAIR_REPAIR_H
#define MESH_REPAIR_REPAIR_H

#include "core/error.h"
#include "mesh/repair/links.h"

#include <scree/solid.h>

/* The bits of a triangle's tag during a repair. */
enum {
    TAG_ADDED = 1, /* it is not from the input */
    TAG_FLIPPED = 2,
    TAG_DROPPED = 4,      /* it goes at the next relink */
    TAG_FIRST_OF_CAP = 8, /* it stands for its hole in the count */
};

/* A point this many roundings off a triangle is surely on that side of it. */
#define PROBE_DEPTH 16

typedef struct repair {
    surface skin;
    side_links links;
    arena *scratch;
    double weld_tolerance, thickness;
    bool has_no_overlaps; /* as promised */
    bool may_widen_weld;  /* the tolerance is not the user's */
    double rounding;      /* lengths below this are lost in floats */

    uint32_t *shells; /* for each triangle, once the surface is closed */
    double *volumes;  /* for each shell, signed */
    uint32_t shell_count;

    scree_solid_info record;
} repair;

/* Closes cracks: joins the points of open borders that are near each other, or near another's edge. */
scree_status weld_borders(repair *job);

/* Leaves out second copies of triangles, and the backs of double-sided ones. */
scree_status drop_repeats(repair *job);

/* Flips triangles to agree with most of their neighbourhood. */
scree_status orient_patches(repair *job);

/* Finds twins at branching edges, as far as directions allow. Triangles in one set of `parts` pair up first,
   and the sets follow the pairing. */
scree_status pair_sides(repair *job, uint32_t *parts);

/* Afterwards every side has a twin. */
scree_status fill_holes(repair *job);

/* Gives each fan of triangles a point of its own, and numbers and measures the shells. */
scree_status separate_shells(repair *job);

/* Drops or thickens the shells that have no inside, which may leave nothing. Afterwards no edge branches. */
scree_status settle_sheets(repair *job);

/* Turns each shell outward, unless it is a cavity. */
scree_status turn_outward(repair *job);

/* Keeps the boundary of where the winding number is positive. The links and shells are void afterwards.
   Gives SCREE_BAD_DATA, as a bare status, if no general position was found. */
scree_status unite_shells(repair *job);

/* Takes out the needles that a union leaves. Facets are numbered below `free_facet`. */
scree_status remove_slivers(repair *job, double width, uint32_t free_facet);

/* After a union: drops the lumps and cavities that are thinner than a rounding, and counts the cavities. */
scree_status settle_lumps(repair *job);

/* What the steps share. */

/* Removes dropped and collapsed triangles, and links the rest afresh. */
scree_status relink(repair *job);

/* Relinks a closed surface, and separates its shells so that no edge branches. */
scree_status reclose(repair *job);

/* Sets of the triangles that twins join, or NULL. */
uint32_t *sets_of_twins(const repair *job);

void flip_triangle(surface_triangle *triangle);

/* Makes a side end at `point`, and appends a triangle for the rest of it. The links are not updated. */
scree_status split_side(repair *job, uint32_t side, uint32_t point);

/* For each point, the step that moves the planes of its triangles forward by 1, as nearly as one step can.
   Added triangles move by `added_share` instead, and are ignored if that is 0. */
scree_status find_mitres(const repair *job, double added_share, vec3 **mitres);

static inline vec3 point_at(const repair *job, uint32_t point)
{
    return widen(job->skin.points.items[point]);
}

static inline vec3 start_of_side(const repair *job, uint32_t side)
{
    return point_at(job, job->links.starts[side]);
}

static inline vec3 side_vector(const repair *job, uint32_t side)
{
    return minus(start_of_side(job, side_after(side)), start_of_side(job, side));
}

static inline vec3 area_of_triangle(const repair *job, uint32_t triangle)
{
    return area_vector(start_of_side(job, 3 * triangle), start_of_side(job, 3 * triangle + 1),
                       start_of_side(job, 3 * triangle + 2));
}

static inline vec3 center_of_triangle(const repair *job, uint32_t triangle)
{
    vec3 edge_middle = mix(start_of_side(job, 3 * triangle), start_of_side(job, 3 * triangle + 1), 0.5);
    return mix(edge_middle, start_of_side(job, 3 * triangle + 2), 1.0 / 3);
}

static inline bool has_tag(const repair *job, uint32_t triangle, uint32_t tags)
{
    return (job->skin.triangles.items[triangle].tag & tags) != 0;
}

#endif
