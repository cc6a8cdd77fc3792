#include "cli/common/vulkan_loader.h"

#include "core/error.h"

#ifdef LOADS_VULKAN_LATE

#include <dlfcn.h>
#include <string.h>

/* The loader stays open until the program ends. */
scree_status vulkan_loader_open(scree_error *error)
{
    void *loader = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);

    if (!loader)
        return FAIL(error, SCREE_UNSUPPORTED, "--gpu needs the Vulkan loader (Debian's libvulkan1): %s",
                    dlerror());

    for (vulkan_entry *entry = vulkan_entries; entry->name; entry++) {
        void *address = dlsym(loader, entry->name);

        if (!address)
            return FAIL(error, SCREE_UNSUPPORTED, "--gpu needs Vulkan 1.3, but the loader has no %s",
                        entry->name);

        /* ISO C has no cast from an object's pointer to a function's. */
        memcpy(&entry->function, &address, sizeof entry->function);
    }

    return SCREE_OK;
}

#else

scree_status vulkan_loader_open(scree_error *error)
{
    (void)error;
    return SCREE_OK;
}

#endif
