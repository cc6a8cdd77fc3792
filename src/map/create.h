/* Making an empty map. */

#ifndef MAP_CREATE_H
#define MAP_CREATE_H

#include "map/map.h"

scree_status map_create(scree_context *context, const scree_map_desc *desc, map_world **result,
                        scree_error *error);

#endif
