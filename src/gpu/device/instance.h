/* The steps of making a device that come before the device itself. */

#ifndef GPU_DEVICE_INSTANCE_H
#define GPU_DEVICE_INSTANCE_H

#include "gpu/device.h"

#define DRIVER_ADVICE                                                                                    \
    "Install or update your GPU's Vulkan driver. On Debian and Ubuntu, the package mesa-vulkan-drivers " \
    "has most, and one that needs no GPU"

/* Makes the instance, with its validation and its surface. Close it even after a failure. */
scree_status gpu_instance_open(gpu_device *device, const gpu_desc *desc, scree_error *error);

/* Returns the count of validation messages. */
uint32_t gpu_instance_close(gpu_device *device);

/* Fills in the physical device, its properties and its families. */
scree_status gpu_choose_device(gpu_device *device, const scree_gpu_device *wanted, scree_error *error);

#endif
