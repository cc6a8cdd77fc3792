/* An image of labels, stored as runs, so that its size follows its outlines and not its area.
   Row 0 is the top. A label is a material plus one, or 0 for empty, as is all that lies outside. */

#ifndef IO_IMAGE_RUN_IMAGE_H
#define IO_IMAGE_RUN_IMAGE_H

#include "io/map/drawing.h"

enum {
    EMPTY_LABEL = 0
};

/* Reaches to the next run of its row, which has another label, or else to the row's end. */
typedef struct pixel_run {
    uint32_t x;
    uint16_t label;
    bool is_traced; /* an outline has passed along its left side */
} pixel_run;

typedef struct run_image {
    uint32_t width, height;
    LIST_OF(pixel_run) runs;
    uint32_t *row_starts; /* the first run of each row, and then the count of runs */
} run_image;

/* Merges each patch of a few pixels into the largest solid patch that it touches. No pixel empties. */
scree_status absorb_specks(run_image *image, arena *scratch);

/* Adds one shape to the drawing for each material. Neighbours share their border point for point. */
scree_status trace_image(run_image *image, int32_t trace, drawing *art);

#endif
