/* Turns a staircase along the sides of pixels into a smooth line of few points. */

#ifndef IO_IMAGE_SMOOTH_H
#define IO_IMAGE_SMOOTH_H

#include "io/map/drawing.h"

/* A path that turns a right angle at each of its corners, which are whole numbers. */
typedef struct staircase {
    const scree_vec2 *corners;
    uint32_t count;
    bool is_loop;          /* its last corner leads back to its first; otherwise both ends stay in place */
    scree_vec2 image_size; /* the line stays inside, and keeps to the image's edge where the path does */
} staircase;

/* The line is taken from `scratch`, and its last point repeats its first if the path is a loop. */
scree_status smooth_staircase(const staircase *path, arena *scratch, point_list *line);

#endif
