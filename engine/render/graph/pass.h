/* A pass of the render graph. Each is one constant in a file of its own, and one line in pass_list.c:

       const render_pass blur_pass = {
           .name = "blur",
           .images = {{"blurred", VK_FORMAT_R16G16B16A16_SFLOAT, .halvings = 1}},
           .uses = {{"color", .kind = USE_SAMPLED}, {"blurred", .kind = USE_COLOR}},
           .state_size = sizeof(blur_state),
           .create = create,
           .record = record,
           .destroy = destroy,
       };

   Of the passes that use a resource, the one that declares it runs first. Those that draw on it or write to
   it follow in the order of the list, and those whose shaders only read it come last.

   A pass runs if it is on, if all that it needs is there, and if what it writes leads to the screen. One
   with no uses keeps its results and places its barriers itself, and runs whenever it is on. */

#ifndef RENDER_GRAPH_PASS_H
#define RENDER_GRAPH_PASS_H

#include "gpu/pipeline.h"
#include "render/frame/frame.h"

/* The picture itself, which no pass declares: one sample a pixel, and sRGB, so shaders write linear colour.
   It can only be a pass's one attachment, and is cleared to black before the first pass that draws on it. */
#define SCREEN "screen"

enum {
    PASS_MAX_USES = 10,
    PASS_MAX_DECLARED = 4,
    PASS_STAND_IN_SIZE = 256,
};

typedef struct render_graph render_graph;

typedef enum use_kind {
    USE_COLOR,       /* an attachment; they are numbered in the order of the uses */
    USE_DEPTH,       /* an attachment that is tested and written */
    USE_DEPTH_TEST,  /* an attachment that is only tested. The same pass may also sample it */
    USE_SAMPLED,     /* an image, not in vertex shaders. A multisampled one is resolved first */
    USE_EACH_SAMPLE, /* likewise, but it is not resolved */
    USE_STORAGE_READ,
    USE_STORAGE_WRITE, /* which may read too */
    USE_INDIRECT,      /* a buffer of draws or dispatches */
    USE_KIND_COUNT,
} use_kind;

typedef struct pass_use {
    const char *name;
    use_kind kind;
    bool is_optional; /* for a shader's read: the pass runs even if the one that declares this does not */
    bool is_early;    /* for a shader's read: it comes before the writes of passes later in the list */
} pass_use;

/* An image holds nothing from one frame to the next. As an attachment it starts as `clear`. */
typedef struct image_declaration {
    const char *name;
    VkFormat format;
    uint32_t width, height; /* 0 for the scene's... */
    uint32_t halvings;      /* ...halved this often, and rounded up */
    uint32_t layers;        /* 0 for a plain image. Passes draw on all layers at once, by multiview */
    bool is_cube;           /* of its six layers */
    bool is_multisampled;   /* with the renderer's number of samples */
    bool needs_no_clear;    /* since the pass that declares it writes every pixel */
    VkClearValue clear;     /* zero is transparent black, and the furthest depth */

    /* In place of the width and height, for a square that follows the quality. It is asked each frame. */
    uint32_t (*side)(const render_frame *frame);

    /* Likewise in place of the halvings: how many pixels each way a texel stands for. */
    uint32_t (*block)(const render_frame *frame);
} image_declaration;

typedef struct buffer_declaration {
    const char *name;
    uint64_t size;      /* bytes */
    uint32_t tile_size; /* if not 0, it has `size` bytes for each square of this many pixels of the scene */
} buffer_declaration;

/* A pass with attachments records inside dynamic rendering, with the viewport and scissor set to all of them.
   It must leave those two as it found them. A pass without attachments is a compute pass. */
typedef struct pass_recording {
    render_frame *frame;
    void *state;
    VkCommandBuffer commands;
    VkExtent2D extent; /* of the attachments, or else of the scene */

    /* The layers that are being drawn. Where multiview cannot be trusted, a pass has a state for each layer,
       and records once for each. */
    uint32_t view_mask;

    const render_graph *graph;
    uint32_t pass;
} pass_recording;

typedef struct render_pass {
    const char *name;
    image_declaration images[PASS_MAX_DECLARED];
    buffer_declaration buffers[PASS_MAX_DECLARED];
    pass_use uses[PASS_MAX_USES];

    /* Asked once a frame, when all that is to be drawn is known. NULL for always. */
    bool (*is_on)(const render_frame *frame);

    /* The state starts zeroed, and lasts as long as the renderer. `destroy` also follows a failed `create`.
       Either may be NULL. The targets are what its pipelines draw on, and never change. */
    size_t state_size;
    scree_status (*create)(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error);
    void (*destroy)(render_frame *frame, void *state);

    /* Reports a failure as the frame's fault. NULL for a pass that only clears. */
    void (*record)(const pass_recording *pass);
} render_pass;

/* An image that the pass's shaders use, with its layout: a cube, or else an array if it has layers. An
   optional one that is not there is one texel of its clear value, so that a descriptor can always be written.
 */
gpu_binding pass_image(const pass_recording *pass, const char *name, VkSampler sampler);

/* Likewise for a buffer. An optional one that is not there is PASS_STAND_IN_SIZE bytes of zero. */
gpu_binding pass_buffer(const pass_recording *pass, const char *name);

/* Whether an optional resource was written in this frame. */
bool pass_has(const pass_recording *pass, const char *name);

#endif
