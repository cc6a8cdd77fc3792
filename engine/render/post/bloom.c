/* Bloom: what is brighter than white is halved again and again, and the levels are summed on the way back up
   (Jimenez 2014). Halving uses a quadratic B-spline, which keeps a light's energy, centre and spread wherever
   it lies among the texels, so nothing flickers as it moves. A level's weight depends on the size of its
   texels against the picture's height, so a glow looks the same at any resolution. */

#include "render/post/bloom.h"

#include "gpu/barriers.h"
#include "render/material/shading.h"

extern const gpu_shader bloom_gather_comp, bloom_shrink_comp, bloom_spread_comp;

#define BLOOM_FORMAT VK_FORMAT_R16G16B16A16_SFLOAT

/* The sizes of texel over which glare is spread, in doublings of the picture's height. */
#define FINEST_OCTAVE (-8.5)
#define BROADEST_OCTAVE (-3.0)

enum {
    MOST_LEVELS = 13,
    GROUP_SIDE = 8,
};

typedef enum bloom_step {
    STEP_GATHER,
    STEP_SHRINK,
    STEP_SPREAD,
    STEP_COUNT,
} bloom_step;

typedef struct step_factors {
    float source, target;
} step_factors;

typedef struct bloom_state {
    gpu_set_layout set_layout;
    VkPipelineLayout layout;
    VkPipeline kernels[STEP_COUNT];
    VkSampler bordered_sampler;    /* with black beyond the edges */
    gpu_image levels[MOST_LEVELS]; /* but for the first, which is the graph's */
} bloom_state;

static const gpu_use any_step = {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                                 VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
                                 VK_IMAGE_LAYOUT_GENERAL};

static bool is_on(const render_frame *frame)
{
    return frame_uses(frame, TECHNIQUE_BLOOM);
}

static uint32_t block_of(const render_frame *frame)
{
    return frame->quality->bloom_block;
}

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    static const VkDescriptorType types[] = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                             VK_DESCRIPTOR_TYPE_STORAGE_IMAGE};
    static const gpu_shader *const shaders[STEP_COUNT] = {&bloom_gather_comp, &bloom_shrink_comp,
                                                          &bloom_spread_comp};
    bloom_state *bloom = state;
    gpu_sampler_desc bordered = {.address = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER};
    (void)targets;

    TRY(gpu_set_layout_create(frame->device, types, COUNT_OF(types), &bloom->set_layout, error));
    TRY(gpu_pipeline_layout_create(frame->device, &bloom->set_layout.handle, 1, &bloom->layout, error));

    for (int step = 0; step < STEP_COUNT; step++) {
        gpu_kernel_desc desc = {
            .layout = bloom->layout, .shader = shaders[step], .constants = {block_of(frame) == 4}};

        TRY(gpu_kernel_create(frame->device, &desc, &bloom->kernels[step], error));
    }

    return gpu_sampler_create(frame->device, &bordered, &bloom->bordered_sampler, error);
}

static void destroy(render_frame *frame, void *state)
{
    bloom_state *bloom = state;
    gpu_device *device = frame->device;

    for (int level = 1; level < MOST_LEVELS; level++)
        gpu_image_destroy(device, &bloom->levels[level]);

    for (int step = 0; step < STEP_COUNT; step++)
        vkDestroyPipeline(device->handle, bloom->kernels[step], NULL);

    vkDestroySampler(device->handle, bloom->bordered_sampler, NULL);
    vkDestroyPipelineLayout(device->handle, bloom->layout, NULL);
    gpu_set_layout_destroy(device, &bloom->set_layout);
}

/* The levels */

VkExtent2D bloom_extent(const render_frame *frame, uint32_t level)
{
    uint32_t block = block_of(frame) << level;

    return (VkExtent2D){(frame->scene_width + block - 1) / block, (frame->scene_height + block - 1) / block};
}

/* The share of the glow that is left for this level and the broader ones. Each takes an octave of sizes, and
   the first also those that are too fine for the picture. */
static double share_from(const render_frame *frame, uint32_t level)
{
    double octave = level - 0.5 + log2((double)block_of(frame) / frame->scene_height);
    double left = (BROADEST_OCTAVE - octave) / (BROADEST_OCTAVE - FINEST_OCTAVE);

    return level == 0 ? 1 : pow(lesser(greater(left, 0), 1), 1.5);
}

static float level_weight(const render_frame *frame, uint32_t level)
{
    return (float)(BLOOM_STRENGTH * (share_from(frame, level) - share_from(frame, level + 1)));
}

static uint32_t count_levels(const render_frame *frame)
{
    uint32_t count = 2;

    while (count < MOST_LEVELS && share_from(frame, count) > 0)
        count++;

    return count;
}

/* They hold nothing from the last frame, but must wait until it has done with them. */
static scree_status prepare_levels(const pass_recording *pass, uint32_t count)
{
    render_frame *frame = pass->frame;
    bloom_state *bloom = pass->state;
    gpu_use last_frame = {any_step.stages, any_step.access, VK_IMAGE_LAYOUT_UNDEFINED};
    VkImageMemoryBarrier2 transitions[MOST_LEVELS];

    for (uint32_t level = 1; level < count; level++) {
        gpu_image *image = &bloom->levels[level];
        VkExtent2D extent = bloom_extent(frame, level);
        gpu_image_desc desc = {.format = BLOOM_FORMAT,
                               .width = extent.width,
                               .height = extent.height,
                               .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT};

        if (image->width != extent.width || image->height != extent.height) {
            gpu_retire_image(frame->queue, image);
            TRY(gpu_image_create(frame->device, &desc, image, &frame->fault));
        }

        transitions[level - 1] = gpu_image_transition(image, last_frame, any_step);
    }

    gpu_record_transitions(pass->commands, transitions, count - 1);
    return SCREE_OK;
}

static gpu_binding level_binding(const pass_recording *pass, uint32_t level, VkSampler sampler)
{
    const bloom_state *bloom = pass->state;

    if (level == 0)
        return pass_image(pass, "bloom", sampler);

    return (gpu_binding){.view = bloom->levels[level].view, .sampler = sampler, .layout = any_step.layout};
}

/* Recording */

static void record_step(const pass_recording *pass, bloom_step step, gpu_binding source, uint32_t target,
                        step_factors factors)
{
    const bloom_state *bloom = pass->state;
    VkCommandBuffer commands = pass->commands;
    VkExtent2D extent = bloom_extent(pass->frame, target);
    gpu_binding bindings[] = {source, level_binding(pass, target, VK_NULL_HANDLE)};
    VkDescriptorSet set;

    if (!frame_make_set(pass->frame, &bloom->set_layout, bindings, &set))
        return;

    if (step != STEP_GATHER)
        gpu_memory_barrier(commands, any_step, any_step);

    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, bloom->kernels[step]);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, bloom->layout, 0, 1, &set, 0, NULL);
    gpu_push(commands, bloom->layout, &factors, sizeof factors);
    vkCmdDispatch(commands, (extent.width + GROUP_SIDE - 1) / GROUP_SIDE,
                  (extent.height + GROUP_SIDE - 1) / GROUP_SIDE, 1);
}

static void record(const pass_recording *pass)
{
    render_frame *frame = pass->frame;
    const bloom_state *bloom = pass->state;
    VkSampler clamped = frame->shading->screen_sampler;
    uint32_t count = count_levels(frame);

    if (!frame_check(frame, prepare_levels(pass, count)))
        return;

    record_step(pass, STEP_GATHER, pass_image(pass, "color", clamped), 0,
                (step_factors){.source = (float)frame->exposure});

    for (uint32_t level = 1; level < count; level++)
        record_step(pass, STEP_SHRINK, level_binding(pass, level - 1, bloom->bordered_sampler), level,
                    (step_factors){0});

    for (uint32_t level = count - 1; level > 0; level--) {
        step_factors weights = {.source = level == count - 1 ? level_weight(frame, level) : 1,
                                .target = level_weight(frame, level - 1)};

        record_step(pass, STEP_SPREAD, level_binding(pass, level, clamped), level - 1, weights);
    }
}

const render_pass bloom_pass = {
    .name = "bloom",
    .images = {{"bloom", BLOOM_FORMAT, .block = block_of}},
    .uses = {{"bloom", .kind = USE_STORAGE_WRITE}, {"color", .kind = USE_SAMPLED}},
    .is_on = is_on,
    .state_size = sizeof(bloom_state),
    .create = create,
    .destroy = destroy,
    .record = record,
};
