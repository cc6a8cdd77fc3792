/* From high dynamic range to the screen, over the view's background. */

#include "render/surface/scene_drawing.h"

extern const gpu_shader tone_mapping_frag;

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    return create_picture_pipeline(frame, targets, (gpu_pipeline_desc){.fragment = &tone_mapping_frag}, state,
                                   error);
}

static void record(const pass_recording *pass)
{
    VkSampler sampler = pass->frame->shading->screen_sampler;
    pass_images images = {{pass_image(pass, "color", sampler), pass_image(pass, "occlusion", sampler)}};

    draw_whole_picture(pass, &images);
}

const render_pass tone_mapping_pass = {
    .name = "tone mapping",
    .uses = {{SCREEN, .kind = USE_COLOR},
             {"color", .kind = USE_SAMPLED},
             {"occlusion", USE_SAMPLED, .is_optional = true}},
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record,
};
