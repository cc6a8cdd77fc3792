/* What the tests between two shapes, A and B, find. All of it is in A's space. */

#ifndef PHYSICS_CONVEX_MANIFOLD_H
#define PHYSICS_CONVEX_MANIFOLD_H

#include "physics/math/pose.h"

enum {
    MOST_MANIFOLD_POINTS = 4
};

typedef struct manifold_point {
    vec3f position;   /* halfway between the two surfaces */
    float separation; /* along the normal; below zero where they overlap */
} manifold_point;

/* A patch of contact. */
typedef struct manifold {
    vec3f normal; /* of length 1, from A to B */
    uint32_t count;
    manifold_point points[MOST_MANIFOLD_POINTS];
} manifold;

/* What one test of a pair leaves for the next. Zeroed is none. */
typedef struct separation_cache {
    float gap; /* the shapes were at least this far apart; 0 if that is not known */

    /* Of two convex shapes: up to three pairs of points that spanned their nearest features. */
    uint8_t count, of_a[3], of_b[3];
    bool overlapped;
} separation_cache;

/* Where a ray or a moving shape B first meets A. */
typedef struct cast_hit {
    float share;   /* of the path. It is 0, with a zero normal, for what starts inside */
    vec3f point;   /* on A */
    vec3f normal;  /* out of A */
    uint32_t part; /* the triangle of a mesh, or the part of a compound */
} cast_hit;

#endif
