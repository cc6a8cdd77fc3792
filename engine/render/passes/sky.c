/* The sky, with its sun and clouds, wherever nothing opaque was drawn. */

#include "render/material/swatch.h"
#include "render/material/texture_arrays.h"
#include "render/surface/scene_drawing.h"

extern const gpu_shader sky_frag;

typedef struct sky_state {
    pass_pipelines pipelines;
    gpu_image clouds; /* made when the sky is first drawn */
} sky_state;

static bool is_on(const render_frame *frame)
{
    return frame->background == 0;
}

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    gpu_pipeline_desc desc = {.fragment = &sky_frag, .depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL};

    return create_picture_pipeline(frame, targets, desc, state, error);
}

static void destroy(render_frame *frame, void *state)
{
    sky_state *sky = state;

    gpu_image_destroy(frame->device, &sky->clouds);
    destroy_pass_pipelines(frame, &sky->pipelines);
}

static void record(const pass_recording *pass)
{
    render_frame *frame = pass->frame;
    sky_state *sky = pass->state;

    if (!sky->clouds.handle &&
        !frame_check(frame, swatch_image_create(frame, PATTERN_STAINS, &sky->clouds, &frame->fault))) {
        gpu_retire_image(frame->queue, &sky->clouds);
        return;
    }

    pass_images clouds = {{{.view = sky->clouds.view, .sampler = frame->shading->tiling_sampler}}};

    draw_whole_picture(pass, &clouds);
}

const render_pass sky_pass = {
    .name = "sky",
    .uses = {{"color", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH}},
    .is_on = is_on,
    .state_size = sizeof(sky_state),
    .create = create,
    .destroy = destroy,
    .record = record,
};
