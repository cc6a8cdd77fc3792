/* Ambient occlusion from the depth buffer, at half size: one pass that estimates it, and one that smooths
 * that. */

#include "render/surface/scene_drawing.h"

extern const gpu_shader occlusion_frag, occlusion_blur_frag;

static bool is_on(const render_frame *frame)
{
    return frame->light.occlusion_reach > 0 && !frame->camera.is_flat;
}

static scree_status create_estimate(render_frame *frame, const gpu_targets *targets, void *state,
                                    scree_error *error)
{
    return create_picture_pipeline(frame, targets, (gpu_pipeline_desc){.fragment = &occlusion_frag}, state,
                                   error);
}

static scree_status create_blur(render_frame *frame, const gpu_targets *targets, void *state,
                                scree_error *error)
{
    return create_picture_pipeline(frame, targets, (gpu_pipeline_desc){.fragment = &occlusion_blur_frag},
                                   state, error);
}

static void record_estimate(const pass_recording *pass)
{
    const render_frame *frame = pass->frame;
    pass_images depth = {{pass_image(pass, "depth", frame->shading->texel_sampler)}};
    float lengths[] = {(float)frame->light.occlusion_reach, (float)frame->camera.near};

    gpu_push(pass->commands, frame->shading->layout, lengths, sizeof lengths);
    draw_whole_picture(pass, &depth);
}

static void record_blur(const pass_recording *pass)
{
    pass_images estimate = {{pass_image(pass, "rough occlusion", pass->frame->shading->texel_sampler)}};

    draw_whole_picture(pass, &estimate);
}

const render_pass occlusion_pass = {
    .name = "occlusion",
    .images = {{"rough occlusion", VK_FORMAT_R16G16_SFLOAT, .halvings = 1, .needs_no_clear = true}},
    .uses = {{"rough occlusion", .kind = USE_COLOR}, {"depth", .kind = USE_SAMPLED}},
    .is_on = is_on,
    .state_size = sizeof(pass_pipelines),
    .create = create_estimate,
    .destroy = destroy_pass_pipelines,
    .record = record_estimate,
};

const render_pass occlusion_blur_pass = {
    .name = "occlusion blur",
    .images = {{"occlusion", VK_FORMAT_R8_UNORM, .halvings = 1, .needs_no_clear = true}},
    .uses = {{"occlusion", .kind = USE_COLOR}, {"rough occlusion", .kind = USE_SAMPLED}},
    .state_size = sizeof(pass_pipelines),
    .create = create_blur,
    .destroy = destroy_pass_pipelines,
    .record = record_blur,
};
