/* A heat map of the lights in each tile, over the finished scene. */

#include "render/lights/light_list.h"
#include "render/passes/lit_surfaces.h"

extern const gpu_shader light_counts_frag;

static bool is_on(const render_frame *frame)
{
    return frame->shows_light_counts && lights_in_view(frame).count > 0;
}

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    gpu_pipeline_desc desc = {.fragment = &light_counts_frag, .blend = GPU_BLEND_PREMULTIPLIED};

    return create_picture_pipeline(frame, targets, desc, state, error);
}

static void record(const pass_recording *pass)
{
    if (bind_light(pass))
        draw_whole_picture(pass, NULL);
}

const render_pass light_counts_pass = {
    .name = "light counts",
    .uses = {{SCREEN, .kind = USE_COLOR}, USES_OF_TILED_LIGHT},
    .is_on = is_on,
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record,
};
