/* The swapchain, against a window system that this file plays: its functions take the place of Vulkan's.
   So a window can be resized, minimised or hidden at any moment, and presentations can be slow to end. */

#include "render/display/swapchain.h"

#include "core/context.h"
#include "support/test.h"

#include <string.h>

enum {
    IMAGE_COUNT = 3,
    MAX_CHAINS = 64,
};

typedef struct staged_chain {
    gpu_image images[IMAGE_COUNT];
    VkSemaphore awaited[IMAGE_COUNT]; /* by presentations that are not known to be over */
    uint32_t next;
    bool is_alive;
} staged_chain;

static struct {
    scree_context *context;
    gpu_device *device;
    gpu_queue *queue;
    swapchain *window;

    VkExtent2D size; /* UINT32_MAX where the images decide it */
    VkResult acquired, presented;
    bool lacks_srgb;

    staged_chain chains[MAX_CHAINS];
    uint32_t chain_count, shown_count, idle_waits;
} desk;

/* A handle is 64 bits, and on most machines a pointer. */
static staged_chain *chain_of(VkSwapchainKHR handle)
{
    return (staged_chain *)(uintptr_t)handle; /* NOLINT(performance-no-int-to-ptr) */
}

static void end_presentations_before(const staged_chain *end)
{
    for (staged_chain *chain = desk.chains; chain < end; chain++) {
        for (int i = 0; i < IMAGE_COUNT; i++)
            chain->awaited[i] = VK_NULL_HANDLE;
    }
}

static void submit_semaphore(VkSemaphore semaphore, bool signals)
{
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkSubmitInfo info = {
        VK_STRUCTURE_TYPE_SUBMIT_INFO, NULL, !signals, &semaphore, &stages, 0, NULL, signals, &semaphore};

    assert_int_equal(vkQueueSubmit(gpu_queue_handle(desk.queue), 1, &info, VK_NULL_HANDLE), VK_SUCCESS);
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

VkResult vkGetPhysicalDeviceSurfaceFormatsKHR(VkPhysicalDevice physical, VkSurfaceKHR surface,
                                              uint32_t *count, VkSurfaceFormatKHR *formats)
{
    formats[0] = (VkSurfaceFormatKHR){VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
    formats[1] = (VkSurfaceFormatKHR){VK_FORMAT_R8G8B8A8_SRGB, VK_COLOR_SPACE_DISPLAY_P3_NONLINEAR_EXT};
    formats[2] = (VkSurfaceFormatKHR){VK_FORMAT_B8G8R8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
    *count = desk.lacks_srgb ? 2 : 3;
    return VK_SUCCESS;
}

VkResult vkGetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice physical, VkSurfaceKHR surface,
                                                   VkSurfaceCapabilitiesKHR *able)
{
    *able = (VkSurfaceCapabilitiesKHR){.minImageCount = 2,
                                       .currentExtent = desk.size,
                                       .minImageExtent = {1, 1},
                                       .maxImageExtent = {100, 100},
                                       .supportedTransforms = 15,
                                       .supportedCompositeAlpha = VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR};
    return VK_SUCCESS;
}

VkResult vkCreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                              const VkAllocationCallbacks *allocator, VkSwapchainKHR *handle)
{
    gpu_image_desc desc = {info->imageFormat, info->imageExtent.width, info->imageExtent.height,
                           .usage = info->imageUsage};
    staged_chain *chain = &desk.chains[desk.chain_count++];

    assert_that(desk.chain_count <= MAX_CHAINS && info->compositeAlpha == VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR);
    assert_that(chain == desk.chains || chain_of(info->oldSwapchain) == chain - 1);

    for (int i = 0; i < IMAGE_COUNT; i++)
        assert_ok(gpu_image_create(desk.device, &desc, &chain->images[i], NULL));

    chain->is_alive = true;
    *handle = (VkSwapchainKHR)(uintptr_t)chain; /* NOLINT(performance-no-int-to-ptr) */
    return VK_SUCCESS;
}

void vkDestroySwapchainKHR(VkDevice device, VkSwapchainKHR handle, const VkAllocationCallbacks *allocator)
{
    staged_chain *chain = chain_of(handle);

    for (int i = 0; i < IMAGE_COUNT && chain; i++) {
        assert_that(chain->images[i].handle && !chain->awaited[i]);
        gpu_image_destroy(desk.device, &chain->images[i]);
        chain->is_alive = false;
    }
}

VkResult vkGetSwapchainImagesKHR(VkDevice device, VkSwapchainKHR handle, uint32_t *count, VkImage *images)
{
    for (int i = 0; i < IMAGE_COUNT && images; i++)
        images[i] = chain_of(handle)->images[i].handle;

    *count = IMAGE_COUNT;
    return VK_SUCCESS;
}

VkResult vkAcquireNextImageKHR(VkDevice device, VkSwapchainKHR handle, uint64_t timeout,
                               VkSemaphore semaphore, VkFence fence, uint32_t *index)
{
    staged_chain *chain = chain_of(handle);
    assert_that(chain == &desk.chains[desk.chain_count - 1]);

    if (desk.acquired != VK_SUCCESS && desk.acquired != VK_SUBOPTIMAL_KHR)
        return desk.acquired;

    *index = chain->next++ % IMAGE_COUNT;

    if (chain->awaited[*index])
        end_presentations_before(chain);

    chain->awaited[*index] = VK_NULL_HANDLE;
    submit_semaphore(semaphore, true);
    return desk.acquired;
}

VkResult vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info)
{
    staged_chain *chain = chain_of(info->pSwapchains[0]);

    for (int i = 0; i < IMAGE_COUNT; i++)
        assert_that(chain->awaited[i] != info->pWaitSemaphores[0]);

    chain->awaited[info->pImageIndices[0]] = info->pWaitSemaphores[0];
    submit_semaphore(info->pWaitSemaphores[0], false);
    desk.shown_count++;
    return desk.presented;
}

VkResult vkQueueWaitIdle(VkQueue queue)
{
    desk.idle_waits++;
    end_presentations_before(desk.chains + desk.chain_count);
    return vkDeviceWaitIdle(desk.device->handle);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static void open_desk(void)
{
    scree_error error = {0};

    memset(&desk, 0, sizeof desk);
    desk.size = (VkExtent2D){40, 30};
    desk.context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    desk.device = gpu_device_create(desk.context->memory, NULL, &error);
    assert_no_error(&error);

    desk.queue = gpu_queue_create(desk.device, desk.device->main_family, &error);
    desk.window = swapchain_create(desk.queue, &error);
    assert_no_error(&error);
}

static uint32_t living_chains(void)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < desk.chain_count; i++)
        count += desk.chains[i].is_alive;

    return count;
}

static void close_desk(void)
{
    vkQueueWaitIdle(gpu_queue_handle(desk.queue));
    swapchain_destroy(desk.window);
    assert_int_equal(living_chains(), 0);

    gpu_queue_destroy(desk.queue);
    gpu_device_destroy(desk.device);
    scree_context_destroy(desk.context);
}

/* Plays a frame of an app that believes in a width. Gives the width that was shown, or 0. */
static uint32_t show_frame(uint32_t believed_width)
{
    VkExtent2D size = {believed_width, 30};
    const gpu_image *image = NULL;
    VkCommandBuffer commands;

    assert_ok(swapchain_fit(desk.window, &size, NULL));
    assert_ok(gpu_commands(desk.queue, &commands, NULL));

    if (size.width)
        assert_ok(swapchain_acquire(desk.window, &image, NULL));

    if (image)
        assert_ok(swapchain_present(desk.window, commands, NULL));

    assert_ok(gpu_finish(desk.queue, NULL));
    return image ? image->width : 0;
}

TEST(an_old_chain_lives_until_an_image_of_the_new_one_has_come_back)
{
    open_desk();

    for (int i = 0; i < 5; i++)
        assert_int_equal(show_frame(40), 40);

    desk.size.width = 50;

    for (int i = 0; i <= IMAGE_COUNT + 1; i++) {
        assert_int_equal(show_frame(50), 50);
        assert_int_equal(living_chains(), i <= IMAGE_COUNT ? 2 : 1);
    }

    assert_true(desk.chain_count == 2 && desk.shown_count == 10 && desk.idle_waits == 0);
    close_desk();
}

TEST(a_window_that_changes_with_every_frame_does_not_pile_up_chains)
{
    open_desk();

    for (desk.size.width = 10; desk.size.width < 50; desk.size.width++) {
        assert_int_equal(show_frame(desk.size.width), desk.size.width);
        assert_in_range(living_chains(), 1, 9);
    }

    assert_in_range(desk.idle_waits, 1, 5);
    close_desk();
}

TEST(the_window_system_may_know_better_than_the_app)
{
    open_desk();
    assert_int_equal(show_frame(99), 40);

    desk.size.width = 50;
    desk.acquired = VK_ERROR_OUT_OF_DATE_KHR;
    assert_int_equal(show_frame(99), 0);
    desk.acquired = VK_SUCCESS;
    assert_int_equal(show_frame(99), 50);

    desk.size = (VkExtent2D){0, 0};
    desk.presented = VK_ERROR_OUT_OF_DATE_KHR;
    assert_int_equal(show_frame(99), 50);
    desk.presented = VK_SUCCESS;
    assert_int_equal(show_frame(99) + show_frame(99), 0);

    desk.size = (VkExtent2D){50, 30};
    assert_int_equal(show_frame(99), 50);
    assert_int_equal(desk.chain_count, 3);

    desk.size = (VkExtent2D){UINT32_MAX, UINT32_MAX};
    assert_int_equal(show_frame(77), 77);
    assert_int_equal(show_frame(500), 100);
    close_desk();
}

TEST(a_hidden_or_turned_window_keeps_its_chain)
{
    open_desk();

    desk.acquired = VK_TIMEOUT;
    assert_int_equal(show_frame(40) + show_frame(40), 0);

    desk.acquired = desk.presented = VK_SUBOPTIMAL_KHR;
    assert_int_equal(show_frame(40) + show_frame(40), 80);
    assert_int_equal(desk.chain_count, 1);

    desk.size.width = 60;
    assert_int_equal(show_frame(40), 60);
    close_desk();
}

TEST(a_lost_window_or_one_without_srgb_is_an_error)
{
    scree_error error = {0};
    const gpu_image *image;

    open_desk();
    assert_int_equal(swapchain_format(desk.window), VK_FORMAT_B8G8R8A8_SRGB);
    assert_int_equal(show_frame(40), 40);

    desk.acquired = VK_ERROR_SURFACE_LOST_KHR;
    assert_int_not_equal(swapchain_acquire(desk.window, &image, NULL), SCREE_OK);
    assert_null(image);

    desk.lacks_srgb = true;
    assert_null(swapchain_create(desk.queue, &error));
    assert_error(&error, SCREE_UNSUPPORTED);
    close_desk();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_old_chain_lives_until_an_image_of_the_new_one_has_come_back),
        cmocka_unit_test(a_window_that_changes_with_every_frame_does_not_pile_up_chains),
        cmocka_unit_test(the_window_system_may_know_better_than_the_app),
        cmocka_unit_test(a_hidden_or_turned_window_keeps_its_chain),
        cmocka_unit_test(a_lost_window_or_one_without_srgb_is_an_error),
    };

    return RUN_TESTS(tests);
}
