/* An image is written one face of one level at a time, which keeps each dispatch short. */

#include "render/sky/sky_kernels.h"

#include "gpu/barriers.h"
#include "render/material/shading.h"

extern const gpu_shader sky_panorama_comp, sky_galaxy_comp, sky_planet_comp, sky_starlight_comp,
    sky_prefilter_comp, sky_irradiance_comp, brdf_table_comp;

enum {
    GROUP_SIDE = 8
};

/* shaders/sky_kernel.glsl has the same in GLSL. */
typedef struct kernel_constants {
    vec3f first;
    uint32_t face;
    vec3f second;
    float level_share;
    vec3f third;
    uint32_t seed;
} kernel_constants;

static const gpu_shader *const shaders[SKY_KERNEL_COUNT] = {
    [KERNEL_PANORAMA] = &sky_panorama_comp,     [KERNEL_GALAXY] = &sky_galaxy_comp,
    [KERNEL_STARLIGHT] = &sky_starlight_comp,   [KERNEL_PREFILTER] = &sky_prefilter_comp,
    [KERNEL_IRRADIANCE] = &sky_irradiance_comp, [KERNEL_BRDF_TABLE] = &brdf_table_comp,
    [KERNEL_PLANET] = &sky_planet_comp,
};

static const gpu_use writing = {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
                                VK_IMAGE_LAYOUT_GENERAL};
static const gpu_use reading = {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_UNIFORM_READ_BIT,
                                VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};

static void destroy_layout(gpu_device *device, kernel_layout *layout)
{
    vkDestroyPipelineLayout(device->handle, layout->handle, NULL);
    gpu_set_layout_destroy(device, &layout->set);
}

void sky_kernels_destroy(gpu_device *device, sky_kernels *kernels)
{
    for (int kernel = 0; kernel < SKY_KERNEL_COUNT; kernel++)
        vkDestroyPipeline(device->handle, kernels->pipelines[kernel], NULL);

    destroy_layout(device, &kernels->to_image);
    destroy_layout(device, &kernels->to_buffer);
}

/* A kernel that is bound, and all that its dispatches need. */
typedef struct bound_kernel {
    render_frame *frame;
    const kernel_layout *layout;
    VkCommandBuffer commands;
    gpu_binding source;
    kernel_constants constants;
} bound_kernel;

static scree_status bind_kernel(render_frame *frame, sky_kernels *kernels, const kernel_run *run,
                                VkDescriptorType target, bound_kernel *bound, scree_error *error)
{
    VkDescriptorType types[] = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, target};
    kernel_layout *layout =
        target == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ? &kernels->to_image : &kernels->to_buffer;
    VkPipeline *pipeline = &kernels->pipelines[run->kernel];
    const vec3f *vectors = run->settings.vectors;

    if (!layout->set.handle)
        TRY(gpu_set_layout_create(frame->device, types, COUNT_OF(types), &layout->set, error));

    if (!layout->handle)
        TRY(gpu_pipeline_layout_create(frame->device, &layout->set.handle, 1, &layout->handle, error));

    if (!*pipeline) {
        gpu_kernel_desc desc = {.layout = layout->handle, .shader = shaders[run->kernel]};

        TRY(gpu_kernel_create(frame->device, &desc, pipeline, error));
    }

    *bound = (bound_kernel){
        .frame = frame,
        .layout = layout,
        .source = {.view = run->source->view, .sampler = frame->shading->screen_sampler},
        .constants = {.first = vectors[0],
                      .second = vectors[1],
                      .third = vectors[2],
                      .seed = run->settings.seed},
    };

    TRY(gpu_commands(frame->queue, &bound->commands, error));
    vkCmdBindPipeline(bound->commands, VK_PIPELINE_BIND_POINT_COMPUTE, *pipeline);
    return SCREE_OK;
}

static scree_status dispatch(const bound_kernel *bound, gpu_binding target, uint32_t groups_each_way,
                             scree_error *error)
{
    gpu_binding bindings[] = {bound->source, target};
    VkPipelineLayout layout = bound->layout->handle;
    VkDescriptorSet set;

    TRY(gpu_make_set(bound->frame->queue, &bound->layout->set, bindings, &set, error));
    vkCmdBindDescriptorSets(bound->commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
    gpu_push(bound->commands, layout, &bound->constants, sizeof bound->constants);
    vkCmdDispatch(bound->commands, groups_each_way, groups_each_way, 1);
    return SCREE_OK;
}

static scree_status fill_level(bound_kernel *bound, const gpu_image *target, uint32_t level,
                               scree_error *error)
{
    uint32_t groups = ((target->width >> level) + GROUP_SIDE - 1) / GROUP_SIDE;

    bound->constants.level_share = level > 0 ? (float)level / (float)(target->mips - 1) : 0;

    for (uint32_t face = 0; face < target->layers; face++) {
        gpu_binding written = {0};

        bound->constants.face = face;
        TRY(gpu_layer_view_create(bound->frame->device, target, face, level, &written.view, error));
        TRY(dispatch(bound, written, groups, error));
    }

    return SCREE_OK;
}

scree_status sky_fill_image(render_frame *frame, sky_kernels *kernels, const kernel_run *run,
                            const gpu_image *target, scree_error *error)
{
    bound_kernel bound;

    TRY(bind_kernel(frame, kernels, run, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, &bound, error));
    gpu_image_barrier(bound.commands, target, GPU_UNUSED, writing);

    for (uint32_t level = 0; level < (run->shrinks ? 1 : target->mips); level++)
        TRY(fill_level(&bound, target, level, error));

    gpu_image_barrier(bound.commands, target, writing, run->shrinks ? GPU_TRANSFER_WRITE : reading);

    if (run->shrinks)
        gpu_record_smaller_levels(bound.commands, target);

    return SCREE_OK;
}

scree_status sky_fill_buffer(render_frame *frame, sky_kernels *kernels, const kernel_run *run,
                             const gpu_buffer *target, scree_error *error)
{
    bound_kernel bound;

    TRY(bind_kernel(frame, kernels, run, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, &bound, error));
    TRY(dispatch(&bound, (gpu_binding){.buffer = target->handle}, 1, error));
    gpu_memory_barrier(bound.commands, writing, reading);
    return SCREE_OK;
}
