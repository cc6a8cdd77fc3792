/* What is at a point of a level. */

#ifndef BRUSH_QUERY_POINT_H
#define BRUSH_QUERY_POINT_H

#include "brush/state/level.h"

/* The point is finite. `maker` gets the entry of the brush that put the volume there, or NULL. */
matter level_matter_at(const level_world *level, vec3 point, const level_entry **maker);

#endif
