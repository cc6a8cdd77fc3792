/* Draws a map's polygons as rows of 8-bit RGBA, each pixel with the exact share that they cover. */

#ifndef IO_IMAGE_RASTER_H
#define IO_IMAGE_RASTER_H

#include "core/arena.h"

#include <scree/map.h>

/* The polygons must lie within it. */
typedef struct raster_view {
    scree_vec2 top_left;
    double scale; /* pixels for each unit */
    uint32_t width, height;
} raster_view;

typedef struct raster raster;

/* Returns NULL for want of memory. */
raster *raster_create(arena *scratch, const raster_view *view, const scree_world *map,
                      const scree_outline_data *outline);

/* The next row from the top, valid until the next call. */
uint8_t *raster_next_row(raster *canvas);

#endif
