/* Triangulating loops that may touch themselves and each other. */

#ifndef POLYGON_UNTANGLE_H
#define POLYGON_UNTANGLE_H

#include "polygon/ears.h"

/* As clip_ears, but the triangles lie side by side even where the loops touch, or overlap by about
 * `thinnest`. */
scree_status triangulate_loops(const loop_edge *edges, uint32_t count, double thinnest, arena *scratch,
                               index_list *corners);

#endif
