/* One frame's plan: the passes that run, in stages, and the barriers before each. It needs no device. */

#ifndef RENDER_GRAPH_PLAN_H
#define RENDER_GRAPH_PLAN_H

#include "gpu/barriers.h"
#include "render/graph/wiring.h"

/* A compute pass, or a run of passes that draw on the same attachments with no barrier between them.
   Such a run is one stretch of dynamic rendering, through which a tiled GPU keeps its attachments on the
   chip. */
typedef struct graph_stage {
    graph_set passes;
    uint32_t first, last; /* of those */
    resource_uses uses;   /* without the optional ones that are not there */

    graph_set fresh;    /* what it is the first to write, so that it need not be loaded */
    graph_set kept;     /* what a later stage needs, so that it must be stored */
    graph_set resolved; /* the attachments whose resolved copies it writes */
} graph_stage;

typedef struct graph_plan {
    graph_stage stages[GRAPH_MAX_PASSES];
    uint32_t stage_count;
    graph_set resources; /* all that it touches */
} graph_plan;

/* It has no stages if nothing reaches the screen. */
void plan_frame(const graph_wiring *wiring, graph_set passes_on, graph_plan *plan);

VkAttachmentLoadOp stage_load_op(const graph_wiring *wiring, const graph_stage *stage, uint32_t attachment);
VkAttachmentStoreOp stage_store_op(const graph_stage *stage, uint32_t attachment);

/* What a resource has been through. It lasts from frame to frame, since frames overlap on the GPU. */
typedef struct resource_history {
    gpu_use write;                 /* the last, with the layout that the image has now */
    VkPipelineStageFlags2 readers; /* the stages that have waited for that */
} resource_history;

typedef struct planned_barrier {
    uint32_t resource;
    gpu_use before, after;
} planned_barrier;

/* The barriers that must precede a stage, at most one for each resource. Brings the histories up to date. */
uint32_t plan_barriers(const graph_wiring *wiring, const graph_stage *stage, resource_history *histories,
                       planned_barrier *barriers);

#endif
