/* The depth of all that is opaque, ahead of its colour. It bounds the tiles that lights are culled by, and
   spares hidden surfaces their loop over lights. A frame with no lights in view does without it. */

#include "render/lights/light_list.h"
#include "render/surface/scene_drawing.h"

extern const gpu_shader depth_vert, surface_vert, depth_cutout_frag;

static const draw_filter opaque = {.is_translucent = false};

static bool is_on(const render_frame *frame)
{
    return lights_in_view(frame).count > 0 && has_draws(frame, &opaque);
}

static gpu_pipeline_desc depth_by(const gpu_shader *vertex, const gpu_shader *fragment, VkCullModeFlags cull)
{
    return (gpu_pipeline_desc){
        .vertex = vertex,
        .fragment = fragment,
        .cull = cull,
        .depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL,
        .depth_write = true,
        .blend = GPU_BLEND_KEEP,
    };
}

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT] = {
        [PLAIN_SURFACE] = depth_by(&depth_vert, NULL, VK_CULL_MODE_BACK_BIT),
        [CUTOUT_SURFACE] = depth_by(&surface_vert, &depth_cutout_frag, VK_CULL_MODE_NONE),
    };

    return create_surface_pipelines(frame, targets, descs, state, error);
}

static void record(const pass_recording *pass)
{
    draw_surfaces(pass, &opaque, NULL);
}

/* It writes no colour. With the attachments of the pass that clears, it shares that one's render pass. */
const render_pass depth_prepass = {
    .name = "depth pre-pass",
    .uses = {{"color", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH}},
    .is_on = is_on,
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record,
};
