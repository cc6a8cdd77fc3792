/* A Vulkan 1.3 device, with dynamic rendering, synchronization2 and timeline semaphores.

   The best device is chosen, unless SCREE_GPU in the environment gives the number of one or a part of its
   name. Any thread may make and destroy resources; work goes through a queue (queue.h). */

#ifndef GPU_DEVICE_H
#define GPU_DEVICE_H

#include "core/error.h"
#include "core/heap.h"

#include <scree/gpu.h>

#include <vulkan/vulkan_core.h>

typedef struct gpu_desc {
    const scree_gpu_device *device; /* one that was listed, whatever the environment says; may be NULL */

    const char *const *extensions; /* of the instance */
    uint32_t extension_count;

    /* NULL with no display. Otherwise the device can present to the surface, and owns it. */
    bool (*create_surface)(void *user, void *instance, uint64_t *surface);
    void *user;

    /* Turns on the validation layer, synchronisation included. Its messages are counted, and go to
       `report`, or to standard error if that is NULL. */
    bool validate;
    void (*report)(void *user, const char *message);
} gpu_desc;

typedef struct gpu_device {
    heap *memory;
    VkInstance instance;
    VkSurfaceKHR surface;
    VkPhysicalDevice physical;
    VkDevice handle;

    VkPhysicalDeviceProperties properties;
    uint64_t largest_buffer; /* in bytes */

    /* The optional features that are on. Those asked for are samplerAnisotropy, depthClamp, depthBiasClamp,
       fillModeNonSolid, multiDrawIndirect, drawIndirectFirstInstance, independentBlend, imageCubeArray,
       shaderClipDistance and fullDrawIndexUint32. Multiview is always on. */
    VkPhysicalDeviceFeatures features;

    /* The main family draws, computes and presents. The other is the same one, unless a family only computes.
     */
    uint32_t main_family, compute_family;

    struct gpu_allocator *allocator;
    struct gpu_validation *validation;
} gpu_device;

/* `desc` may be NULL. Returns NULL on failure, with a message that says what to do. */
gpu_device *gpu_device_create(heap *memory, const gpu_desc *desc, scree_error *error);

/* Describes up to `capacity` of the usable devices, and counts them all. Finding none is an error. */
scree_status gpu_list_devices(heap *memory, scree_gpu_device *devices, uint32_t capacity, uint32_t *count,
                              scree_error *error);

/* A SCREE_GPU_* type. */
int32_t gpu_type_of(const VkPhysicalDeviceProperties *properties);

/* Destroy all that was made on it first. Returns the validation messages of its whole life. Accepts NULL. */
uint32_t gpu_device_destroy(gpu_device *device);

uint32_t gpu_validation_messages(const gpu_device *device);

/* The first of the formats that has all of the features with optimal tiling, or VK_FORMAT_UNDEFINED. */
VkFormat gpu_choose_format(const gpu_device *device, const VkFormat *formats, uint32_t count,
                           VkFormatFeatureFlags features);

/* The most samples a pixel, up to `wanted`, that colour and depth attachments can both have. */
VkSampleCountFlagBits gpu_choose_samples(const gpu_device *device, uint32_t wanted);

/* SCREE_OK for any of Vulkan's success codes. Otherwise an error that reads "could not <action>: <cause>". */
scree_status gpu_check(VkResult result, const char *action, scree_error *error);

#endif
