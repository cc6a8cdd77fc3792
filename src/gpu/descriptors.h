/* Descriptor sets. They last for one submission, so none is ever changed while in use, or needs freeing. */

#ifndef GPU_DESCRIPTORS_H
#define GPU_DESCRIPTORS_H

#include "gpu/queue.h"

#define GPU_MAX_BINDINGS 16

/* Bindings are numbered from 0, and all stages see them. */
typedef struct gpu_set_layout {
    VkDescriptorSetLayout handle;
    VkDescriptorType types[GPU_MAX_BINDINGS];
    uint32_t count;
} gpu_set_layout;

/* The types are uniform buffers, storage buffers, combined image samplers and storage images. */
scree_status gpu_set_layout_create(gpu_device *device, const VkDescriptorType *types, uint32_t count,
                                   gpu_set_layout *layout, scree_error *error);
void gpu_set_layout_destroy(gpu_device *device, gpu_set_layout *layout);

/* A buffer or a view. Some drivers read even a binding that no shader uses, so none may be left out. */
typedef struct gpu_binding {
    VkBuffer buffer;
    uint64_t offset, size; /* a size of 0 is all the rest */

    VkImageView view;
    VkSampler sampler;
    VkImageLayout layout; /* 0 for SHADER_READ_ONLY_OPTIMAL, or GENERAL for a storage image */
} gpu_binding;

/* A set for the open submission, from one binding for each of the layout's. */
scree_status gpu_make_set(gpu_queue *queue, const gpu_set_layout *layout, const gpu_binding *bindings,
                          VkDescriptorSet *set, scree_error *error);

#endif
