/* Opening Vulkan's loader only for --gpu, so that the command runs on a machine that has none. */

#ifndef CLI_COMMON_VULKAN_LOADER_H
#define CLI_COMMON_VULKAN_LOADER_H

#include <scree/base.h>

typedef struct vulkan_entry {
    const char *name;
    void (*function)(void);
} vulkan_entry;

/* Made by late_vulkan.cmake. It ends with an entry that has no name. */
extern vulkan_entry vulkan_entries[];

/* Must succeed before any call to Vulkan. It does nothing where the loader is linked in the usual way. */
scree_status vulkan_loader_open(scree_error *error);

#endif
