#include "gpu/resources.h"

#include "gpu/remains.h"

void gpu_remains_destroy(gpu_device *device, gpu_remains *remains)
{
    if (!remains)
        return;

    for (uint32_t i = 0; i < remains->view_count; i++)
        vkDestroyImageView(device->handle, remains->views[i], NULL);

    vkDestroyImage(device->handle, remains->image, NULL);
    vkDestroyBuffer(device->handle, remains->buffer, NULL);
    gpu_free(device, &remains->allocation);
    heap_free(remains->views);
    heap_free(remains);
}

/* Buffers */

static scree_status build_buffer(gpu_device *device, const gpu_buffer_desc *desc, gpu_buffer *buffer,
                                 scree_error *error)
{
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = desc->size,
                               .usage = desc->usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    gpu_memory_request request = {.kind = desc->memory};

    if (desc->size == 0 || desc->size > device->largest_buffer)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a buffer on this GPU holds from 1 to %llu bytes, not %llu",
                    (unsigned long long)device->largest_buffer, (unsigned long long)desc->size);

    TRY_MEMORY(buffer->remains = HEAP_NEW(device->memory, gpu_remains));
    TRY(gpu_check(vkCreateBuffer(device->handle, &info, NULL, &buffer->handle), "make a buffer", error));
    buffer->remains->buffer = buffer->handle;

    vkGetBufferMemoryRequirements(device->handle, buffer->handle, &request.needs);
    TRY(gpu_allocate(device, &request, &buffer->allocation, error));
    buffer->remains->allocation = buffer->allocation;
    buffer->mapped = buffer->allocation.mapped;

    return gpu_check(vkBindBufferMemory(device->handle, buffer->handle, buffer->allocation.handle,
                                        buffer->allocation.range.offset),
                     "give a buffer its memory", error);
}

scree_status gpu_buffer_create(gpu_device *device, const gpu_buffer_desc *desc, gpu_buffer *buffer,
                               scree_error *error)
{
    *buffer = (gpu_buffer){.size = desc->size};
    scree_status status = error_explain(error, build_buffer(device, desc, buffer, error));

    if (status != SCREE_OK)
        gpu_buffer_destroy(device, buffer);

    return status;
}

void gpu_buffer_destroy(gpu_device *device, gpu_buffer *buffer)
{
    gpu_remains_destroy(device, buffer->remains);
    *buffer = (gpu_buffer){0};
}

/* Images */

static VkImageAspectFlags aspect_of(VkFormat format)
{
    switch (format) {
    case VK_FORMAT_D16_UNORM:
    case VK_FORMAT_X8_D24_UNORM_PACK32:
    case VK_FORMAT_D32_SFLOAT:
        return VK_IMAGE_ASPECT_DEPTH_BIT;
    case VK_FORMAT_D16_UNORM_S8_UINT:
    case VK_FORMAT_D24_UNORM_S8_UINT:
    case VK_FORMAT_D32_SFLOAT_S8_UINT:
        return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    default:
        return VK_IMAGE_ASPECT_COLOR_BIT;
    }
}

static VkImageViewType view_type_of(const gpu_image_desc *desc)
{
    if (desc->is_cube)
        return VK_IMAGE_VIEW_TYPE_CUBE;

    if (desc->depth > 1)
        return VK_IMAGE_VIEW_TYPE_3D;

    return desc->layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
}

static uint32_t at_least_one(uint32_t count)
{
    return count ? count : 1;
}

static scree_status add_view(gpu_device *device, const gpu_image *image, VkImageViewType type,
                             VkImageSubresourceRange range, VkImageView *view, scree_error *error)
{
    VkImageViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image->handle,
                                  .viewType = type,
                                  .format = image->format,
                                  .subresourceRange = range};
    gpu_remains *remains = image->remains;
    VkImageView *views = heap_enlarge(device->memory, remains->views, remains->view_count,
                                      remains->view_count + 1, sizeof(VkImageView));

    TRY_MEMORY(views);
    remains->views = views;

    TRY(gpu_check(vkCreateImageView(device->handle, &info, NULL, view), "make a view of an image", error));
    views[remains->view_count++] = *view;
    return SCREE_OK;
}

static scree_status check_image_limits(const gpu_device *device, const VkImageCreateInfo *info,
                                       scree_error *error)
{
    VkImageFormatProperties limits;
    VkExtent3D size = info->extent;

    TRY(gpu_check(vkGetPhysicalDeviceImageFormatProperties(device->physical, info->format, info->imageType,
                                                           info->tiling, info->usage, info->flags, &limits),
                  "make an image", error));

    if (!size.width || !size.height || size.width > limits.maxExtent.width ||
        size.height > limits.maxExtent.height)
        return FAIL(error, SCREE_OUT_OF_RANGE,
                    "an image on this GPU is from 1 x 1 to %u x %u pixels, not %u x %u",
                    limits.maxExtent.width, limits.maxExtent.height, size.width, size.height);

    if (size.depth > limits.maxExtent.depth)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a volume on this GPU is at most %u texels deep, not %u",
                    limits.maxExtent.depth, size.depth);

    if (info->arrayLayers > limits.maxArrayLayers)
        return FAIL(error, SCREE_OUT_OF_RANGE, "an image on this GPU has at most %u layers, not %u",
                    limits.maxArrayLayers, info->arrayLayers);

    if (set_bit_count(info->samples) != 1 || !(limits.sampleCounts & info->samples))
        return FAIL(error, SCREE_UNSUPPORTED, "this GPU cannot take %u samples a pixel",
                    (uint32_t)info->samples);

    return SCREE_OK;
}

static scree_status build_image(gpu_device *device, const gpu_image_desc *desc, gpu_image *image,
                                scree_error *error)
{
    const VkImageUsageFlags transfers = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    bool is_transient = desc->usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
    gpu_memory_request request = {.kind = is_transient ? GPU_MEMORY_TRANSIENT : GPU_MEMORY_DEVICE,
                                  .is_image = true};
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .flags = desc->is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
                              .imageType = image->depth > 1 ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                              .format = image->format,
                              .extent = {image->width, image->height, image->depth},
                              .mipLevels = image->mips,
                              .arrayLayers = image->layers,
                              .samples = (VkSampleCountFlagBits)image->samples,
                              .usage = desc->usage};

    TRY(check_image_limits(device, &info, error));
    TRY_MEMORY(image->remains = HEAP_NEW(device->memory, gpu_remains));
    TRY(gpu_check(vkCreateImage(device->handle, &info, NULL, &image->handle), "make an image", error));
    image->remains->image = image->handle;

    vkGetImageMemoryRequirements(device->handle, image->handle, &request.needs);
    TRY(gpu_allocate(device, &request, &image->allocation, error));
    image->remains->allocation = image->allocation;

    TRY(gpu_check(vkBindImageMemory(device->handle, image->handle, image->allocation.handle,
                                    image->allocation.range.offset),
                  "give an image its memory", error));

    if (!(desc->usage & ~transfers))
        return SCREE_OK;

    return add_view(device, image, view_type_of(desc),
                    (VkImageSubresourceRange){image->aspect, 0, image->mips, 0, image->layers}, &image->view,
                    error);
}

scree_status gpu_image_create(gpu_device *device, const gpu_image_desc *desc, gpu_image *image,
                              scree_error *error)
{
    uint32_t most_mips = highest_bit(desc->width | desc->height | 1) + 1;

    *image = (gpu_image){.format = desc->format,
                         .aspect = aspect_of(desc->format),
                         .width = desc->width,
                         .height = desc->height,
                         .depth = at_least_one(desc->depth),
                         .layers = at_least_one(desc->layers),
                         .mips = desc->mips < most_mips ? at_least_one(desc->mips) : most_mips,
                         .samples = at_least_one(desc->samples)};
    scree_status status = error_explain(error, build_image(device, desc, image, error));

    if (status != SCREE_OK)
        gpu_image_destroy(device, image);

    return status;
}

void gpu_image_destroy(gpu_device *device, gpu_image *image)
{
    gpu_remains_destroy(device, image->remains);
    *image = (gpu_image){0};
}

scree_status gpu_layer_view_create(gpu_device *device, const gpu_image *image, uint32_t layer, uint32_t mip,
                                   VkImageView *view, scree_error *error)
{
    VkImageSubresourceRange range = {image->aspect, mip, 1, layer, 1};
    return error_explain(error, add_view(device, image, VK_IMAGE_VIEW_TYPE_2D, range, view, error));
}

/* Samplers */

scree_status gpu_sampler_create(gpu_device *device, const gpu_sampler_desc *desc, VkSampler *sampler,
                                scree_error *error)
{
    VkFilter filter = desc->nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    float most_anisotropy = device->properties.limits.maxSamplerAnisotropy;

    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapMode = desc->nearest ? VK_SAMPLER_MIPMAP_MODE_NEAREST : VK_SAMPLER_MIPMAP_MODE_LINEAR,
        .addressModeU = desc->address,
        .addressModeV = desc->address,
        .addressModeW = desc->address,
        .anisotropyEnable = device->features.samplerAnisotropy && desc->anisotropy > 1,
        .maxAnisotropy = desc->anisotropy < most_anisotropy ? desc->anisotropy : most_anisotropy,
        .compareEnable = desc->compare != VK_COMPARE_OP_NEVER,
        .compareOp = desc->compare,
        .maxLod = VK_LOD_CLAMP_NONE,
        .borderColor = desc->border,
    };

    return gpu_check(vkCreateSampler(device->handle, &info, NULL, sampler), "make a sampler", error);
}
