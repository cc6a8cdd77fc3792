/* The sun's shadow maps: depth alone, into an atlas. Each cascade draws only its own casters.

   Multiview would draw all casters into every cascade, and on lavapipe 22.3 it gives wrong depths for
   triangles that are clipped. */

#include "render/surface/scene_drawing.h"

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

static void draw_within(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t side)
{
    vkCmdSetViewport(commands, 0, 1,
                     &(VkViewport){(float)x, (float)y, (float)side, (float)side, .maxDepth = 1});
    vkCmdSetScissor(commands, 0, 1, &(VkRect2D){{(int32_t)x, (int32_t)y}, {side, side}});
}

static void record(const pass_recording *pass)
{
    const shading *shared = pass->frame->shading;
    const sun_cascades *cascades = &shared->cascades;
    uint32_t side = cascades->resolution;

    /* A small picture uses little of the atlas, and clears no more. */
    VkClearRect used = {.rect.extent = {2 * side, 2 * side}, .layerCount = 1};
    vkCmdClearAttachments(pass->commands, 1, &(VkClearAttachment){.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT}, 1,
                          &used);

    for (uint32_t i = 0; i < CASCADE_COUNT; i++) {
        draw_within(pass->commands, i % 2 * side, i / 2 * side, side);
        gpu_push(pass->commands, shared->layout, &cascades->records[i], sizeof(cascade_record));
        draw_surfaces(pass,
                      &(draw_filter){.casts_shadow = true, .views = &cascades->casters[i], .view_count = 1},
                      NULL);
    }

    draw_within(pass->commands, 0, 0, SHADOW_ATLAS_SIZE);
}

const render_pass shadows_pass = {
    .name = "shadows",
    .images = {{"shadow maps", VK_FORMAT_D16_UNORM, SHADOW_ATLAS_SIZE, SHADOW_ATLAS_SIZE,
                .needs_no_clear = true}},
    .uses = {{"shadow maps", .kind = USE_DEPTH}},
    .is_on = is_on,
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record,
};
