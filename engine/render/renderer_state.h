/* The inside of a renderer. */

#ifndef RENDER_RENDERER_STATE_H
#define RENDER_RENDERER_STATE_H

#include "render/display/swapchain.h"
#include "render/graph/graph.h"
#include "render/renderer.h"

struct renderer {
    render_frame frame;
    render_graph *graph;

    swapchain *window; /* NULL with no display */
    gpu_image canvas;  /* for frames that are read, or that have no window to go to */
    VkFormat screen_format;
    VkExtent2D size, next_size; /* as the app gave them, for the open frame and for those after it */

    bool is_drawing; /* a frame is open, and has a view and an area */

    /* Of the last frame that was ended. */
    frame_counts counts;
    uint64_t uploaded_before, uploaded_bytes;
    pass_time times[GRAPH_MAX_PASSES];
    uint32_t time_count;
};

/* Refuses a size that the device cannot draw. */
scree_status renderer_check_size(const renderer *painter, VkExtent2D size, scree_error *error);

#endif
