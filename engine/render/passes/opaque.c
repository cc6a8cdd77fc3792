/* All that is opaque, lit, in high dynamic range. The colour's alpha is how much of a pixel is covered. */

#include "render/passes/scene_drawing.h"

extern const gpu_shader surface_vert, surface_frag, terrain_frag, map_frag;

static gpu_pipeline_desc drawn_by(const gpu_shader *fragment, VkCullModeFlags cull, bool has_cutouts)
{
    return (gpu_pipeline_desc){
        .vertex = &surface_vert,
        .fragment = fragment,
        .constants = {has_cutouts},
        .cull = cull,
        .depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL,
        .depth_write = true,
    };
}

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT] = {
        [PLAIN_SURFACE] = drawn_by(&surface_frag, VK_CULL_MODE_BACK_BIT, false),
        [CUTOUT_SURFACE] = drawn_by(&surface_frag, VK_CULL_MODE_NONE, true),
        [TERRAIN_SURFACE] = drawn_by(&terrain_frag, VK_CULL_MODE_BACK_BIT, false),
        [MAP_SURFACE] = drawn_by(&map_frag, VK_CULL_MODE_NONE, false),
    };

    return create_surface_pipelines(frame, targets, descs, state, error);
}

static void record(const pass_recording *pass)
{
    pass_images shadow_maps = {{pass_image(pass, "shadow maps", pass->frame->shading->shadow_sampler)}};

    draw_surfaces(pass, &(draw_filter){.is_main = true}, &shadow_maps);
}

const render_pass opaque_pass = {
    .name = "opaque",
    .images = {{"color", VK_FORMAT_R16G16B16A16_SFLOAT, .is_multisampled = true},
               {"depth", VK_FORMAT_D32_SFLOAT, .is_multisampled = true}},
    .uses = {{"color", .kind = USE_COLOR},
             {"depth", .kind = USE_DEPTH},
             {"shadow maps", .kind = USE_SAMPLED, .is_optional = true}},
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record,
};
