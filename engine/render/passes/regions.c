/* Which material of an outlined world each pixel shows, for the outline to find borders in. */

#include "render/surface/scene_drawing.h"

extern const gpu_shader region_vert, region_frag;

static const draw_filter outlined = {.has_outline = true};

static bool is_on(const render_frame *frame)
{
    return has_any_surfaces(frame, outlined);
}

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT] = {{
        .vertex = &region_vert,
        .fragment = &region_frag,
        .depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL,
    }};

    return create_surface_pipelines(frame, targets, descs, state, error);
}

static void record(const pass_recording *pass)
{
    draw_all_surfaces(pass, outlined);
}

const render_pass regions_pass = {
    .name = "regions",
    .images = {{"regions", VK_FORMAT_R8G8B8A8_UNORM, .is_multisampled = true}},
    .uses = {{"regions", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH_TEST}},
    .is_on = is_on,
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record,
};
