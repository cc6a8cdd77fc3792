/* The logical device, and questions about what it can do. */

#include "gpu/device/instance.h"
#include "gpu/memory.h"

static VkPhysicalDeviceFeatures optional_features(VkPhysicalDevice physical)
{
    VkPhysicalDeviceFeatures has;
    vkGetPhysicalDeviceFeatures(physical, &has);

    return (VkPhysicalDeviceFeatures){
        .samplerAnisotropy = has.samplerAnisotropy,
        .depthClamp = has.depthClamp,
        .depthBiasClamp = has.depthBiasClamp,
        .fillModeNonSolid = has.fillModeNonSolid,
        .multiDrawIndirect = has.multiDrawIndirect,
        .drawIndirectFirstInstance = has.drawIndirectFirstInstance,
        .independentBlend = has.independentBlend,
        .imageCubeArray = has.imageCubeArray,
        .shaderClipDistance = has.shaderClipDistance,
        .fullDrawIndexUint32 = has.fullDrawIndexUint32,
    };
}

static uint64_t largest_buffer_of(VkPhysicalDevice physical)
{
    VkPhysicalDeviceVulkan13Properties of_1_3 = {.sType =
                                                     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &of_1_3};

    vkGetPhysicalDeviceProperties2(physical, &all);
    return of_1_3.maxBufferSize;
}

static VkDeviceQueueCreateInfo describe_queue(uint32_t family)
{
    static const float priority = 1;

    return (VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &priority};
}

static scree_status create_logical_device(gpu_device *device, scree_error *error)
{
    VkPhysicalDeviceVulkan11Features of_1_1 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                               .multiview = VK_TRUE};
    VkPhysicalDeviceVulkan12Features of_1_2 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                               .pNext = &of_1_1,
                                               .timelineSemaphore = VK_TRUE};
    VkPhysicalDeviceVulkan13Features of_1_3 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                               .pNext = &of_1_2,
                                               .dynamicRendering = VK_TRUE,
                                               .synchronization2 = VK_TRUE,
                                               .maintenance4 = VK_TRUE,
                                               .shaderDemoteToHelperInvocation = VK_TRUE,
                                               .shaderTerminateInvocation = VK_TRUE};
    VkDeviceQueueCreateInfo queues[] = {describe_queue(device->main_family),
                                        describe_queue(device->compute_family)};
    const char *swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;

    device->features = optional_features(device->physical);
    device->largest_buffer = largest_buffer_of(device->physical);

    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &of_1_3,
                               .queueCreateInfoCount = device->compute_family == device->main_family ? 1 : 2,
                               .pQueueCreateInfos = queues,
                               .enabledExtensionCount = device->surface ? 1 : 0,
                               .ppEnabledExtensionNames = &swapchain,
                               .pEnabledFeatures = &device->features};
    VkDevice handle;

    TRY(gpu_check(vkCreateDevice(device->physical, &info, NULL, &handle), "open the GPU", error));
    device->handle = handle;
    return SCREE_OK;
}

static scree_status start_device(gpu_device *device, heap *memory, const gpu_desc *desc, scree_error *error)
{
    TRY_MEMORY(device);
    device->memory = memory;

    TRY(gpu_instance_open(device, desc, error));
    TRY(gpu_choose_device(device, desc->device, error));
    TRY(create_logical_device(device, error));
    TRY_MEMORY(device->allocator = gpu_allocator_create(device));
    return SCREE_OK;
}

gpu_device *gpu_device_create(heap *memory, const gpu_desc *desc, scree_error *error)
{
    gpu_device *device = HEAP_NEW(memory, gpu_device);

    if (error_explain(error, start_device(device, memory, desc ? desc : &(gpu_desc){0}, error)) == SCREE_OK)
        return device;

    gpu_device_destroy(device);
    return NULL;
}

uint32_t gpu_device_destroy(gpu_device *device)
{
    if (!device)
        return 0;

    gpu_allocator_destroy(device->allocator);
    vkDestroyDevice(device->handle, NULL);

    uint32_t messages = gpu_instance_close(device);
    heap_free(device);
    return messages;
}

VkFormat gpu_choose_format(const gpu_device *device, const VkFormat *formats, uint32_t count,
                           VkFormatFeatureFlags features)
{
    for (uint32_t i = 0; i < count; i++) {
        VkFormatProperties properties;
        vkGetPhysicalDeviceFormatProperties(device->physical, formats[i], &properties);

        if ((properties.optimalTilingFeatures & features) == features)
            return formats[i];
    }

    return VK_FORMAT_UNDEFINED;
}

VkSampleCountFlagBits gpu_choose_samples(const gpu_device *device, uint32_t wanted)
{
    const VkPhysicalDeviceLimits *limits = &device->properties.limits;
    VkSampleCountFlags counts = limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts;
    uint32_t samples = VK_SAMPLE_COUNT_64_BIT;

    while (samples > 1 && (samples > wanted || !(counts & samples)))
        samples /= 2;

    return (VkSampleCountFlagBits)samples;
}
