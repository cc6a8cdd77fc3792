/* The map's peer: Clipper 6.4.2 in a quadtree that splits at 64 outline vertices. It only clips, and makes
   no triangles. Its grid and its top-level cell are those of a default map. */

#ifndef BENCH_MAP_PEER_H
#define BENCH_MAP_PEER_H

#include "map/workload.h"

SCREE_BEGIN_DECLARATIONS

#define PEER_NAME "Clipper 6.4.2 in a quadtree, clipping alone"

typedef struct peer_map peer_map;

peer_map *peer_create(void);
void peer_destroy(peer_map *map);

/* Fills an empty map with the union of the shapes, made in one call to Clipper and then cut into cells. */
void peer_fill(peer_map *map, const stamp *shapes, uint32_t count);

void peer_edit(peer_map *map, const stamp *shape);
double peer_area(const peer_map *map);

SCREE_END_DECLARATIONS

#endif
