/* Turning regions into what the user gets: meshes, hulls and pieces, in world units. */

#ifndef MAP_OUTPUT_H
#define MAP_OUTPUT_H

#include "map/map.h"
#include "mesh/collider.h"
#include "polygon/triangulate.h"

/* Gives a private leaf with a chunk its mesh. Its neighbours' chunks must be final. */
scree_status mesh_leaf(const map_world *map, map_node *leaf, arena *scratch);

/* `origin` is the builder's origin on the grid. */
scree_status add_collider_point(const map_world *map, grid_point origin, grid_point point, label face,
                                arena *scratch, collider_builder *builder);
scree_status add_hulls(const map_world *map, grid_point origin, const triangulation *triangles,
                       arena *scratch, collider_builder *builder);

/* The piece that is all the solid of a region. */
scree_status build_piece(const map_world *map, region area, arena *scratch, scree_piece **piece);

#endif
