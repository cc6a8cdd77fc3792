/* Triangles with their points on an integer lattice, and exact tests on them. Each test is tried in doubles
   with a bound on the error, and falls back on big integers (Shewchuk 1997).

   A triangle's height at a point is positive in front of it. Where an edge pierces a triangle, or three
   triangles meet, the height of another is a determinant of heights at lattice points, so those new points
   never need coordinates to be compared. */

#ifndef MESH_REPAIR_LATTICE_H
#define MESH_REPAIR_LATTICE_H

#include "core/arena.h"
#include "core/vector.h"

/* No coordinate is larger. Heights then take 157 bits, and determinants of three by three of them 474. */
#define LATTICE_LIMIT 0x1p50

typedef struct lattice_plane {
    vec3 normal;
    double error; /* of a height, for each step of taxicab distance from the first corner */
} lattice_plane;

typedef struct lattice {
    const vec3 *points;      /* whole numbers */
    const uint32_t *corners; /* three points for each triangle */
    uint32_t point_count, triangle_count;
    bool is_closed;
    lattice_plane *planes;
    bool is_degenerate; /* some test has come out as zero */
} lattice;

/* Works out the planes. */
scree_status lattice_prepare(lattice *mesh, arena *scratch);

/* A power of two that brings coordinates up to `magnitude` within half of the limit. */
double lattice_scale(double magnitude);

/* A multiple of 4 on each axis, so that quarter points of triangles are on the lattice too. */
static inline vec3 lattice_point_near(vec3 v)
{
    return (vec3){(double)((int64_t)v.x & ~3), (double)((int64_t)v.y & ~3), (double)((int64_t)v.z & ~3)};
}

static inline vec3 lattice_corner(const lattice *mesh, uint32_t corner)
{
    return mesh->points[mesh->corners[corner]];
}

/* The sign of the height of d over the triangle a, b, c. */
int lattice_orientation(lattice *mesh, vec3 a, vec3 b, vec3 c, vec3 d);

/* The sign of a triangle's height at a lattice point. */
static inline int side_of_point(lattice *mesh, uint32_t triangle, vec3 point)
{
    const lattice_plane *plane = &mesh->planes[triangle];
    vec3 first = lattice_corner(mesh, 3 * triangle), offset = minus(point, first);
    double height = dot(plane->normal, offset);

    if (fabs(height) > plane->error * taxicab_norm(offset))
        return height > 0 ? 1 : -1;

    return lattice_orientation(mesh, first, lattice_corner(mesh, 3 * triangle + 1),
                               lattice_corner(mesh, 3 * triangle + 2), point);
}

/* The same where the segment from a to b crosses the plane of `pierced`. */
int side_of_piercing(lattice *mesh, uint32_t triangle, vec3 a, vec3 b, uint32_t pierced);

/* The same where three triangles meet. */
int side_of_meeting(lattice *mesh, uint32_t triangle, const uint32_t meeting[3]);

/* Whether the line through a and b passes through the triangle or its edge. */
bool line_meets_triangle(lattice *mesh, vec3 a, vec3 b, uint32_t triangle);

/* How far along from a to b the piercing is, correct to the last few bits. */
double share_to_piercing(const lattice *mesh, vec3 a, vec3 b, uint32_t pierced);

/* Likewise, the barycentric coordinates of a meeting in the first of its triangles. */
vec3 weights_of_meeting(const lattice *mesh, const uint32_t meeting[3]);

#endif
