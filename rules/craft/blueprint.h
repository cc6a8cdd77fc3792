/* How to build each ship. A blueprint has a frame of its own, from which the shipyard moves the ship to its
   centre of mass. */

#ifndef RULES_CRAFT_BLUEPRINT_H
#define RULES_CRAFT_BLUEPRINT_H

#include "rules/craft/ships.h"
#include "rules/craft/workbench.h"

typedef struct part_blueprint {
    void (*build)(workbench *bench); /* with the pivot for its origin; NULL for no part */
    vec3 pivot, axis;
    part_drive drive;
    double angle;
} part_blueprint;

/* Of the guns, nozzles and moving parts, each that lies off the middle has a twin on the left. */
typedef struct ship_blueprint {
    void (*build)(workbench *bench); /* all but the barrels and the nozzles */

    vec3 gun; /* the muzzle */
    double barrel_length;
    vec3 nose;

    vec3 nozzles[MOST_NOZZLES / 2]; /* the middles of their mouths; zero for none */
    double nozzle_radius;

    part_blueprint parts[MOST_MOVING_PARTS / 2];
} ship_blueprint;

const ship_blueprint *veil_blueprint(void);
const ship_blueprint *bastion_blueprint(void);
const ship_blueprint *reaver_blueprint(void);
const ship_blueprint *delver_blueprint(void);

#endif
