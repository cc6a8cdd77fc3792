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

static int merit_of(const device_offer *offer)
{
    switch (offer->properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 0;
    default:
        return 1;
    }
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

static scree_status fail_to_choose(const char *wish, const char *listing, scree_error *error)
{
    if (!listing[0])
        return FAIL(error, SCREE_UNSUPPORTED, "Vulkan finds no device. " DRIVER_ADVICE);

    if (wish[0])
        return FAIL(error, SCREE_UNSUPPORTED, "SCREE_GPU=%.40s names no usable device among these:%s", wish,
                    listing);

    return FAIL(error, SCREE_UNSUPPORTED, "no device will do:%s. " DRIVER_ADVICE, listing);
}

scree_status gpu_choose_device(gpu_device *device, scree_error *error)
{
    VkPhysicalDevice physicals[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    TRY(gpu_check(vkEnumeratePhysicalDevices(device->instance, &count, physicals), "find a GPU", error));

    const char *variable = getenv("SCREE_GPU");
    const char *wish = variable ? variable : "";
    char listing[SCREE_MESSAGE_SIZE / 2] = "";
    device_offer best = {0};

    for (uint32_t i = 0; i < count; i++) {
        device_offer offer = examine_device(physicals[i], device->surface);
        const char *name = offer.properties.deviceName;
        size_t listed = strlen(listing);

        (void)snprintf(listing + listed, sizeof listing - listed, "%s %u is %.80s%s", i ? "," : "", i, name,
                       offer.flaw ? offer.flaw : "");

        if (!offer.flaw && is_wished_for(wish, i, name) &&
            (!best.physical || merit_of(&offer) > merit_of(&best)))
            best = offer;
    }

    if (!best.physical)
        return fail_to_choose(wish, listing, error);

    device->physical = best.physical;
    device->properties = best.properties;
    device->main_family = best.main_family;
    device->compute_family = best.compute_family;
    return SCREE_OK;
}
