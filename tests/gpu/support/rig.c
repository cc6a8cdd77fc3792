#include "gpu/support/rig.h"

#include <stdio.h>
#include <string.h>

extern const gpu_shader cover_vert, fetch_frag;

static void note_hazard(void *user, const char *message)
{
    gpu_rig *rig = user;

    if (rig->expects_hazards && (strstr(message, "hazard") || strstr(message, "HAZARD")))
        rig->hazards++;
    else
        (void)fprintf(stderr, "%s\n", message);
}

void rig_open(gpu_rig *rig)
{
    scree_error error = {0};

    *rig = (gpu_rig){0};
    scree_context_desc desc = test_allocator_desc(&rig->allocator, 1);

    rig->memory = heap_open(&desc);
    rig->device = gpu_device_create(
        rig->memory, &(gpu_desc){.validate = true, .report = note_hazard, .user = rig}, &error);
    rig->queue = rig->device ? gpu_queue_create(rig->device, rig->device->main_family, &error) : NULL;

    if (!rig->queue)
        fail_with("%s", error.message);
}

void rig_close(gpu_rig *rig)
{
    gpu_queue_destroy(rig->queue);
    assert_int_equal(gpu_get_memory_usage(rig->device).used_bytes, 0);

    uint32_t messages = gpu_device_destroy(rig->device);
    assert_int_equal(messages, rig->hazards);

    heap_close(rig->memory);
    assert_nothing_leaked(&rig->allocator);
}

VkCommandBuffer rig_commands(gpu_rig *rig)
{
    VkCommandBuffer commands;

    assert_ok(gpu_commands(rig->queue, &commands, NULL));
    return commands;
}

gpu_buffer rig_buffer(gpu_rig *rig, uint64_t size, gpu_memory_kind memory)
{
    gpu_buffer_desc desc = {.size = size, .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, .memory = memory};
    gpu_buffer buffer;

    assert_ok(gpu_buffer_create(rig->device, &desc, &buffer, NULL));
    return buffer;
}

void *rig_read_buffer(gpu_rig *rig, const gpu_buffer *buffer)
{
    gpu_buffer copy = rig_buffer(rig, buffer->size, GPU_MEMORY_READBACK);
    VkCommandBuffer commands = rig_commands(rig);

    vkCmdCopyBuffer(commands, buffer->handle, copy.handle, 1, &(VkBufferCopy){.size = buffer->size});
    gpu_memory_barrier(commands, GPU_TRANSFER_WRITE, GPU_HOST_READ);
    assert_ok(gpu_finish(rig->queue, NULL));
    assert_ok(gpu_invalidate(rig->device, &copy.allocation, NULL));

    void *bytes = memcpy(test_allocate(buffer->size, 1), copy.mapped, buffer->size);
    gpu_buffer_destroy(rig->device, &copy);
    return bytes;
}

image_copier copier_create(gpu_rig *rig)
{
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    image_copier copier;

    assert_ok(gpu_sampler_create(rig->device, &(gpu_sampler_desc){.nearest = true}, &copier.sampler, NULL));
    assert_ok(gpu_set_layout_create(rig->device, &type, 1, &copier.set_layout, NULL));
    assert_ok(gpu_pipeline_layout_create(rig->device, &copier.set_layout.handle, 1, &copier.layout, NULL));

    gpu_pipeline_desc desc = {.layout = copier.layout,
                              .vertex = &cover_vert,
                              .fragment = &fetch_frag,
                              .targets.colors = {VK_FORMAT_R8G8B8A8_UNORM}};

    assert_ok(gpu_pipeline_create(rig->device, &desc, &copier.pipeline, NULL));
    return copier;
}

void copier_destroy(gpu_rig *rig, image_copier *copier)
{
    vkDestroyPipeline(rig->device->handle, copier->pipeline, NULL);
    vkDestroyPipelineLayout(rig->device->handle, copier->layout, NULL);
    vkDestroySampler(rig->device->handle, copier->sampler, NULL);
    gpu_set_layout_destroy(rig->device, &copier->set_layout);
}

void copier_draw(gpu_rig *rig, const image_copier *copier, const gpu_image *source, uint32_t layer,
                 uint32_t level, const gpu_image *target)
{
    VkCommandBuffer commands = rig_commands(rig);
    VkRenderingAttachmentInfo color = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = target->view,
                                       .imageLayout = RIG_DRAWING.layout,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE};
    VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                 .renderArea.extent = {target->width, target->height},
                                 .layerCount = 1,
                                 .colorAttachmentCount = 1,
                                 .pColorAttachments = &color};
    VkViewport viewport = {.width = (float)target->width, .height = (float)target->height, .maxDepth = 1};
    gpu_binding binding = {.view = source->view, .sampler = copier->sampler};
    uint32_t choice[] = {layer, level};
    VkDescriptorSet set;

    assert_ok(gpu_make_set(rig->queue, &copier->set_layout, &binding, &set, NULL));

    vkCmdBeginRendering(commands, &rendering);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &rendering.renderArea);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, copier->pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, copier->layout, 0, 1, &set, 0, NULL);
    gpu_push(commands, copier->layout, choice, sizeof choice);
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRendering(commands);
}
