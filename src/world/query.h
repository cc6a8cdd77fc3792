/* The checks that a kind's own queries share with those of all worlds. */

#ifndef WORLD_QUERY_H
#define WORLD_QUERY_H

#include "world/world.h"

scree_status check_ray(const scree_world *world, const scree_ray *ray, scree_error *error);

#endif
