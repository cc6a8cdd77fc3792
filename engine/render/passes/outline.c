/* A line around a map's materials. It is found in the picture rather than in the meshes, so it needs no
   upload, is as wide at any zoom, and cannot show a seam between chunks. A frame's outlines share one colour.
 */

#include "render/material/colors.h"
#include "render/surface/scene_drawing.h"

extern const gpu_shader outline_frag;

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    gpu_pipeline_desc desc = {.fragment = &outline_frag, .blend = GPU_BLEND_PREMULTIPLIED};

    return create_picture_pipeline(frame, targets, desc, state, error);
}

static void record(const pass_recording *pass)
{
    render_frame *frame = pass->frame;
    pass_images regions = {{pass_image(pass, "regions", frame->shading->screen_sampler)}};
    draw_runs runs = gather_draws(frame, &(draw_filter){.has_outline = true});
    float color[4];

    if (runs.count == 0)
        runs = gather_draws(frame, &(draw_filter){.has_outline = true, .is_translucent = true});

    if (runs.count == 0)
        return;

    unpack_color(runs.items[0].outline, color);
    gpu_push(pass->commands, frame->shading->layout, color, sizeof color);
    draw_whole_picture(pass, &regions);
}

const render_pass outline_pass = {
    .name = "outline",
    .uses = {{SCREEN, .kind = USE_COLOR}, {"regions", .kind = USE_SAMPLED}},
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record,
};
