/* Choosing among the system's devices. Vulkan 1.3 makes every feature that is needed compulsory, so a device
   needs only that version and a family of queues that can do the work. */

#include "gpu/device/instance.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEVICES = 32,
    MAX_FAMILIES = 16,
};

#define NO_FAMILY UINT32_MAX

typedef struct device_offer {
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    uint32_t main_family, compute_family;
    const char *flaw; /* NULL if it will do */
} device_offer;

typedef struct device_survey {
    VkPhysicalDevice physicals[MAX_DEVICES];
    uint32_t count;
    char listing[SCREE_MESSAGE_SIZE / 2]; /* for messages */
} device_survey;

static bool can_present(VkPhysicalDevice physical, uint32_t family, VkSurfaceKHR surface)
{
    VkBool32 can = VK_FALSE;
    return vkGetPhysicalDeviceSurfaceSupportKHR(physical, family, surface, &can) == VK_SUCCESS && can;
}

static void find_families(device_offer *offer, VkSurfaceKHR surface)
{
    const VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;

    vkGetPhysicalDeviceQueueFamilyProperties(offer->physical, &count, families);
    offer->main_family = offer->compute_family = NO_FAMILY;

    /* Backwards, so that the first of each sort wins. */
    for (uint32_t family = count; family-- > 0;) {
        VkQueueFlags work = families[family].queueFlags & both;

        if (work == both && (!surface || can_present(offer->physical, family, surface)))
            offer->main_family = family;
        else if (work == VK_QUEUE_COMPUTE_BIT)
            offer->compute_family = family;
    }

    if (offer->compute_family == NO_FAMILY)
        offer->compute_family = offer->main_family;
}

static device_offer examine_device(VkPhysicalDevice physical, VkSurfaceKHR surface)
{
    device_offer offer = {.physical = physical};

    vkGetPhysicalDeviceProperties(physical, &offer.properties);
    find_families(&offer, surface);

    if (offer.properties.apiVersion < VK_API_VERSION_1_3)
        offer.flaw = " (older than Vulkan 1.3)";
    else if (offer.main_family == NO_FAMILY)
        offer.flaw = surface ? " (cannot draw into the window)" : " (cannot draw)";

    return offer;
}

int32_t gpu_type_of(const VkPhysicalDeviceProperties *properties)
{
    switch (properties->deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return SCREE_GPU_DISCRETE;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return SCREE_GPU_INTEGRATED;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return SCREE_GPU_SOFTWARE;
    default:
        return SCREE_GPU_OTHER;
    }
}

static int merit_of(const device_offer *offer)
{
    static const int merits[] = {[SCREE_GPU_DISCRETE] = 3,
                                 [SCREE_GPU_INTEGRATED] = 2,
                                 [SCREE_GPU_OTHER] = 1,
                                 [SCREE_GPU_SOFTWARE] = 0};

    return merits[gpu_type_of(&offer->properties)];
}

static bool name_holds(const char *name, const char *part)
{
    for (; *name; name++) {
        size_t same = 0;

        while (part[same] && tolower((unsigned char)name[same]) == tolower((unsigned char)part[same]))
            same++;

        if (!part[same])
            return true;
    }

    return false;
}

/* A longer number is a part of a name, as many are. */
static bool is_wished_for(const char *wish, uint32_t number, const char *name)
{
    if (isdigit((unsigned char)wish[0]) && !wish[1])
        return (uint32_t)(wish[0] - '0') == number;

    return name_holds(name, wish);
}

static bool is_listed_as(const scree_gpu_device *wanted, uint32_t number, const char *name)
{
    return wanted->number == number && strncmp(wanted->name, name, sizeof wanted->name) == 0;
}

static scree_status survey_devices(const gpu_device *device, device_survey *survey, scree_error *error)
{
    survey->count = MAX_DEVICES;
    survey->listing[0] = '\0';
    TRY(gpu_check(vkEnumeratePhysicalDevices(device->instance, &survey->count, survey->physicals),
                  "find a GPU", error));

    for (uint32_t i = 0; i < survey->count; i++) {
        device_offer offer = examine_device(survey->physicals[i], device->surface);
        size_t listed = strlen(survey->listing);

        (void)snprintf(survey->listing + listed, sizeof survey->listing - listed, "%s %u is %.80s%s",
                       i ? "," : "", i, offer.properties.deviceName, offer.flaw ? offer.flaw : "");
    }

    return survey->count ? SCREE_OK
                         : FAIL(error, SCREE_UNSUPPORTED, "Vulkan finds no device. " DRIVER_ADVICE);
}

static scree_status fail_to_choose(const char *wish, const char *listing, scree_error *error)
{
    if (wish[0])
        return FAIL(error, SCREE_UNSUPPORTED, "SCREE_GPU=%.40s names no usable device among these:%s", wish,
                    listing);

    return FAIL(error, SCREE_UNSUPPORTED, "no device will do:%s. " DRIVER_ADVICE, listing);
}

scree_status gpu_choose_device(gpu_device *device, const scree_gpu_device *wanted, scree_error *error)
{
    const char *variable = getenv("SCREE_GPU");
    const char *wish = variable ? variable : "";
    device_offer best = {0};
    device_survey survey;

    TRY(survey_devices(device, &survey, error));

    for (uint32_t i = 0; i < survey.count; i++) {
        device_offer offer = examine_device(survey.physicals[i], device->surface);
        const char *name = offer.properties.deviceName;
        bool is_allowed = wanted ? is_listed_as(wanted, i, name) : is_wished_for(wish, i, name);

        if (!offer.flaw && is_allowed && (!best.physical || merit_of(&offer) > merit_of(&best)))
            best = offer;
    }

    if (!best.physical && wanted)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "device %u, \"%.80s\", is not a usable one among these:%s",
                    wanted->number, wanted->name, survey.listing);

    if (!best.physical)
        return fail_to_choose(wish, survey.listing, error);

    device->physical = best.physical;
    device->properties = best.properties;
    device->main_family = best.main_family;
    device->compute_family = best.compute_family;
    return SCREE_OK;
}

static scree_status describe_devices(gpu_device *blank, scree_gpu_device *devices, uint32_t capacity,
                                     uint32_t *count, scree_error *error)
{
    device_survey survey;

    TRY(gpu_instance_open(blank, &(gpu_desc){0}, error));
    TRY(survey_devices(blank, &survey, error));

    for (uint32_t i = 0; i < survey.count; i++) {
        device_offer offer = examine_device(survey.physicals[i], VK_NULL_HANDLE);
        scree_gpu_device listed = {.type = gpu_type_of(&offer.properties), .number = i};

        (void)snprintf(listed.name, sizeof listed.name, "%s", offer.properties.deviceName);

        if (!offer.flaw && *count < capacity)
            devices[*count] = listed;

        *count += !offer.flaw;
    }

    return *count ? SCREE_OK : fail_to_choose("", survey.listing, error);
}

scree_status gpu_list_devices(heap *memory, scree_gpu_device *devices, uint32_t capacity, uint32_t *count,
                              scree_error *error)
{
    gpu_device blank = {.memory = memory};

    *count = 0;
    scree_status status = describe_devices(&blank, devices, capacity, count, error);

    gpu_instance_close(&blank);
    return error_explain(error, status);
}
