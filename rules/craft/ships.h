/* The four ships, built from brushes. Each is 7 to 9 metres long, looks along -Z, and has its centre of mass
   at the origin. Meshes have the game's materials, and are the same bits on every machine. */

#ifndef RULES_CRAFT_SHIPS_H
#define RULES_CRAFT_SHIPS_H

#include "core/vector.h"
#include "rules/terms/factions.h"

#include <scree/solid.h>

enum {
    MOST_NOZZLES = 4,
    MOST_MOVING_PARTS = 4,
};

typedef enum part_drive {
    DRIVE_TIME,     /* it turns for ever, by `angle` a second */
    DRIVE_THROTTLE, /* it swings by up to `angle` with the thrust */
    DRIVE_ABILITY,  /* it swings by `angle` when the ability is used */
} part_drive;

/* It is drawn, but neither collides nor breaks. */
typedef struct moving_part {
    scree_mesh *mesh; /* at rest, in the ship's frame */
    vec3 pivot, axis;
    part_drive drive;
    double angle;
} moving_part;

typedef struct ship_design {
    scree_mesh *mesh;   /* in the ship's frame, with its origin at zero */
    scree_solid *solid; /* the same, with hulls, to break */

    const vec3f *outline; /* a few dozen points whose hull it collides with */
    uint32_t outline_count;
    double radius;

    vec3 guns[2]; /* the muzzles, which fire in turn */
    vec3 nose;    /* where hooks, beams and torpedoes start */
    vec3 nozzles[MOST_NOZZLES];
    double nozzle_radius;
    uint32_t nozzle_count;

    moving_part parts[MOST_MOVING_PARTS];
    uint32_t part_count;
} ship_design;

typedef struct shipyard shipyard;

/* Builds all four. Returns NULL on failure. Destroying accepts NULL. */
shipyard *shipyard_create(scree_context *context, scree_error *error);
void shipyard_destroy(shipyard *yard);

const ship_design *shipyard_design(const shipyard *yard, faction which);

#endif
