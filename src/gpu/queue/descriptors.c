/* A pool has room for its count of sets whatever their layouts, so counting sets says when it is full. */

#include "gpu/descriptors.h"

#include "gpu/queue/state.h"

#define SETS_IN_A_POOL 32

scree_status gpu_set_layout_create(gpu_device *device, const VkDescriptorType *types, uint32_t count,
                                   gpu_set_layout *layout, scree_error *error)
{
    VkDescriptorSetLayoutBinding bindings[GPU_MAX_BINDINGS];
    VkDescriptorSetLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = count,
                                            .pBindings = bindings};

    *layout = (gpu_set_layout){.count = count};

    if (count > GPU_MAX_BINDINGS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a descriptor set has at most %d bindings", GPU_MAX_BINDINGS);

    for (uint32_t i = 0; i < count; i++) {
        layout->types[i] = types[i];
        bindings[i] = (VkDescriptorSetLayoutBinding){.binding = i,
                                                     .descriptorType = types[i],
                                                     .descriptorCount = 1,
                                                     .stageFlags = VK_SHADER_STAGE_ALL};
    }

    return gpu_check(vkCreateDescriptorSetLayout(device->handle, &info, NULL, &layout->handle),
                     "make the layout of a descriptor set", error);
}

void gpu_set_layout_destroy(gpu_device *device, gpu_set_layout *layout)
{
    vkDestroyDescriptorSetLayout(device->handle, layout->handle, NULL);
    *layout = (gpu_set_layout){0};
}

static scree_status add_set_pool(const gpu_device *device, submission_slot *slot, scree_error *error)
{
    static const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, SETS_IN_A_POOL * GPU_MAX_BINDINGS},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, SETS_IN_A_POOL * GPU_MAX_BINDINGS},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, SETS_IN_A_POOL * GPU_MAX_BINDINGS},
        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, SETS_IN_A_POOL * GPU_MAX_BINDINGS},
    };
    VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = SETS_IN_A_POOL,
                                       .poolSizeCount = COUNT_OF(sizes),
                                       .pPoolSizes = sizes};
    uint32_t count = slot->set_pool_count;
    VkDescriptorPool *pools =
        heap_enlarge(device->memory, slot->set_pools, count, count + 1, sizeof(VkDescriptorPool));

    TRY_MEMORY(pools);
    slot->set_pools = pools;

    TRY(gpu_check(vkCreateDescriptorPool(device->handle, &info, NULL, &pools[count]),
                  "make a descriptor pool", error));
    slot->set_pool_count++;
    return SCREE_OK;
}

static void write_set(VkDevice device, const gpu_set_layout *layout, const gpu_binding *bindings,
                      VkDescriptorSet set)
{
    VkDescriptorBufferInfo buffers[GPU_MAX_BINDINGS];
    VkDescriptorImageInfo images[GPU_MAX_BINDINGS];
    VkWriteDescriptorSet writes[GPU_MAX_BINDINGS];

    for (uint32_t i = 0; i < layout->count; i++) {
        const gpu_binding *bound = &bindings[i];
        VkImageLayout usual = layout->types[i] == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                                  ? VK_IMAGE_LAYOUT_GENERAL
                                  : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;

        buffers[i] =
            (VkDescriptorBufferInfo){bound->buffer, bound->offset, bound->size ? bound->size : VK_WHOLE_SIZE};
        images[i] =
            (VkDescriptorImageInfo){bound->sampler, bound->view, bound->layout ? bound->layout : usual};
        writes[i] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = set,
                                           .dstBinding = i,
                                           .descriptorCount = 1,
                                           .descriptorType = layout->types[i],
                                           .pImageInfo = &images[i],
                                           .pBufferInfo = &buffers[i]};
    }

    vkUpdateDescriptorSets(device, layout->count, writes, 0, NULL);
}

scree_status gpu_make_set(gpu_queue *queue, const gpu_set_layout *layout, const gpu_binding *bindings,
                          VkDescriptorSet *set, scree_error *error)
{
    submission_slot *slot = slot_of_submission(queue, queue->open);

    for (uint32_t i = 0; i < layout->count; i++)
        if (!bindings[i].buffer && !bindings[i].view)
            return FAIL(error, SCREE_INVALID_ARGUMENT, "binding %u of a descriptor set is empty", i);

    TRY(gpu_ready_slot(queue, error));

    if (slot->set_count == slot->set_pool_count * SETS_IN_A_POOL)
        TRY(error_explain(error, add_set_pool(queue->device, slot, error)));

    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = slot->set_pools[slot->set_count / SETS_IN_A_POOL],
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &layout->handle};

    TRY(gpu_check(vkAllocateDescriptorSets(queue->device->handle, &info, set), "make a descriptor set",
                  error));
    slot->set_count++;
    write_set(queue->device->handle, layout, bindings, *set);
    return SCREE_OK;
}
