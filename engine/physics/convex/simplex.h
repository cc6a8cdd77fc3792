/* The difference of two cores, A - B, is a convex set that holds the origin if they overlap. A simplex of its
   corners finds the point of it that is nearest to a target (Gilbert, Johnson and Keerthi 1988).

   Corners are chosen in floats, and all else is in doubles. So a shard on a kilometre of ground, or two faces
   that are parallel but for rounding, need no special care. */

#ifndef PHYSICS_CONVEX_SIMPLEX_H
#define PHYSICS_CONVEX_SIMPLEX_H

#include "physics/convex/cores.h"
#include "physics/convex/manifold.h"

/* A search ends when a new corner gains no more than this, in metres. */
#define LEAST_GAIN 1e-7

typedef struct difference_corner {
    vec3 at;
    uint32_t of_a, of_b;
} difference_corner;

typedef struct simplex {
    difference_corner corners[4];
    uint32_t count;

    /* Of its nearest point to the target, unless it has four corners. */
    double weights[3]; /* in proportion */
    vec3 normal;       /* of length 1, towards the target. Three corners go counter-clockwise about it */
    double distance;

    double height; /* the greatest product of the whole difference with that normal */
} simplex;

typedef enum approach_result {
    APPROACH_ARRIVED,
    APPROACH_TOO_FAR, /* the normal and the height show it */
    APPROACH_INSIDE,  /* four corners hold the target, and the last lies above the others' triangle */
} approach_result;

static inline difference_corner corner_of_difference(const core_pair *pair, uint32_t of_a, uint32_t of_b)
{
    vec3 at = minus(widen(pair->a.points[of_a]), wide_posed(&pair->b_in_a, pair->b.points[of_b]));
    return (difference_corner){at, of_a, of_b};
}

static inline uint32_t farthest_in_core(const convex_core *core, vec3 direction)
{
    if (core->blocks)
        return farthest_in_blocks(core->blocks, core->count, narrow(direction));

    uint32_t farthest = 0;
    double most = dot(widen(core->points[0]), direction);

    for (uint32_t i = 1; i < core->count; i++) {
        double height = dot(widen(core->points[i]), direction);

        farthest = height > most ? i : farthest;
        most = greater(height, most);
    }

    return farthest;
}

static ALWAYS_INLINE difference_corner farthest_in_difference(const core_pair *pair, vec3 direction)
{
    vec3 in_b = wide_unrotated(&pair->b_in_a, scaled(direction, -1));
    return corner_of_difference(pair, farthest_in_core(&pair->a, direction),
                                farthest_in_core(&pair->b, in_b));
}

/* One corner, from a guess at the side on which the origin lies. */
void simplex_start(simplex *near, const core_pair *pair);

/* Moves a simplex of up to three corners as near to the target as the difference gets. It may give up once
   the target is clearly farther than `reach`. */
approach_result simplex_approach(simplex *near, const core_pair *pair, vec3 target, double reach);

/* Sets the weights of a triangle for the foot of the origin, and says whether that lies within it. */
bool simplex_is_over_origin(simplex *triangle);

/* The point of A's core that the weights give. */
vec3 simplex_point_on_a(const simplex *near, const core_pair *pair);

#endif
