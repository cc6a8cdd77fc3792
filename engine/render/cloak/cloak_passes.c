/* Cloaked things in the scene. Their solid patches join the opaque surfaces. Their shells are drawn apart,
   where a depth of their own keeps the nearest, and are then laid over the scene. They leave the scene's
   depth alone, so dust, water and sparks behind a cloak are not cut off by it. */

#include "render/cloak/cloak_drawing.h"

extern const gpu_shader cloak_overlay_frag;

static bool is_any_fading_in_view(const render_frame *frame)
{
    const cloaked_things *things = cloaked_things_of(frame);

    for (uint32_t i = 0; i < things->count; i++)
        if (things->items[i].prominence > 0 && things->items[i].cloak < 1)
            return true;

    return false;
}

static void record_solids(const pass_recording *pass)
{
    draw_solid_patches(pass, NULL);
}

const render_pass cloak_solids_pass = {
    .name = "cloak solids",
    .uses = {{"color", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH}, USES_OF_TILED_LIGHT},
    .is_on = is_any_fading_in_view,
    .state_size = sizeof(cloak_state),
    .create = create_cloak_state,
    .destroy = destroy_cloak_state,
    .record = record_solids,
};

static bool is_any_in_view(const render_frame *frame)
{
    const cloaked_things *things = cloaked_things_of(frame);

    return things->count > 0 && things->items[0].prominence > 0;
}

static void record_shells(const pass_recording *pass)
{
    const cloaked_things *things = cloaked_things_of(pass->frame);
    uint32_t cube_count = cube_owners_of(pass->frame).count;

    for (uint32_t cube = cube_count; cube-- > 0;)
        draw_cube_shell(pass, NULL, cube);

    for (uint32_t i = cube_count; i < things->count && things->items[i].prominence > 0; i++)
        draw_screen_shell(pass, &things->items[i]);
}

const render_pass cloak_shells_pass = {
    .name = "cloak shells",
    .images = {{"shells", .format = VK_FORMAT_R16G16B16A16_SFLOAT},
               {"shell depth", .format = VK_FORMAT_D32_SFLOAT}},
    .uses = {{"shells", .kind = USE_COLOR},
             {"shell depth", .kind = USE_DEPTH},
             {"color", .kind = USE_SAMPLED, .is_early = true},
             {"depth", .kind = USE_SAMPLED, .is_early = true},
             USES_OF_CUBE(1),
             USES_OF_CUBE(2),
             USES_OF_CUBE(3)},
    .is_on = is_any_in_view,
    .state_size = sizeof(cloak_state),
    .create = create_cloak_state,
    .destroy = destroy_cloak_state,
    .record = record_shells,
};

static scree_status create_overlay(render_frame *frame, const gpu_targets *targets, void *state,
                                   scree_error *error)
{
    gpu_pipeline_desc desc = {.fragment = &cloak_overlay_frag, .depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL};

    return create_picture_pipeline(frame, targets, desc, state, error);
}

static void record_overlay(const pass_recording *pass)
{
    VkSampler texels = pass->frame->shading->texel_sampler;
    pass_images shells = {{pass_image(pass, "shells", texels), pass_image(pass, "shell depth", texels)}};

    draw_whole_picture(pass, &shells);
}

const render_pass cloak_overlay_pass = {
    .name = "cloak overlay",
    .uses = {{"color", .kind = USE_COLOR},
             {"depth", .kind = USE_DEPTH_TEST},
             {"shells", .kind = USE_SAMPLED},
             {"shell depth", .kind = USE_SAMPLED}},
    .state_size = sizeof(pass_pipelines),
    .create = create_overlay,
    .destroy = destroy_pass_pipelines,
    .record = record_overlay,
};
