/* Buffers, images and samplers. A zeroed one stands for none, and that is what a failure leaves.
   Destroying accepts none, and zeroes. For what the GPU may still be using, see gpu_retire_buffer in queue.h.
 */

#ifndef GPU_RESOURCES_H
#define GPU_RESOURCES_H

#include "gpu/memory.h"

typedef struct gpu_buffer_desc {
    uint64_t size;
    VkBufferUsageFlags usage; /* transfers are always allowed */
    gpu_memory_kind memory;
} gpu_buffer_desc;

typedef struct gpu_buffer {
    VkBuffer handle;
    uint64_t size;
    void *mapped; /* NULL in device memory */
    gpu_allocation allocation;
    struct gpu_remains *remains;
} gpu_buffer;

scree_status gpu_buffer_create(gpu_device *device, const gpu_buffer_desc *desc, gpu_buffer *buffer,
                               scree_error *error);
void gpu_buffer_destroy(gpu_device *device, gpu_buffer *buffer);

/* As many levels as the size allows. */
#define GPU_ALL_MIPS UINT32_MAX

typedef struct gpu_image_desc {
    VkFormat format;
    uint32_t width, height;
    uint32_t depth;          /* from 2 on it is a volume, with one layer and one level */
    uint32_t layers;         /* 0 for a plain image; from 1 on, its view is an array */
    uint32_t mips, samples;  /* 0 for 1 */
    VkImageUsageFlags usage; /* a transient attachment gets lazily allocated memory, where there is any */
    bool is_cube;            /* square, with 6 layers */
} gpu_image_desc;

typedef struct gpu_image {
    VkImage handle;
    VkImageView view; /* of all levels and layers; none if the image is only for transfers */
    VkFormat format;
    VkImageAspectFlags aspect;
    uint32_t width, height, depth, layers, mips, samples; /* each at least 1 */
    gpu_allocation allocation;
    struct gpu_remains *remains;
} gpu_image;

scree_status gpu_image_create(gpu_device *device, const gpu_image_desc *desc, gpu_image *image,
                              scree_error *error);
void gpu_image_destroy(gpu_device *device, gpu_image *image);

/* A plain view of one level of one layer, as to draw into. It goes with the image. */
scree_status gpu_layer_view_create(gpu_device *device, const gpu_image *image, uint32_t layer, uint32_t mip,
                                   VkImageView *view, scree_error *error);

/* Zeroed, it is trilinear and repeats. */
typedef struct gpu_sampler_desc {
    bool nearest;
    VkSamplerAddressMode address;
    VkBorderColor border;
    float anisotropy;    /* held to what the device has */
    VkCompareOp compare; /* for shadows; 0 for none */
} gpu_sampler_desc;

scree_status gpu_sampler_create(gpu_device *device, const gpu_sampler_desc *desc, VkSampler *sampler,
                                scree_error *error);

#endif
