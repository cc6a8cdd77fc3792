/* Vulkan's results, in words. */

#include "gpu/device/instance.h"

typedef struct failure_wording {
    VkResult result;
    scree_status status;
    const char *cause;
} failure_wording;

static const failure_wording wordings[] = {
    {VK_ERROR_OUT_OF_HOST_MEMORY, SCREE_OUT_OF_MEMORY, "out of memory"},
    {VK_ERROR_OUT_OF_DEVICE_MEMORY, SCREE_OUT_OF_MEMORY, "the GPU is out of memory"},
    {VK_ERROR_OUT_OF_POOL_MEMORY, SCREE_OUT_OF_MEMORY, "a descriptor pool is full"},
    {VK_ERROR_TOO_MANY_OBJECTS, SCREE_OUT_OF_MEMORY, "the driver allows no more of them"},
    {VK_ERROR_MEMORY_MAP_FAILED, SCREE_OUT_OF_MEMORY, "the GPU's memory cannot be mapped"},
    {VK_ERROR_DEVICE_LOST, SCREE_BAD_STATE, "the GPU was lost, as when its driver restarts; start again"},
    {VK_ERROR_SURFACE_LOST_KHR, SCREE_BAD_STATE, "the window is gone"},
    {VK_ERROR_OUT_OF_DATE_KHR, SCREE_BAD_STATE, "the window has changed"},
    {VK_ERROR_NATIVE_WINDOW_IN_USE_KHR, SCREE_BAD_STATE, "something else draws into the window"},
    {VK_ERROR_INCOMPATIBLE_DRIVER, SCREE_UNSUPPORTED, "there is no driver for Vulkan 1.3. " DRIVER_ADVICE},
    {VK_ERROR_INITIALIZATION_FAILED, SCREE_UNSUPPORTED, "the driver failed to start. " DRIVER_ADVICE},
    {VK_ERROR_LAYER_NOT_PRESENT, SCREE_UNSUPPORTED,
     "its validation layer is missing. Install it (vulkan-validationlayers on Debian and Ubuntu), "
     "or go without validation"},
    {VK_ERROR_EXTENSION_NOT_PRESENT, SCREE_UNSUPPORTED, "the driver lacks an extension. " DRIVER_ADVICE},
    {VK_ERROR_FEATURE_NOT_PRESENT, SCREE_UNSUPPORTED, "the GPU lacks a feature"},
    {VK_ERROR_FORMAT_NOT_SUPPORTED, SCREE_UNSUPPORTED, "the GPU does not have the format for that use"},
};

scree_status gpu_check(VkResult result, const char *action, scree_error *error)
{
    if (result >= VK_SUCCESS)
        return SCREE_OK;

    for (size_t i = 0; i < COUNT_OF(wordings); i++)
        if (wordings[i].result == result)
            return FAIL(error, wordings[i].status, "could not %s: %s", action, wordings[i].cause);

    return FAIL(error, SCREE_BAD_STATE, "could not %s: Vulkan gave the error %d", action, (int)result);
}
