/* The Vulkan instance, and the count of validation messages. */

#include "gpu/device/instance.h"

#include "core/atomic.h"

#include <stdio.h>

#define MAX_EXTENSIONS 16

typedef struct gpu_validation {
    VkDebugUtilsMessengerEXT messenger;
    shared_count messages;
    void (*report)(void *user, const char *message);
    void *user;
} gpu_validation;

#ifdef KEEP_DRIVER_LOADED
/* The loader unloads a driver with its instance, and LeakSanitizer then takes all that the driver's own
   variables held for leaks. This stands in for the C library's function. */
__attribute__((visibility("default"))) int dlclose(void *library);

int dlclose(void *library)
{
    (void)library;
    return 0;
}
#endif

static VKAPI_ATTR VkBool32 VKAPI_CALL note_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                   VkDebugUtilsMessageTypeFlagsEXT types,
                                                   const VkDebugUtilsMessengerCallbackDataEXT *message,
                                                   void *user)
{
    gpu_validation *validation = user;

    (void)severity;
    (void)types;
    shared_add(&validation->messages, 1);

    if (validation->report)
        validation->report(validation->user, message->pMessage);
    else
        (void)fprintf(stderr, "Vulkan validation: %s\n", message->pMessage);

    return VK_FALSE;
}

/* General messages are left out: they are the loader's remarks on the drivers of other GPUs. */
static VkDebugUtilsMessengerCreateInfoEXT describe_messenger(gpu_validation *validation)
{
    return (VkDebugUtilsMessengerCreateInfoEXT){
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = note_message,
        .pUserData = validation,
    };
}

static VkResult create_instance(gpu_device *device, const gpu_desc *desc)
{
    const char *extensions[MAX_EXTENSIONS + 2];

    for (uint32_t i = 0; i < desc->extension_count; i++)
        extensions[i] = desc->extensions[i];

    /* Chained to the instance, a messenger hears of its making and its end. */
    VkDebugUtilsMessengerCreateInfoEXT messenger = describe_messenger(device->validation);
    VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                        .pNext = &messenger,
                                        .enabledValidationFeatureCount = 1,
                                        .pEnabledValidationFeatures = &synchronisation};
    const char *layer = "VK_LAYER_KHRONOS_validation";

    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pEngineName = "scree",
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application,
                                 .enabledExtensionCount = desc->extension_count,
                                 .ppEnabledExtensionNames = extensions};

    if (desc->validate) {
        extensions[info.enabledExtensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[info.enabledExtensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
        info.pNext = &features;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
    }

    VkInstance instance;
    VkResult result = vkCreateInstance(&info, NULL, &instance);

    if (result == VK_SUCCESS)
        device->instance = instance;

    return result;
}

#define INSTANCE_FUNCTION(device, name) ((PFN_##name)vkGetInstanceProcAddr((device)->instance, #name))

static scree_status listen_to_validation(gpu_device *device, scree_error *error)
{
    VkDebugUtilsMessengerCreateInfoEXT info = describe_messenger(device->validation);
    PFN_vkCreateDebugUtilsMessengerEXT create = INSTANCE_FUNCTION(device, vkCreateDebugUtilsMessengerEXT);

    return gpu_check(create(device->instance, &info, NULL, &device->validation->messenger),
                     "listen to validation", error);
}

static scree_status create_surface(gpu_device *device, const gpu_desc *desc, scree_error *error)
{
    /* A handle is 64 bits everywhere, but a pointer only where pointers are. */
    union {
        uint64_t bits;
        VkSurfaceKHR handle;
    } surface = {0};

    if (!desc->create_surface(desc->user, device->instance, &surface.bits))
        return FAIL(error, SCREE_UNSUPPORTED, "Vulkan cannot draw into the window. " DRIVER_ADVICE);

    device->surface = surface.handle;
    return SCREE_OK;
}

scree_status gpu_instance_open(gpu_device *device, const gpu_desc *desc, scree_error *error)
{
    if (desc->extension_count > MAX_EXTENSIONS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "at most %d instance extensions can be asked for",
                    MAX_EXTENSIONS);

    TRY_MEMORY(device->validation = HEAP_NEW(device->memory, gpu_validation));
    device->validation->report = desc->report;
    device->validation->user = desc->user;

    TRY(gpu_check(create_instance(device, desc), "start Vulkan", error));

    if (desc->validate)
        TRY(listen_to_validation(device, error));

    return desc->create_surface ? create_surface(device, desc, error) : SCREE_OK;
}

uint32_t gpu_instance_close(gpu_device *device)
{
    if (!device->validation)
        return 0;

    if (device->surface)
        vkDestroySurfaceKHR(device->instance, device->surface, NULL);

    if (device->validation->messenger) {
        PFN_vkDestroyDebugUtilsMessengerEXT destroy =
            INSTANCE_FUNCTION(device, vkDestroyDebugUtilsMessengerEXT);
        destroy(device->instance, device->validation->messenger, NULL);
    }

    vkDestroyInstance(device->instance, NULL);

    uint32_t messages = gpu_validation_messages(device);
    heap_free(device->validation);
    return messages;
}

uint32_t gpu_validation_messages(const gpu_device *device)
{
    return shared_load(&device->validation->messages);
}
