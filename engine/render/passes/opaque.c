/* All that is opaque, lit, in high dynamic range. The colour's alpha is how much of a pixel is covered. */

#include "render/surface/scene_drawing.h"

extern const gpu_shader surface_vert, surface_frag, terrain_frag, map_frag;

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT] = {
        [PLAIN_SURFACE] = {.fragment = &surface_frag, .cull = VK_CULL_MODE_BACK_BIT},
        [TEXTURED_SURFACE] = {.fragment = &surface_frag, .constants = {true}, .cull = VK_CULL_MODE_BACK_BIT},
        [CUTOUT_SURFACE] = {.fragment = &surface_frag, .constants = {true, true}},
        [TERRAIN_SURFACE] = {.fragment = &terrain_frag, .cull = VK_CULL_MODE_BACK_BIT},
        [MAP_SURFACE] = {.fragment = &map_frag},
    };

    for (int kind = 0; kind < SURFACE_KIND_COUNT; kind++) {
        descs[kind].vertex = &surface_vert;
        descs[kind].depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL;
        descs[kind].depth_write = true;
    }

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
