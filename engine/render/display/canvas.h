/* A screen that is not shown: an image to draw on, whose pixels can be read. */

#ifndef RENDER_DISPLAY_CANVAS_H
#define RENDER_DISPLAY_CANVAS_H

#include "gpu/queue.h"

/* Makes a zeroed image, or one of another size, anew. The format is RGBA or BGRA, with 8 bits each. */
scree_status canvas_fit(gpu_queue *queue, VkFormat format, VkExtent2D size, gpu_image *canvas,
                        scree_error *error);

/* Submits the commands, which have left it as a colour attachment, and waits. Gives rows of RGBA from the
 * top. */
scree_status canvas_read(gpu_queue *queue, const gpu_image *canvas, uint8_t *pixels, scree_error *error);

#endif
