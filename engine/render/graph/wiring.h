/* What follows from the passes' declarations alone: the resources, who uses which, and the order. */

#ifndef RENDER_GRAPH_WIRING_H
#define RENDER_GRAPH_WIRING_H

#include "render/graph/pass.h"

enum {
    GRAPH_MAX_PASSES = 64,
    GRAPH_MAX_RESOURCES = 64,
    GRAPH_MAX_VIEWS = 6, /* as many as every device can draw at once */
    SCREEN_RESOURCE = 0,
};

/* A bit for each pass, or for each resource. */
typedef uint64_t graph_set;

static inline graph_set set_of(uint32_t member)
{
    return (graph_set)1 << member;
}

static inline bool set_has(graph_set set, uint32_t member)
{
    return (set >> member) & 1;
}

typedef struct resource_uses {
    graph_set by_kind[USE_KIND_COUNT];
} resource_uses;

static inline graph_set written_by(const resource_uses *uses)
{
    return uses->by_kind[USE_COLOR] | uses->by_kind[USE_DEPTH] | uses->by_kind[USE_STORAGE_WRITE];
}

static inline graph_set attached_by(const resource_uses *uses)
{
    return uses->by_kind[USE_COLOR] | uses->by_kind[USE_DEPTH] | uses->by_kind[USE_DEPTH_TEST];
}

static inline graph_set sampled_by(const resource_uses *uses)
{
    return uses->by_kind[USE_SAMPLED] | uses->by_kind[USE_EACH_SAMPLE];
}

static inline graph_set bound_by(const resource_uses *uses)
{
    return sampled_by(uses) | uses->by_kind[USE_STORAGE_READ] | uses->by_kind[USE_STORAGE_WRITE] |
           uses->by_kind[USE_INDIRECT];
}

static inline graph_set used_by(const resource_uses *uses)
{
    return attached_by(uses) | bound_by(uses);
}

typedef struct graph_resource {
    const char *name;
    const image_declaration *image;   /* NULL for a buffer */
    const buffer_declaration *buffer; /* NULL for an image */
    VkFormat format;
    uint32_t samples;
    VkImageUsageFlags usage;

    /* What shaders sample in its place: a resolved copy, which is a resource too, or else the image itself.
     */
    uint32_t sampled_as;
} graph_resource;

typedef struct wired_pass {
    const render_pass *pass;
    resource_uses uses;
    graph_set declared, optional, early;

    uint32_t attachments[GPU_MAX_COLORS + 1]; /* the colours in their order, and then any depth */
    uint32_t attachment_count;
    gpu_targets targets;
} wired_pass;

typedef struct graph_wiring {
    wired_pass passes[GRAPH_MAX_PASSES]; /* in the order in which they run */
    graph_resource resources[GRAPH_MAX_RESOURCES];
    uint32_t pass_count, resource_count;
} graph_wiring;

typedef struct graph_desc {
    const render_pass *const *passes; /* it ends in NULL */
    VkFormat screen_format;
    uint32_t samples;
    bool draws_views_apart;
} graph_desc;

/* Refuses declarations that cannot work, and names the pass at fault. */
scree_status wire_graph(const graph_desc *desc, graph_wiring *wiring, scree_error *error);

/* NO_INDEX if nothing has the name. */
uint32_t find_resource(const graph_wiring *wiring, const char *name);

bool is_depth_format(VkFormat format);

#endif
