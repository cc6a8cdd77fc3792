/* The render graph: it owns the passes' states and resources, and records a frame from their declarations. */

#ifndef RENDER_GRAPH_GRAPH_H
#define RENDER_GRAPH_GRAPH_H

#include "gpu/timer.h"
#include "render/graph/wiring.h"

/* Returns NULL on failure. */
render_graph *graph_create(render_frame *frame, const graph_desc *desc, scree_error *error);

/* Only once the GPU has finished with it. Accepts NULL. */
void graph_destroy(render_graph *graph);

/* Chooses the frame's passes, and makes what they need. */
scree_status graph_prepare(render_graph *graph, scree_error *error);

/* Records what was prepared, and leaves the screen as a colour attachment. The screen has the frame's size,
   and is free from the stage of colour output on. After a fault of the frame, passes only clear. */
void graph_record(render_graph *graph, VkCommandBuffer commands, const gpu_image *screen);

/* The passes of the last frame that the GPU has finished. They are valid until the next call. */
const gpu_lap *graph_times(render_graph *graph, uint32_t *count);

/* Whether the device's multiview cannot be trusted, so that a graph for it needs `draws_views_apart`. */
bool mixes_up_views(const gpu_device *device);

#endif
