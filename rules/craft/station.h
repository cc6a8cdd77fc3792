/* The station in the middle of the field. */

#ifndef RULES_CRAFT_STATION_H
#define RULES_CRAFT_STATION_H

#include <scree/world.h>

#define STATION_RADIUS 70.0
#define STOREY_HEIGHT 2 /* of a row of windows */

/* A level of brushes around the origin, updated, with the game's materials. Its core is indestructible, and
   holds all the rest by arms that bolts can cut. Returns NULL on failure. */
scree_world *station_create(scree_context *context, scree_error *error);

#endif
