/* Shapes: immutable, reference-counted, and shared by any number of bodies on any thread.
   Those that make one return NULL on failure, as for a NaN or a shape without thickness. */

#ifndef PHYSICS_SHAPE_SHAPE_H
#define PHYSICS_SHAPE_SHAPE_H

#include "core/atomic.h"
#include "core/spatial/aabb_tree.h"
#include "physics/math/pose.h"

#include <scree/piece.h>

typedef enum shape_kind {
    SHAPE_SPHERE,
    SHAPE_CAPSULE,
    SHAPE_HULL,
    SHAPE_COMPOUND,
    SHAPE_MESH,
} shape_kind;

typedef struct ball {
    vec3f center;
    float radius;
} ball;

/* What all kinds begin with. Everything is in the shape's own space. */
typedef struct shape {
    shared_count references;
    shape_kind kind;
    bool is_round; /* it is a sphere or a capsule, or has one among its parts */
    aabb bounds;
    ball outer; /* holds the shape, and is centred on the centre of mass if there is one */
    ball inner; /* lies in its material, near that centre; of no size in an open mesh */

    /* For density 1. An open mesh has none, and so cannot be a dynamic body. */
    double volume;
    vec3f center;
    double inertia[9]; /* about the centre, row by row */

    void (*release_parts)(struct shape *whole); /* called before it is freed; NULL if it holds nothing else */
} shape;

/* Spheres, capsules and boxes are centred on their origin. A capsule's axis is Y, and `half_length` is that
   of the line between the centres of its ends. */
shape *shape_create_sphere(scree_context *context, double radius, scree_error *error);
shape *shape_create_capsule(scree_context *context, double half_length, double radius, scree_error *error);
shape *shape_create_box(scree_context *context, vec3 half_size, scree_error *error);
shape *shape_create_hull(scree_context *context, const vec3f *points, uint32_t count, scree_error *error);

typedef struct shape_part {
    shape *shape; /* a sphere, a capsule or a hull; the compound retains it */
    pose pose;
} shape_part;

shape *shape_create_compound(scree_context *context, const shape_part *parts, uint32_t count,
                             scree_error *error);

/* The next four have the origin of what they are made from as their own. */

/* Triangles collide with what is in front of them. The mesh may be open, as a world's chunks are. */
shape *shape_create_mesh(scree_context *context, const scree_mesh *mesh, scree_error *error);

/* Triangles that follow each other in a mesh and lie together, such as those of one chunk. */
typedef struct triangle_run {
    uint32_t count;
    uint64_t key; /* runs with the same count and key have the same corners, in the same order */
} triangle_run;

/* The same for a mesh that changes a little at a time, and that the runs cover in order. It copies the runs
   that `previous` has too, instead of building them. That may be any shape or NULL, and the result is the
   same. */
shape *shape_create_mesh_of_runs(scree_context *context, const scree_mesh *mesh, const triangle_run *runs,
                                 uint32_t run_count, const shape *previous, scree_error *error);

/* A collider's hulls: one hull, or a compound of them. */
shape *shape_create_from_collider(scree_context *context, const scree_collider *collider, scree_error *error);

/* A piece's hulls, or its mesh if it has none, with the piece's own mass. */
shape *shape_create_from_piece(scree_context *context, const scree_piece *piece, scree_error *error);

/* The same for several pieces as one, with its origin at a point of their space. */
shape *shape_create_from_pieces(scree_context *context, scree_piece *const *pieces, uint32_t count,
                                vec3 origin, scree_error *error);

/* Returns its argument, which now needs one more release. Releasing accepts NULL. */
shape *shape_retain(shape *shared);
void shape_release(shape *shared);

static inline bool shape_is_convex(const shape *any)
{
    return any->kind <= SHAPE_HULL;
}

#endif
