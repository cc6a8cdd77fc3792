/* The edges of triangles, over their faces. A device that cannot draw them leaves them out. */

#include "render/surface/scene_drawing.h"

extern const gpu_shader wireframe_vert, wireframe_frag;

static const draw_filter wired = {.has_wireframe = true};

static bool is_on(const render_frame *frame)
{
    return frame->device->features.fillModeNonSolid && has_any_surfaces(frame, wired);
}

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT] = {{
        .vertex = &wireframe_vert,
        .fragment = &wireframe_frag,
        .cull = VK_CULL_MODE_BACK_BIT,
        .wireframe = true,
        .depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL,
        .blend = GPU_BLEND_PREMULTIPLIED,
    }};

    return create_surface_pipelines(frame, targets, descs, state, error);
}

static void record(const pass_recording *pass)
{
    draw_all_surfaces(pass, wired);
}

const render_pass wireframe_pass = {
    .name = "wireframe",
    .uses = {{"color", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH}},
    .is_on = is_on,
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record,
};
