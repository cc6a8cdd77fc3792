/* The graph's images and buffers. Each is made when a frame first needs it, and again when its size changes.
 */

#ifndef RENDER_GRAPH_STORAGE_H
#define RENDER_GRAPH_STORAGE_H

#include "render/graph/wiring.h"

typedef struct resource_storage {
    gpu_image image;
    gpu_buffer buffer;
    gpu_image stand_in; /* one texel in VK_IMAGE_LAYOUT_GENERAL, for optional uses */
} resource_storage;

/* Retires what does not fit the frame's size, whether or not the frame needs it. */
void storage_drop_misfit(render_frame *frame, const graph_resource *resource, resource_storage *storage);

/* These do nothing if it is there already. */
scree_status storage_provide(render_frame *frame, const graph_resource *resource, resource_storage *storage,
                             scree_error *error);
scree_status storage_provide_stand_in(render_frame *frame, const graph_resource *resource,
                                      resource_storage *storage, scree_error *error);

void storage_retire(gpu_queue *queue, resource_storage *storage);

#endif
