/* How two convex sets lie to each other. Answers are in A's space. */

#ifndef PHYSICS_CONVEX_SEPARATION_H
#define PHYSICS_CONVEX_SEPARATION_H

#include "physics/convex/cores.h"
#include "physics/convex/manifold.h"

/* The shortest move that would make the two just touch. */
typedef struct separation {
    vec3 normal;     /* of length 1, from A to B */
    double distance; /* between the surfaces; below zero where they overlap */
    vec3 on_a, on_b; /* on the cores, so a radius beneath the surfaces */
} separation;

/* False, with nothing found, if they are more than `margin` apart. Either way it sets all of the cache,
   whose gap is right but for the rounding of floats as large as the cores. */
bool find_separation(const core_pair *pair, double margin, separation_cache *cache, separation *found);

/* Touching counts. */
bool cores_overlap(const core_pair *pair);

/* B moves by `path` without turning, and stops within a millimetre of A without touching it. If it starts
   that near, it is stopped, at a share of 0 and with a normal, only if it would come nearer still. */
bool cores_cast(const core_pair *pair, vec3f path, cast_hit *hit);

#endif
