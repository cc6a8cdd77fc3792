/* The one thorough check of a map, in exact integer arithmetic. */

#ifndef SUPPORT_MAP_SOUNDNESS_H
#define SUPPORT_MAP_SOUNDNESS_H

#include <scree/scree.h>

/* Fails the running test unless all of this holds, by material and for the solid as a whole:
   - every vertex is on the grid and in its chunk's cell, and every triangle has a positive area;
   - the triangles' area is the outline's;
   - the triangle edges without a twin, over all chunks, are the outline and nothing more, which leaves no
     room for a crack or a T-junction;
   - outer rings run counter-clockwise, holes clockwise, and GEOS finds the polygons valid;
   - the world's info agrees with its meshes;
   - its save loads, with the same hash. */
void assert_map_is_sound(scree_world *map);

/* Checks the map, and destroys it. */
void finish_map(scree_world *map);

#endif
