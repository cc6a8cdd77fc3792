/* Nebulae in three passes: rays are marched for a small picture, their jitter is smoothed away, and the
   result is laid over the scene. shaders/veil.glsl says what a texel of the small picture holds. */

#include "render/material/shading.h"
#include "render/nebula/nebula_list.h"
#include "render/nebula/noise_volume.h"

extern const gpu_shader picture_vert, nebula_march_frag, nebula_smooth_frag, nebula_veil_frag;

/* The veil is laid on the samples behind a pixel's edge, and then on those before it. */
enum {
    FAR_SAMPLES,
    NEAR_SAMPLES,
    SAMPLE_SIDES,
};

/* All but the targets are made when a nebula is first seen. */
typedef struct nebula_state {
    gpu_targets targets;
    gpu_set_layout set;
    VkPipelineLayout layout;
    VkPipeline pipelines[SAMPLE_SIDES];

    gpu_image noise; /* the march's alone */
    VkSampler noise_sampler;
} nebula_state;

/* As in shaders/veil.glsl. */
typedef struct nebula_constants {
    uint32_t count, block;
    float reach, near, depth_range;
} nebula_constants;

typedef struct nebula_step {
    const gpu_pipeline_desc *pipelines;
    uint32_t pipeline_count;
    const gpu_binding *bindings;
    uint32_t binding_count;
} nebula_step;

static bool is_on(const render_frame *frame)
{
    return frame->nebulae != NULL;
}

static uint32_t block_of(const render_frame *frame)
{
    return frame->quality->nebula_block;
}

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    (void)frame;
    (void)error;

    ((nebula_state *)state)->targets = *targets;
    return SCREE_OK;
}

static void destroy(render_frame *frame, void *state)
{
    nebula_state *own = state;
    VkDevice device = frame->device->handle;

    for (int i = 0; i < SAMPLE_SIDES; i++)
        vkDestroyPipeline(device, own->pipelines[i], NULL);

    vkDestroyPipelineLayout(device, own->layout, NULL);
    vkDestroySampler(device, own->noise_sampler, NULL);
    gpu_set_layout_destroy(frame->device, &own->set);
    gpu_image_destroy(frame->device, &own->noise);
}

/* Makes whatever is still missing, so it can go on after a failure. */
static scree_status provide_pipelines(render_frame *frame, nebula_state *own, const nebula_step *step)
{
    VkDescriptorType types[GPU_MAX_BINDINGS];

    for (uint32_t i = 0; i < step->binding_count; i++)
        types[i] = step->bindings[i].buffer ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                            : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;

    if (!own->set.handle)
        TRY(gpu_set_layout_create(frame->device, types, step->binding_count, &own->set, &frame->fault));

    VkDescriptorSetLayout sets[] = {frame->shading->sets[FRAME_SET].handle, own->set.handle};

    if (!own->layout)
        TRY(gpu_pipeline_layout_create(frame->device, sets, 2, &own->layout, &frame->fault));

    for (uint32_t i = 0; i < step->pipeline_count; i++) {
        gpu_pipeline_desc desc = step->pipelines[i];

        desc.layout = own->layout;
        desc.targets = own->targets;
        desc.vertex = &picture_vert;

        if (!own->pipelines[i])
            TRY(gpu_pipeline_create(frame->device, &desc, &own->pipelines[i], &frame->fault));
    }

    return SCREE_OK;
}

static void record_step(const pass_recording *pass, const nebula_step *step)
{
    render_frame *frame = pass->frame;
    nebula_state *own = pass->state;
    nebula_constants constants = {frame->nebulae->count, frame->quality->nebula_block, frame->nebulae->reach,
                                  (float)frame->camera.near, (float)frame->camera.depth_range};
    VkDescriptorSet set;

    if (frame->fault.code != SCREE_OK || !frame_check(frame, provide_pipelines(frame, own, step)) ||
        !shading_bind(pass, NULL) || !frame_make_set(frame, &own->set, step->bindings, &set))
        return;

    vkCmdBindDescriptorSets(pass->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, own->layout, PASS_SET, 1, &set,
                            0, NULL);
    gpu_push(pass->commands, own->layout, &constants, sizeof constants);

    for (uint32_t i = 0; i < step->pipeline_count; i++) {
        vkCmdBindPipeline(pass->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, own->pipelines[i]);
        vkCmdDraw(pass->commands, 3, 1, 0, 0);
        frame->counts.draw_calls++;
    }
}

static scree_status provide_noise(render_frame *frame, nebula_state *own)
{
    if (!own->noise_sampler)
        TRY(gpu_sampler_create(frame->device, &(gpu_sampler_desc){0}, &own->noise_sampler, &frame->fault));

    return own->noise.handle ? SCREE_OK : noise_volume_create(frame, &own->noise, &frame->fault);
}

static gpu_binding texels_of(const pass_recording *pass, const char *name)
{
    return pass_image(pass, name, pass->frame->shading->texel_sampler);
}

static void record_march(const pass_recording *pass)
{
    render_frame *frame = pass->frame;
    nebula_state *own = pass->state;

    if (!frame_check(frame, provide_noise(frame, own)))
        return;

    gpu_pipeline_desc march = {.fragment = &nebula_march_frag,
                               .constants = {frame->quality->nebula_steps, frame->quality->nebula_sun_steps}};
    gpu_binding bindings[] = {
        texels_of(pass, "depth"),
        {.view = own->noise.view, .sampler = own->noise_sampler},
        frame_stage_copy(frame, frame->nebulae->records, sizeof frame->nebulae->records)};

    record_step(pass, &(nebula_step){&march, 1, bindings, 3});
}

static void record_smoothing(const pass_recording *pass)
{
    gpu_binding bindings[] = {texels_of(pass, "rough near veil"), texels_of(pass, "rough far veil"),
                              texels_of(pass, "veil distances")};

    record_step(pass, &(nebula_step){&(gpu_pipeline_desc){.fragment = &nebula_smooth_frag}, 1, bindings, 3});
}

static void record_veil(const pass_recording *pass)
{
    bool has_edges = pass->frame->samples > 1;
    gpu_pipeline_desc sides[SAMPLE_SIDES];
    gpu_binding bindings[] = {
        texels_of(pass, "near veil"), pass_image(pass, "far veil", pass->frame->shading->screen_sampler),
        texels_of(pass, "veil distances"), texels_of(pass, "veil edges"), texels_of(pass, "depth")};

    for (uint32_t side = 0; side < SAMPLE_SIDES; side++)
        sides[side] = (gpu_pipeline_desc){.fragment = &nebula_veil_frag,
                                          .constants = {has_edges, side == NEAR_SAMPLES},
                                          .depth_test = side == NEAR_SAMPLES ? VK_COMPARE_OP_LESS
                                                                             : VK_COMPARE_OP_GREATER_OR_EQUAL,
                                          .blend = GPU_BLEND_PREMULTIPLIED};

    record_step(pass, &(nebula_step){sides, has_edges ? SAMPLE_SIDES : 1, bindings, 5});
}

const render_pass nebula_march_pass = {
    .name = "nebula march",
    .images = {{"rough near veil", VK_FORMAT_R16G16B16A16_SFLOAT, .block = block_of, .needs_no_clear = true},
               {"rough far veil", VK_FORMAT_R16G16B16A16_SFLOAT, .block = block_of, .needs_no_clear = true},
               {"veil distances", VK_FORMAT_R32G32_SFLOAT, .block = block_of, .needs_no_clear = true}},
    .uses = {{"rough near veil", .kind = USE_COLOR},
             {"rough far veil", .kind = USE_COLOR},
             {"veil distances", .kind = USE_COLOR},
             {"depth", .kind = USE_SAMPLED, .is_early = true}},
    .is_on = is_on,
    .state_size = sizeof(nebula_state),
    .create = create,
    .destroy = destroy,
    .record = record_march,
};

const render_pass nebula_smoothing_pass = {
    .name = "nebula smoothing",
    .images = {{"near veil", VK_FORMAT_R16G16B16A16_SFLOAT, .block = block_of, .needs_no_clear = true},
               {"far veil", VK_FORMAT_R16G16B16A16_SFLOAT, .block = block_of, .needs_no_clear = true},
               {"veil edges", VK_FORMAT_R8_UNORM, .block = block_of, .needs_no_clear = true}},
    .uses = {{"near veil", .kind = USE_COLOR},
             {"far veil", .kind = USE_COLOR},
             {"veil edges", .kind = USE_COLOR},
             {"rough near veil", .kind = USE_SAMPLED},
             {"rough far veil", .kind = USE_SAMPLED},
             {"veil distances", .kind = USE_SAMPLED}},
    .state_size = sizeof(nebula_state),
    .create = create,
    .destroy = destroy,
    .record = record_smoothing,
};

const render_pass nebula_veil_pass = {
    .name = "nebula veil",
    .uses = {{"color", .kind = USE_COLOR},
             {"depth", .kind = USE_DEPTH_TEST},
             {"depth", .kind = USE_SAMPLED, .is_early = true},
             {"near veil", .kind = USE_SAMPLED},
             {"far veil", .kind = USE_SAMPLED},
             {"veil distances", .kind = USE_SAMPLED},
             {"veil edges", .kind = USE_SAMPLED}},
    .state_size = sizeof(nebula_state),
    .create = create,
    .destroy = destroy,
    .record = record_veil,
};
