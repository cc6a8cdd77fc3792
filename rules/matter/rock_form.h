/* The shape of an asteroid, as its seed draws it: ellipsoids that run together, chipped by planes, under
   grain and craters. Lengths are in cells, and the longest side lies along X. */

#ifndef RULES_MATTER_ROCK_FORM_H
#define RULES_MATTER_ROCK_FORM_H

#include "core/vector.h"
#include "rules/matter/grain.h"

#include <scree/terrain.h>

enum {
    MOST_ROCK_LOBES = 10,
    MOST_ROCK_FACETS = 10,
    MOST_ROCK_CRATERS = 20,
};

/* An asteroid's is its seed, modulo their count. */
typedef enum rock_family {
    ROCK_ROUND,
    ROCK_LONG,
    ROCK_LOBED,
    ROCK_DUMBBELL, /* with its neck at x = 0 */
    ROCK_FLAT,
    ROCK_CRATERED,
    ROCK_ARCH, /* a ring around the Z axis, or most of one */
    ROCK_SHARD,
    ROCK_FAMILY_COUNT,
} rock_family;

typedef struct rock_lobe {
    vec3f center, per_radii;
    float girth; /* its least radius */
} rock_lobe;

typedef struct rock_facet {
    vec3f normal;
    float offset;
} rock_facet;

typedef struct rock_crater {
    vec3f center;
    float per_squared_radius, depth;
} rock_crater;

typedef struct rock_form {
    double cell_size; /* metres */
    int32_t min[3], max[3];

    rock_lobe lobes[MOST_ROCK_LOBES];
    rock_facet facets[MOST_ROCK_FACETS];
    rock_crater craters[MOST_ROCK_CRATERS];
    uint32_t lobe_count, facet_count, crater_count;
    float blend; /* the width over which lobes run together */

    const grain *tile;
    int32_t rough_from[3], ore_from[3]; /* where it reads the tile */
    float roughness, ore_above;
} rock_form;

/* `radius`, in metres, is half of its length. The tile must outlive the form. */
void rock_form_draw(rock_form *form, const grain *tile, uint64_t seed, double radius);

/* A terrain's field, whose user is a form. It is in rock_samples.c. */
void sample_rock(void *user, const scree_sample_block *block);

#endif
