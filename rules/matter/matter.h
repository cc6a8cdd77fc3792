/* The geometry of all things, with no place and no motion. It changes only by blows, each of which is a few
   numbers in a thing's own frame. The same blows in the same order give the same things, ids and bits
   everywhere, so they are all that another machine needs to be told. */

#ifndef RULES_MATTER_MATTER_H
#define RULES_MATTER_MATTER_H

#include "rules/craft/ships.h"
#include "rules/terms/state.h"

#include <scree/piece.h>

typedef struct matter matter;

enum {
    MOST_LUMPS = 4096,
    MOST_NEW_THINGS = 24, /* from one blow. Beyond that the smallest vanish, as crumbs do */
    EVERY_THING = 0,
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

/* The shipyard must outlive it. Returns NULL on failure. Destroying accepts NULL. */
matter *matter_create(scree_context *context, const shipyard *yard, scree_error *error);
void matter_destroy(matter *stuff);

/* What a carve cuts off becomes things of its own: asteroids too, if they are large parts of one. A carve
   that leaves only a crumb ends its target. A blow that makes no sense is an error, and changes nothing. */
scree_status matter_take(matter *stuff, const blow *dealt, blow_outcome *outcome, scree_error *error);

/* NULL for an id that has none. */
const lump *matter_find(const matter *stuff, thing_id id);

/* All of them, in ascending order of id, and then NULL. */
const lump *matter_at(const matter *stuff, uint32_t index);

/* Of one thing's geometry, or 0 if there is none; and of all. */
uint64_t matter_hash_of(const matter *stuff, thing_id id);
uint64_t matter_hash(const matter *stuff);

/* Saves one thing, or EVERY_THING. Returns the size, and writes the save unless `buffer` is NULL. Returns 0
   on failure, as when the buffer is too small. */
size_t matter_save(const matter *stuff, thing_id id, void *buffer, size_t capacity, scree_error *error);

/* A save of one thing adds it, or replaces what has its id. A save of all replaces all. What is loaded goes
   on bit for bit as what was saved. A failure changes nothing. */
scree_status matter_load(matter *stuff, const void *save, size_t size, scree_error *error);

#endif
