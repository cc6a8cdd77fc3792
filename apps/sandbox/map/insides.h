/* Shows how a map is divided: the leaves of its quadtree, and a density cloud. */

#ifndef SANDBOX_MAP_INSIDES_H
#define SANDBOX_MAP_INSIDES_H

#include "sandbox/scene.h"

/* Start it zeroed. */
typedef struct map_insides {
    scree_box *cells;
    scree_vec2 *cloud;
    uint32_t cell_count, cloud_count;
    bool has_cells, has_cloud; /* of the map as it is; clear them when it changes */
} map_insides;

scree_status insides_find_cells(map_insides *insides, const scree_world *map, scree_error *error);
scree_status insides_scatter_cloud(map_insides *insides, scree_context *context, const scree_world *map,
                                   scree_error *error);

void draw_quadtree(renderer *painter, const map_insides *insides);
void draw_cloud(renderer *painter, const map_insides *insides);

void insides_free(map_insides *insides);

#endif
