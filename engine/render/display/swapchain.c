/* Vulkan does not say when a presentation is over, so two things have to be inferred.

   The semaphore that one waits for is free when its image is acquired again, so each image has its own.
   A replaced chain is free when an image of a later one has been shown and come back: so once the submission
   that acquired that image for the second time is finished. */

#include "render/display/swapchain.h"

#include "gpu/barriers.h"

#include <string.h>

enum {
    WANTED_IMAGES = 3,
    MAX_FORMATS = 256,
    MAX_OLD_CHAINS = 8,
};

/* A hidden window may hold on to all its images, and the app must go on. */
#define ACQUIRE_NANOSECONDS 250000000u

typedef struct chain_image {
    gpu_image image;
    VkSemaphore drawn;
    bool was_shown;
} chain_image;

typedef struct image_chain {
    VkSwapchainKHR handle;
    chain_image *images;
    uint32_t count;
    uint64_t free_after; /* for an old one: a submission, or 0 while that is not known */
} image_chain;

struct swapchain {
    gpu_queue *queue;
    gpu_device *device;
    VkSurfaceFormatKHR format;

    image_chain chain; /* none while the window has no area */
    VkExtent2D asked_size, size;
    bool may_be_stale, is_stale;

    image_chain old[MAX_OLD_CHAINS];
    uint32_t old_count;

    VkSemaphore acquired[GPU_SUBMISSIONS_IN_FLIGHT];
    uint32_t current; /* the acquired image */
};

static scree_status create_semaphore(const swapchain *window, VkSemaphore *semaphore, scree_error *error)
{
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};

    return gpu_check(vkCreateSemaphore(window->device->handle, &info, NULL, semaphore), "make a semaphore",
                     error);
}

static scree_status choose_format(swapchain *window, scree_error *error)
{
    VkSurfaceFormatKHR offered[MAX_FORMATS];
    uint32_t count = MAX_FORMATS;

    TRY(gpu_check(vkGetPhysicalDeviceSurfaceFormatsKHR(window->device->physical, window->device->surface,
                                                       &count, offered),
                  "list the window's formats", error));

    for (uint32_t i = 0; i < count; i++) {
        VkFormat format = offered[i].format;
        bool is_srgb = format == VK_FORMAT_B8G8R8A8_SRGB || format == VK_FORMAT_R8G8B8A8_SRGB;

        if (is_srgb && offered[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
            window->format = offered[i];
            return SCREE_OK;
        }
    }

    return FAIL(error, SCREE_UNSUPPORTED,
                "the window cannot show 8-bit sRGB; set the display to 24-bit colour");
}

swapchain *swapchain_create(gpu_queue *queue, scree_error *error)
{
    gpu_device *device = gpu_queue_device(queue);
    swapchain *window = HEAP_NEW(device->memory, swapchain);

    if (!window) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    *window = (swapchain){.queue = queue, .device = device, .is_stale = true};
    scree_status status = choose_format(window, error);

    for (int i = 0; i < GPU_SUBMISSIONS_IN_FLIGHT && status == SCREE_OK; i++)
        status = create_semaphore(window, &window->acquired[i], error);

    if (status == SCREE_OK)
        return window;

    swapchain_destroy(window);
    return NULL;
}

static void destroy_chain(const swapchain *window, image_chain *chain)
{
    VkDevice device = window->device->handle;

    for (uint32_t i = 0; i < chain->count; i++) {
        vkDestroyImageView(device, chain->images[i].image.view, NULL);
        vkDestroySemaphore(device, chain->images[i].drawn, NULL);
    }

    vkDestroySwapchainKHR(device, chain->handle, NULL);
    heap_free(chain->images);
    *chain = (image_chain){0};
}

static void destroy_oldest(swapchain *window, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        destroy_chain(window, &window->old[i]);

    window->old_count -= count;
    memmove(window->old, window->old + count, window->old_count * sizeof window->old[0]);
}

void swapchain_destroy(swapchain *window)
{
    if (!window)
        return;

    destroy_oldest(window, window->old_count);
    destroy_chain(window, &window->chain);

    for (int i = 0; i < GPU_SUBMISSIONS_IN_FLIGHT; i++)
        vkDestroySemaphore(window->device->handle, window->acquired[i], NULL);

    heap_free(window);
}

VkFormat swapchain_format(const swapchain *window)
{
    return window->format.format;
}

/* Following the window */

static scree_status adopt_image(swapchain *window, VkImage handle, chain_image *adopted, scree_error *error)
{
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = window->format.format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1}};
    VkImageView view;

    TRY(gpu_check(vkCreateImageView(window->device->handle, &info, NULL, &view), "use the window's images",
                  error));
    adopted->image = (gpu_image){.handle = handle,
                                 .view = view,
                                 .format = info.format,
                                 .aspect = VK_IMAGE_ASPECT_COLOR_BIT,
                                 .width = window->size.width,
                                 .height = window->size.height,
                                 .layers = 1,
                                 .mips = 1,
                                 .samples = 1};
    return create_semaphore(window, &adopted->drawn, error);
}

static scree_status adopt_images(swapchain *window, scree_error *error)
{
    VkDevice device = window->device->handle;
    image_chain *chain = &window->chain;
    uint32_t count;

    TRY(gpu_check(vkGetSwapchainImagesKHR(device, chain->handle, &count, NULL), "count the window's images",
                  error));
    TRY_MEMORY(chain->images = heap_allocate_zeroed(window->device->memory, count, sizeof(chain_image)));

    VkImage *handles = heap_allocate(window->device->memory, count, sizeof(VkImage));
    TRY_MEMORY(handles);

    scree_status status = gpu_check(vkGetSwapchainImagesKHR(device, chain->handle, &count, handles),
                                    "get the window's images", error);

    for (; chain->count < count && status == SCREE_OK; chain->count++)
        status = adopt_image(window, handles[chain->count], &chain->images[chain->count], error);

    heap_free(handles);
    return status;
}

static uint32_t held_within(uint32_t value, uint32_t least, uint32_t most)
{
    if (value < least)
        return least;

    return value > most ? most : value;
}

static uint32_t lowest_flag(uint32_t flags)
{
    return flags & (0 - flags);
}

static scree_status replace_chain(swapchain *window, const VkSurfaceCapabilitiesKHR *surface,
                                  scree_error *error)
{
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = window->device->surface,
        .minImageCount = held_within(WANTED_IMAGES, surface->minImageCount,
                                     surface->maxImageCount ? surface->maxImageCount : UINT32_MAX),
        .imageFormat = window->format.format,
        .imageColorSpace = window->format.colorSpace,
        .imageExtent = window->size,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = lowest_flag(surface->supportedTransforms),       /* none, where that is allowed */
        .compositeAlpha = lowest_flag(surface->supportedCompositeAlpha), /* opaque, likewise */
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = window->chain.handle};

    /* Only a window that changes with every frame gets here, since no image then comes back. */
    if (window->old_count == MAX_OLD_CHAINS) {
        TRY(gpu_check(vkQueueWaitIdle(gpu_queue_handle(window->queue)), "wait for the window", error));
        destroy_oldest(window, window->old_count);
    }

    if (window->chain.handle)
        window->old[window->old_count++] = window->chain;

    VkSwapchainKHR handle;
    window->chain = (image_chain){0};
    TRY(gpu_check(vkCreateSwapchainKHR(window->device->handle, &info, NULL, &handle),
                  "make the window's images", error));

    window->chain.handle = handle;
    return error_explain(error, adopt_images(window, error));
}

static bool are_equal(VkExtent2D a, VkExtent2D b)
{
    return a.width == b.width && a.height == b.height;
}

static scree_status follow_surface(swapchain *window, scree_error *error)
{
    VkSurfaceCapabilitiesKHR surface;
    TRY(gpu_check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(window->device->physical, window->device->surface,
                                                            &surface),
                  "ask for the window's size", error));

    /* On Wayland, the window takes its size from the images. */
    VkExtent2D size = surface.currentExtent, least = surface.minImageExtent, most = surface.maxImageExtent;
    if (size.width == UINT32_MAX)
        size = (VkExtent2D){held_within(window->asked_size.width, least.width, most.width),
                            held_within(window->asked_size.height, least.height, most.height)};

    window->is_stale |= !are_equal(size, window->size);
    window->size = size;

    if (window->is_stale && size.width && size.height) {
        TRY(replace_chain(window, &surface, error));
        window->is_stale = false;
    }

    window->may_be_stale = false;
    return SCREE_OK;
}

scree_status swapchain_fit(swapchain *window, VkExtent2D *size, scree_error *error)
{
    uint64_t finished = gpu_finished_submission(window->queue);

    while (window->old_count && window->old[0].free_after && window->old[0].free_after <= finished)
        destroy_oldest(window, 1);

    window->may_be_stale |= !are_equal(*size, window->asked_size);
    window->asked_size = *size;

    if (window->is_stale || window->may_be_stale)
        TRY(follow_surface(window, error));

    *size = window->size;
    return SCREE_OK;
}

/* A frame */

/* A turned phone calls every image suboptimal, so that alone is no reason for a new chain. */
static scree_status heed(swapchain *window, VkResult result, const char *action, scree_error *error)
{
    window->may_be_stale |= result == VK_SUBOPTIMAL_KHR;
    window->is_stale |= result < 0;

    return result == VK_ERROR_OUT_OF_DATE_KHR ? SCREE_OK : gpu_check(result, action, error);
}

/* The submission that last waited for it is finished, since the open one has begun. */
static VkSemaphore acquired_semaphore(const swapchain *window)
{
    return window->acquired[gpu_open_submission(window->queue) % GPU_SUBMISSIONS_IN_FLIGHT];
}

scree_status swapchain_acquire(swapchain *window, const gpu_image **image, scree_error *error)
{
    VkResult result = vkAcquireNextImageKHR(window->device->handle, window->chain.handle, ACQUIRE_NANOSECONDS,
                                            acquired_semaphore(window), VK_NULL_HANDLE, &window->current);
    *image = NULL;

    if (result != VK_SUCCESS && result != VK_SUBOPTIMAL_KHR)
        return heed(window, result, "get an image of the window", error);

    const chain_image *taken = &window->chain.images[window->current];

    for (uint32_t i = 0; i < window->old_count && taken->was_shown; i++) {
        if (!window->old[i].free_after)
            window->old[i].free_after = gpu_open_submission(window->queue);
    }

    window->may_be_stale |= result == VK_SUBOPTIMAL_KHR;
    *image = &taken->image;
    return SCREE_OK;
}

scree_status swapchain_present(swapchain *window, VkCommandBuffer commands, scree_error *error)
{
    chain_image *shown = &window->chain.images[window->current];
    gpu_use presented = {.stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                         .layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    gpu_submit_desc submit = {acquired_semaphore(window), GPU_COLOR_WRITE.stages, shown->drawn};

    gpu_image_barrier(commands, &shown->image, GPU_COLOR_WRITE, presented);
    TRY(gpu_submit(window->queue, &submit, error));

    VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &shown->drawn,
                             .swapchainCount = 1,
                             .pSwapchains = &window->chain.handle,
                             .pImageIndices = &window->current};

    shown->was_shown = true;
    return heed(window, vkQueuePresentKHR(gpu_queue_handle(window->queue), &info), "show the picture", error);
}
