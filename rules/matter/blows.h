/* Blows, and the lumps that they make and change. */

#ifndef RULES_MATTER_BLOWS_H
#define RULES_MATTER_BLOWS_H

#include "rules/terms/state.h"

#include <scree/piece.h>

enum {
    MOST_LUMPS = 4096,
    MOST_NEW_THINGS = 24, /* from one blow. Beyond that the smallest vanish, as crumbs do */
};

/* What a blow may ask for, in metres. */
#define SMALLEST_GROWTH 2.0
#define LARGEST_GROWTH 200.0
#define NARROWEST_CARVE 0.05
#define WIDEST_CARVE 50.0
#define LONGEST_CARVE 500.0
#define FURTHEST_BLOW 10000.0 /* from a thing's origin, along each axis */

typedef enum blow_kind {
    BLOW_GROW,    /* makes an asteroid from `seed`: about twice `radius` long, which is 32 or more cells */
    BLOW_BUILD,   /* makes the station */
    BLOW_WRECK,   /* makes the pieces of `owner`'s ship, broken from `at` by `seed`, in the ship's frame */
    BLOW_CARVE,   /* takes a capsule of `radius` from `at` to `to` out of an asteroid or the station */
    BLOW_SHATTER, /* breaks any thing but the station from `at` by `seed`, and so ends it */
    BLOW_REMOVE,
} blow_kind;

typedef struct blow {
    blow_kind kind;
    thing_id target; /* 0 for the first three kinds */
    vec3 at, to;
    double radius;
    uint64_t seed;
    faction owner;
} blow;

/* A thing's geometry, in its own frame. It is valid until the next blow. */
typedef struct lump {
    thing_id id;
    thing_kind kind;
    faction owner;
    uint32_t revision;

    scree_mesh *mesh;   /* closed */
    scree_piece *piece; /* with hulls; NULL for an asteroid or the station */
    double volume;
    vec3 center;

    /* Of an asteroid or the station, whose mesh has its origin at zero and a run for each chunk. */
    const triangle_run *runs;
    uint32_t run_count;
    double cell_size; /* of an asteroid */
} lump;

/* What a blow did. New things have the next ids, and start in the frame of what they came from. */
typedef struct blow_outcome {
    bool has_changed, has_ended; /* the target */
    thing_id first_new;
    uint32_t new_count;
    double ore; /* the volume of it that was carved away */
} blow_outcome;

#endif
