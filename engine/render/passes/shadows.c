/* The sun's shadow maps: depth alone, into all cascades at once. */

#include "render/passes/scene_drawing.h"

extern const gpu_shader shadow_vert, shadow_cutout_vert, shadow_cutout_frag;

static bool is_on(const render_frame *frame)
{
    return !frame->light.has_no_shadows && has_draws(frame, &(draw_filter){.casts_shadow = true});
}

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    /* Backs cast too, so an open sheet has a shadow whichever way it faces. */
    gpu_pipeline_desc plain = {
        .vertex = &shadow_vert,
        .depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL,
        .depth_write = true,
        .depth_clamp = true,
    };
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT] = {[PLAIN_SURFACE] = plain, [CUTOUT_SURFACE] = plain};

    descs[CUTOUT_SURFACE].vertex = &shadow_cutout_vert;
    descs[CUTOUT_SURFACE].fragment = &shadow_cutout_frag;
    return create_surface_pipelines(frame, targets, descs, state, error);
}

static void draw_within(VkCommandBuffer commands, uint32_t side)
{
    vkCmdSetViewport(commands, 0, 1,
                     &(VkViewport){.width = (float)side, .height = (float)side, .maxDepth = 1});
    vkCmdSetScissor(commands, 0, 1, &(VkRect2D){.extent = {side, side}});
}

static void record(const pass_recording *pass)
{
    const sun_cascades *cascades = &pass->frame->shading->cascades;
    draw_filter casters = {.casts_shadow = true, .views = cascades->casters, .view_count = CASCADE_COUNT};

    draw_within(pass->commands, cascades->resolution);
    draw_surfaces(pass, &casters, NULL);
    draw_within(pass->commands, SHADOW_MAP_SIZE);
}

const render_pass shadows_pass = {
    .name = "shadows",
    .images = {{"shadow maps", VK_FORMAT_D16_UNORM, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE,
                .layers = CASCADE_COUNT}},
    .uses = {{"shadow maps", USE_DEPTH}},
    .is_on = is_on,
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record,
};
