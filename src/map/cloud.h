/* The first split by a Monte Carlo density cloud. */

#ifndef MAP_CLOUD_H
#define MAP_CLOUD_H

#include "map/map.h"

/* Scatters the cloud over the staged solid, if there is any, and splits the leaves that hold too much of it.
   The published map must have no solid, so that all of it is in private leaves. */
scree_status split_by_density(map_world *map, arena *scratch);

#endif
