/* Draws all of a frame's figures and text in one call. */

#include "render/overlay/overlay.h"
#include "render/overlay/quad_pipeline.h"

extern const gpu_shader sheet_vert, sheet_frag;

typedef struct text_state {
    quad_pipeline quads;
    gpu_image atlas;
    uint64_t atlas_version;
} text_state;

static bool has_text(const render_frame *frame)
{
    return frame->overlay->page.quads.count > 0;
}

static scree_status create_text(render_frame *frame, const gpu_targets *targets, void *state,
                                scree_error *error)
{
    text_state *text = state;
    quad_pipeline_desc desc = {
        .vertex = &sheet_vert, .fragment = &sheet_frag, .has_image = true, .filters_image = true};

    return quad_pipeline_create(frame, targets, &desc, &text->quads, error);
}

static void destroy_text(render_frame *frame, void *state)
{
    text_state *text = state;

    gpu_image_destroy(frame->device, &text->atlas);
    quad_pipeline_destroy(frame, &text->quads);
}

/* New glyphs are rare, so they get a new image, and frames in flight keep the old one. */
static scree_status refresh_atlas(text_state *text, render_frame *frame)
{
    font_atlas atlas = font_get_atlas(frame->overlay->page.type);
    gpu_image_desc desc = {.format = VK_FORMAT_R8_UNORM,
                           .width = ATLAS_SIZE,
                           .height = atlas.height,
                           .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};

    if (atlas.version == text->atlas_version)
        return SCREE_OK;

    gpu_retire_image(frame->queue, &text->atlas);
    TRY(gpu_image_create(frame->device, &desc, &text->atlas, &frame->fault));
    TRY(gpu_upload_image(frame->queue, &text->atlas, atlas.texels, (uint64_t)ATLAS_SIZE * atlas.height,
                         &frame->fault));
    text->atlas_version = atlas.version;
    return SCREE_OK;
}

static void record_text(const pass_recording *pass)
{
    text_state *text = pass->state;
    const sheet *page = &pass->frame->overlay->page;

    if (!frame_check(pass->frame, refresh_atlas(text, pass->frame)))
        return;

    gpu_binding bindings[] = {
        frame_stage_copy(pass->frame, page->quads.items, page->quads.count * sizeof(sheet_quad)),
        {.view = text->atlas.view, .sampler = text->quads.sampler},
    };

    record_quads(pass, &text->quads, bindings, page->quads.count);
}

const render_pass text_pass = {
    .name = "text",
    .uses = {{SCREEN, .kind = USE_COLOR}},
    .is_on = has_text,
    .state_size = sizeof(text_state),
    .create = create_text,
    .record = record_text,
    .destroy = destroy_text,
};
