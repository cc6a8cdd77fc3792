/* Vertex shaders fetch their own quads, since an instance of four vertices would leave most of a GPU idle. */

#include "render/overlay/quad_pipeline.h"

#include "gpu/pipeline.h"

enum {
    VERTICES_PER_QUAD = 6
};

scree_status quad_pipeline_create(render_frame *frame, const gpu_targets *targets,
                                  const quad_pipeline_desc *shaders, quad_pipeline *quads, scree_error *error)
{
    const VkDescriptorType types[] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                      VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER};
    const gpu_sampler_desc sampler = {.address = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                      .nearest = !shaders->filters_image};

    TRY(gpu_sampler_create(frame->device, &sampler, &quads->sampler, error));
    TRY(gpu_set_layout_create(frame->device, types, shaders->has_image ? 2 : 1, &quads->set_layout, error));
    TRY(gpu_pipeline_layout_create(frame->device, &quads->set_layout.handle, 1, &quads->layout, error));

    gpu_pipeline_desc desc = {.layout = quads->layout,
                              .vertex = shaders->vertex,
                              .fragment = shaders->fragment,
                              .targets = *targets,
                              .blend = GPU_BLEND_PREMULTIPLIED};

    return gpu_pipeline_create(frame->device, &desc, &quads->pipeline, error);
}

void quad_pipeline_destroy(render_frame *frame, quad_pipeline *quads)
{
    vkDestroyPipeline(frame->device->handle, quads->pipeline, NULL);
    vkDestroyPipelineLayout(frame->device->handle, quads->layout, NULL);
    gpu_set_layout_destroy(frame->device, &quads->set_layout);
    vkDestroySampler(frame->device->handle, quads->sampler, NULL);
}

void record_quads(const pass_recording *pass, const quad_pipeline *quads, const gpu_binding bindings[2],
                  uint32_t count)
{
    const float screen_size[] = {(float)pass->extent.width, (float)pass->extent.height};
    VkDescriptorSet set;

    if (!frame_make_set(pass->frame, &quads->set_layout, bindings, &set))
        return;

    vkCmdBindPipeline(pass->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, quads->pipeline);
    vkCmdBindDescriptorSets(pass->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, quads->layout, 0, 1, &set, 0,
                            NULL);
    gpu_push(pass->commands, quads->layout, screen_size, sizeof screen_size);
    vkCmdDraw(pass->commands, VERTICES_PER_QUAD * count, 1, 0, 0);
    pass->frame->counts.draw_calls++;
}
