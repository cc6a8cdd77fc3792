/* A drawing: the filled shapes that a reader found, in world units, before there is a map to hold them. */

#ifndef IO_MAP_DRAWING_H
#define IO_MAP_DRAWING_H

#include "io/input.h"

typedef LIST_OF(scree_vec2) point_list;

/* A polygon. Its rings and points follow those of the shape before it, and it covers that shape. */
typedef struct drawn_shape {
    uint32_t ring_count, point_count;
    uint32_t material;
    int32_t fill_rule;
} drawn_shape;

typedef struct drawn_material {
    bool used;
    uint64_t name; /* what the file calls it, if that is not its number */
    scree_material settings;
} drawn_material;

/* Start one as `(drawing){.in = input}`. */
typedef struct drawing {
    input *in;
    point_list points;
    index_list ring_sizes;
    LIST_OF(drawn_shape) shapes;
    drawn_material materials[SCREE_MAX_MATERIALS];

    scree_box page;
    bool is_traced; /* its detail is no finer than a pixel, which is one unit */

    drawn_shape open_shape; /* the rings that have ended since the last shape did */
    uint32_t open_ring_size;
} drawing;

scree_status drawing_add_point(drawing *art, scree_vec2 point);

/* Drops a last point that repeats the first, and a ring that is too short to have an area. */
scree_status drawing_end_ring(drawing *art);
scree_status drawing_end_shape(drawing *art, uint32_t material, int32_t fill_rule);

/* The material of that name, or else the lowest free one, which takes the name; NO_INDEX if none is free. */
uint32_t drawing_name_material(drawing *art, uint64_t name);

/* Around all points; zero if there are none. */
scree_box drawing_bounds(const drawing *art);

/* Makes a map with the shapes queued. Destroy it even if this fails. */
scree_status drawing_make_map(const drawing *art, scree_context *context, const scree_map_desc *desc,
                              scree_world **map);

/* The readers. All but that of PNG need the input's text. */
scree_status read_png(drawing *art, const scree_map_read_desc *desc);
scree_status read_svg(drawing *art, const scree_map_read_desc *desc);
scree_status read_geojson(drawing *art);
scree_status read_wkt(drawing *art);

#endif
