/* Writing a terrain's meshes. */

#ifndef IO_TERRAIN_WRITE_TERRAIN_H
#define IO_TERRAIN_WRITE_TERRAIN_H

#include "io/writer.h"

scree_status write_terrain_meshes(writer *to, scree_world *terrain, const scree_world_write_desc *desc);

#endif
